package elements

import (
	"testing"

	"nsstar/kernel/random"
)

func TestParetoOnOffSendsAtItsRateForItsShareOfTheTime(t *testing.T) {
	// The mean of a Pareto variate is shape * min / (shape - 1): here 1.5 and 4.5 seconds.
	rand := random.New(1)
	source := &ParetoOnOff{Draw: func(p Pareto) float64 { return p.Quantile(rand.Float64()) }, On: Pareto{1, 3}, Off: Pareto{3, 3}, Rate: 4e5, Size: 1000}
	const packets = 1_000_000
	var seconds float64
	for range packets {
		seconds += source.Sample().Float
	}
	checkWithin(t, "mean bit rate", packets*8000/seconds, 1e5, 0.03)
}
