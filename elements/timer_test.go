package elements

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"nsstar/kernel"
)

func TestTimer(t *testing.T) {
	restart := func(timeout, from int) func(*Timer) {
		return func(timer *Timer) { timer.Restart(kernel.Int(timeout), kernel.Int(from)) }
	}
	for _, test := range []struct {
		name    string
		actions map[int]func(*Timer) // by time
		want    []float64
	}{
		{"fires once", nil, []float64{5}},
		{"is stopped", map[int]func(*Timer){2: (*Timer).Stop}, nil},
		{"moves later", map[int]func(*Timer){2: restart(6, 2)}, []float64{8}},
		{"moves earlier", map[int]func(*Timer){2: restart(1, 2)}, []float64{3}},
		{"moves into the past", map[int]func(*Timer){3: restart(1, 0)}, []float64{3}},
		{"starts again after it has fired", map[int]func(*Timer){7: restart(2, 7)}, []float64{5, 9}},
		{"starts again after a stop", map[int]func(*Timer){1: (*Timer).Stop, 2: restart(9, 2)}, []float64{11}},
	} {
		net := newTestNetwork()
		var fired []float64
		timer := NewTimer(net, kernel.Int(5), func() { fired = append(fired, net.Now()) })
		for at, action := range test.actions {
			net.After(float64(at), kernel.HandlerFunc(func() { action(timer) }))
		}
		runUntil(t, net, 100)
		if diff := cmp.Diff(test.want, fired); diff != "" || timer.Alive() {
			t.Errorf("a timer that %s: alive %v, times (-want +got):\n%s", test.name, timer.Alive(), diff)
		}
	}
}
