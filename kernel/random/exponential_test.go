package random

import (
	"testing"

	"nsstar/kernel/libm"
)

func TestLookingAheadChangesNoExponentialVariate(t *testing.T) {
	got, want, dice := New(1), New(1), New(2)
	for i := range 20000 {
		switch dice.RandBelow(100) {
		case 0: // which leaves the pairs of words out of step
			got.Uint32()
			want.Uint32()
		case 1:
			*got, *want = Rand{twister: New(int64(i)).twister, ahead: got.ahead}, *New(int64(i))
		}
		if a, b := got.Expovariate(3), -libm.Log(1-want.Float64())/3; a != b {
			t.Fatalf("variate %d is %v, want %v", i, a, b)
		}
	}
}
