package nsbind

import (
	"cmp"
	"slices"
	"strconv"

	"go.starlark.net/starlark"

	"nsstar/bindings/internal/convert"
	"nsstar/bindings/internal/view"
	"nsstar/elements"
	"nsstar/kernel"
	"nsstar/stdlib/hashed"
	"nsstar/stdlib/object"
)

func staticPriority() *discipline {
	return &discipline{
		name: "SPServer", doc: "Static priority: the largest priority goes first, and equal priorities share a FIFO queue.",
		build: elements.NewSPServer, weights: priorities(),
		prepare: func(s *server, w *weights) {
			w.freeze()
			extraOf(s).elementID = starlark.String("SPServer-" + strconv.Itoa(s.Identity().Ordinal))
		},
		key: func(_ *object.Interp, j elements.Job) starlark.Value { return object.NumValue(j.Priority()) },
	}
}

func spTable() *object.Table[server] {
	d := staticPriority()
	return d.table(
		object.Rows{object.Param("priorities", d.weights, "The priority of each class."), classifierRow()},
		d.weightsRow("prio", "The priorities. Changes take effect at once."),
		object.Field("element_id", object.Any, func(s *server) *starlark.Value { return &extraOf(s).elementID }, "Its key in a packet's prio."),
		object.Getter("priorities_list", object.SliceOf(object.Num), func(_ *object.Object, s *server) []kernel.Num {
			return slices.SortedFunc(slices.Values(extraOf(s).weights.levels), func(a, b kernel.Num) int { return cmp.Compare(b.Float, a.Float) })
		}, "The distinct priorities that it was made with, largest first."),
		queueRow("prio_queue_count", "dict", countByPriority, "The packets that wait at each priority."),
		waitingPacketsRow(true),
	)
}

// emptyLevels returns a count of 0 for each priority.
func emptyLevels(s *server) *hashed.Dict {
	counts := new(hashed.Dict)
	for _, level := range extraOf(s).weights.levels {
		addTo(counts, object.NumValue(level), 0)
	}
	return counts
}

func countByPriority(_ *object.Interp, s *server) starlark.Value {
	counts, jobs := emptyLevels(s), s.Jobs()
	if j, ok := s.Chosen(); ok {
		jobs = append(jobs, j)
	}
	for _, j := range jobs {
		addTo(counts, object.NumValue(j.Priority()), 1)
	}
	return counts
}

func addTo(counts *hashed.Dict, key starlark.Value, n int) {
	if v, found, _ := counts.Get(key); found {
		before, _ := object.AsNum(v)
		n += int(before.Float)
	}
	convert.Check(counts.SetKey(key, starlark.MakeInt(n)))
}

func fairQueueing() *discipline {
	return &discipline{
		name: "WFQServer", doc: "Weighted fair queueing: the classes that have packets share the rate in proportion to their weights.",
		build: elements.NewWFQServer, weights: positiveWeights(),
	}
}

func wfqTable() *object.Table[server] {
	d := fairQueueing()
	return d.table(
		object.Rows{object.Param("weights", d.weights, "The weight of each class."), classifierRow()},
		d.weightsRow("weights", "The weights. Changes take effect at once."),
		object.Field("vtime", object.Float, func(s *server) *float64 { return &s.WFQ().VirtualTime }, "Virtual time, from 0 in each busy period."),
		object.Field("fluid_time", object.Bool, func(s *server) *bool { return &s.WFQ().FluidTime },
			"Runs vtime as a fluid server would, and not by the packets that are inside. True unless --as-nspy."),
		object.Field("last_update", object.Num, func(s *server) *kernel.Num { return &s.WFQ().Updated }, "The time for which vtime holds."),
		figure{
			get: func(s *server, c *class) kernel.Num { return kernel.Float(s.WFQ().Finish(c)) },
			set: func(s *server, c *class, x kernel.Num) error {
				s.WFQ().SetFinish(c, x.Float)
				return nil
			},
		}.row("finish_times", "The tag of each class's latest packet."),
		figure{get: func(s *server, c *class) kernel.Num { return kernel.Int(s.WFQ().Inside(c)) }}.
			row("active_packets", "Each class's packets that wait or are being sent."),
		object.Getter("active_set", object.Any.Named("set"), func(self *object.Object, s *server) starlark.Value {
			return view.Fixed(self.Interp(), classSet(self.Interp(), s, func(c *class) bool { return s.WFQ().Inside(c) > 0 }))
		}, "The classes that have such packets."),
		waitingPacketsRow(false),
	)
}

func virtualClock() *discipline {
	return &discipline{
		name: "VirtualClockServer", doc: "Virtual Clock: packets leave in the order in which they would at their classes' reserved rates.",
		build: elements.NewVirtualClockServer, weights: positiveWeights(),
	}
}

func virtualClockTable() *object.Table[server] {
	d := virtualClock()
	return d.table(
		object.Rows{object.Param("vticks", d.weights, "For each class, one over its reserved rate: seconds a bit."), classifierRow()},
		d.weightsRow("vticks", "The vticks. Changes take effect at once."),
		floatFigure(func(c *class) *float64 { return &c.AuxClock }).row("aux_vc", "The tag of each class's latest packet."),
		floatFigure(func(c *class) *float64 { return &c.Clock }).row("v_clocks", "Each class's first arrival, plus the reserved time of all its packets."),
		waitingPacketsRow(false),
	)
}

func rankTable() *object.Table[server] {
	d := &discipline{
		name: "RankServer", doc: "A scheduler of your own: the packet with the smallest rank goes first, and the oldest among equals.",
		build: func(net *elements.Network, rate float64, _ elements.Weights) *server {
			return elements.NewRankServer(net, rate, nil)
		},
	}
	return d.table(
		object.Rows{
			object.Property("rank", object.Callable.Named("function"), func(_ *object.Object, s *server) starlark.Value { return extraOf(s).rank },
				func(self *object.Object, s *server, fn starlark.Value) error {
					rank := convert.PacketNumber(self.Interp(), fn, "rank")
					extraOf(s).rank, s.Ranking().Rank = fn, func(p *packet) float64 { return rank(p).Float }
					return nil
				}, "Takes each packet as it arrives, and returns a number.").Required(),
			classifierRow(),
		},
		object.Getter("current_rank", object.Float, func(_ *object.Object, s *server) float64 { return s.Ranking().Latest },
			"The rank of the packet whose service began last."),
		waitingPacketsRow(true),
	)
}
