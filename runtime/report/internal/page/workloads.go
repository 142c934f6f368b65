package page

import (
	"cmp"
	"math"
	"slices"

	"nsstar/runtime/report/internal/units"
	"nsstar/transport/workload"
)

type job = *workload.Workload

func took(w job) float64 {
	if !w.Finished() {
		return math.NaN()
	}
	return w.EndedAt - w.StartedAt
}

func algorithmBandwidth(w job) float64 {
	rate, _, _ := w.Bandwidths()
	return nonZero(rate)
}

func busBandwidth(w job) float64 {
	_, rate, _ := w.Bandwidths()
	return nonZero(rate)
}

func (s *study) collectives() (f finding) {
	all := slices.DeleteFunc(slices.Clone(s.Workloads), func(w job) bool { _, _, is := w.Bandwidths(); return !is })
	done := slices.DeleteFunc(slices.Clone(all), func(w job) bool { return !w.Finished() })
	slices.SortStableFunc(done, func(a, b job) int { return cmp.Compare(busBandwidth(a), busBandwidth(b)) })
	switch len(done) {
	case 0:
		if len(all) > 0 {
			f.Lead = "No collective finished."
		}
		return f
	case 1:
		f.Lead = "The bus bandwidth is " + units.Rate.Of(busBandwidth(done[0])) + "."
		f.add("The collective %s took %s.", done[0].Name(), seconds(took(done[0])))
	default:
		least, most := done[0], done[len(done)-1]
		f.Lead = "The median bus bandwidth of " + units.Counted(len(done), "collective") + " is " + units.Rate.Of(busBandwidth(done[(len(done)-1)/2])) + "."
		if low, high := units.Rate.Of(busBandwidth(least)), units.Rate.Of(busBandwidth(most)); low != high {
			f.add("It runs from %s for %s to %s for %s.", low, least.Name(), high, most.Name())
		}
	}
	if len(done) < len(all) {
		f.add("%s did not finish.", units.Counted(len(all)-len(done), "other"))
	}
	return f
}

func (s *study) workloadTable() *table {
	note := ""
	if slices.ContainsFunc(s.Workloads, func(w job) bool { return busBandwidth(w) > 0 }) {
		note = "A collective’s algorithm bandwidth is its size over its time. Its bus bandwidth is what a host must send at the least, over that time."
	}
	return newTable("Workloads", note, 4*s.shares, s.Workloads,
		text("Workload", job.Name),
		count("Flows", func(w job) int { return len(w.Flows) }),
		figure("Start", units.Moment, func(w job) float64 { return w.StartedAt }),
		figure("Completion", seconds, took),
		figure("Algorithm bandwidth", units.Rate.Of, algorithmBandwidth),
		figure("Bus bandwidth", units.Rate.Of, busBandwidth),
	)
}
