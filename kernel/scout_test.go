package kernel

import "testing"

type numbered struct {
	n     int
	fired *int
}

func (h *numbered) Fire() { *h.fired = h.n }

func TestAScoutSeesEveryOtherOfTheNextEventsOfACrowd(t *testing.T) {
	for pending, wantLooks := range map[int]bool{100: false, 3 * crowd: true} {
		env, fired, looks := NewEnv(Int(0)), 0, 0
		for n := range pending {
			env.After(1, &numbered{n, &fired})
		}
		env.SetScout(func(first, second, third Handler) {
			looks++
			// The event that has just left the queue has yet to fire.
			if a, b, c := first.(*numbered).n, second.(*numbered).n, third.(*numbered).n; fired > crowd && (a != fired+3 || b != a+2 || c != a+4) {
				t.Fatalf("after event %d the scout saw %d, %d and %d", fired, a, b, c)
			}
		})
		if err := env.Run(); err != nil || fired != pending-1 || looks > 0 != wantLooks {
			t.Errorf("%d events: the last to fire was %d, with %d looks and error %v", pending, fired, looks, err)
		}
	}
}
