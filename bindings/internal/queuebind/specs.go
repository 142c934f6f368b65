package queuebind

import (
	"errors"
	"math"

	"go.starlark.net/starlark"

	"nsstar/bindings/internal/describe"
	"nsstar/elements/queue"
	"nsstar/kernel"
	"nsstar/stdlib/object"
	"nsstar/stdlib/show"
)

const ecnDoc = "Marks a capable packet in place of dropping it."

func seconds() object.Converter[float64] { return object.Float.Named("seconds") }

// amount reads as an int where it is whole.
func amount(unit string) object.Converter[float64] {
	return object.Converter[float64]{Type: unit, From: object.Float.From, To: func(_ object.Site, x float64) starlark.Value {
		return object.NumValue(kernel.Num{Float: x, Int: x == math.Trunc(x) && math.Abs(x) < 1<<53})
	}}
}

func dropTailTable() *object.Table[describe.Native[queue.DropTail]] {
	return describe.Table("DropTail", "First in, first out. It drops what does not fit.", queue.DropTail{}, nil)
}

func stepMarkTable() *object.Table[describe.Native[queue.StepMark]] {
	type spec = queue.StepMark
	return describe.Table("StepMark", "DCTCP's queue: it marks capable packets that arrive behind a backlog, and drops only what does not fit.", spec{}, nil,
		describe.Param("threshold", amount("packets or bytes"), func(s *spec) *float64 { return &s.Threshold },
			"It marks while this much waits, in the buffer's unit.").Required())
}

func redTable() *object.Table[describe.Native[queue.RED]] {
	type spec = queue.RED
	threshold := amount("packets or bytes")
	return describe.Table("RED", "Random early detection: the chance of a drop rises with the moving average of what waits.", queue.DefaultRED(), redThresholds,
		describe.Param("min_threshold", object.Optional(threshold, 0), func(s *spec) *float64 { return &s.Min },
			"The average at which drops begin, in the buffer's unit. None is a third of max_threshold."),
		describe.Param("max_threshold", object.Optional(threshold, 0), func(s *spec) *float64 { return &s.Max },
			"The average at which the chance is max_probability. None is a quarter of the buffer."),
		describe.Param("max_probability", object.Float, func(s *spec) *float64 { return &s.MaxProbability }, "The chance just below max_threshold."),
		describe.Param("weight", object.Float, func(s *spec) *float64 { return &s.Weight }, "The weight of each sample in the average. At 1 there is no averaging."),
		describe.Param("gentle", object.Bool, func(s *spec) *bool { return &s.Gentle }, "Raises the chance to 1 at twice max_threshold, not at once."),
		describe.Param("ecn", object.Bool, func(s *spec) *bool { return &s.ECN }, ecnDoc),
		describe.Param("mark_only", object.Bool, func(s *spec) *bool { return &s.MarkOnly }, "With ecn, lets a packet that is not capable pass."),
		describe.Param("spread", object.Bool, func(s *spec) *bool { return &s.Spread }, "Evens out the gaps between drops, which about doubles their rate."),
		describe.Param("mean_packet_size", amount("bytes"), func(s *spec) *float64 { return &s.MeanPacketSize }, "Sets how fast the average decays while the queue is empty."))
}

func redThresholds(s *queue.RED, args object.Args) error {
	hasMin, hasMax := args.At(0) != starlark.None, args.At(1) != starlark.None
	switch {
	case hasMin && !hasMax:
		return errors.New("min_threshold needs a max_threshold too")
	case hasMax && !(s.Max > 0):
		return errors.New("max_threshold must be a positive number, got " + show.Repr(args.At(1)))
	case !hasMin:
		s.Min = s.Max / 3
	}
	return nil
}

func codelParams[S queue.Spec](of func(*S) *queue.CoDel) []describe.Parameter[S] {
	return []describe.Parameter[S]{
		describe.Param("target", seconds(), func(s *S) *float64 { return &of(s).Target }, "The standing wait that is acceptable."),
		describe.Param("interval", seconds(), func(s *S) *float64 { return &of(s).Interval }, "How long the wait may stay above target: about the longest round trip."),
		describe.Param("ecn", object.Bool, func(s *S) *bool { return &of(s).ECN }, ecnDoc),
	}
}

func codelTable() *object.Table[describe.Native[queue.CoDel]] {
	return describe.Table("CoDel", "Controlled delay (RFC 8289): it drops ever faster while packets wait for too long.", queue.DefaultCoDel(), nil,
		codelParams(func(s *queue.CoDel) *queue.CoDel { return s })...)
}

func fqCodelTable() *object.Table[describe.Native[queue.FQCoDel]] {
	type spec = queue.FQCoDel
	return describe.Table("FQCoDel", "A CoDel queue for each flow, served in turn, with sparse flows first (RFC 8290).", queue.DefaultFQCoDel(), nil,
		append(codelParams(func(s *spec) *queue.CoDel { return &s.CoDel }),
			describe.Param("flows", object.Int, func(s *spec) *int { return &s.Flows }, "The number of queues that flows are hashed to."),
			describe.Param("quantum", amount("bytes"), func(s *spec) *float64 { return &s.Quantum }, "What a queue may send in a turn."))...)
}

func pieTable() *object.Table[describe.Native[queue.PIE]] {
	type spec = queue.PIE
	return describe.Table("PIE", "Drops arrivals with a probability that it steers by the wait (RFC 8033).", queue.DefaultPIE(), nil,
		describe.Param("target", seconds(), func(s *spec) *float64 { return &s.Target }, "The wait that it aims for."),
		describe.Param("t_update", seconds(), func(s *spec) *float64 { return &s.Update }, "The time between updates of the probability."),
		describe.Param("ecn", object.Bool, func(s *spec) *bool { return &s.ECN }, "Marks a capable packet in place of dropping it, while the probability is under 0.1."),
		describe.Param("max_burst", seconds(), func(s *spec) *float64 { return &s.MaxBurst }, "How long a burst may last with no drop."),
		describe.Param("alpha", object.Float, func(s *spec) *float64 { return &s.Alpha }, "The gain on the wait's distance from target, in hertz."),
		describe.Param("beta", object.Float, func(s *spec) *float64 { return &s.Beta }, "The gain on the wait's change, in hertz."))
}

func dualPI2Table() *object.Table[describe.Native[queue.DualPI2]] {
	type spec = queue.DualPI2
	return describe.Table("DualPI2", "L4S's two coupled queues (RFC 9332): a short one for ECT1 and CE packets, and a classic one.", queue.DefaultDualPI2(), nil,
		describe.Param("target", seconds(), func(s *spec) *float64 { return &s.Target }, "The wait that it aims for in the classic queue."),
		describe.Param("max_rtt", seconds(), func(s *spec) *float64 { return &s.MaxRTT }, "The longest round trip to be stable for. It sets the gains and the update period."),
		describe.Param("coupling", object.Float, func(s *spec) *float64 { return &s.Coupling }, "L4S's marking probability over the root of the classic one."),
		describe.Param("min_threshold", seconds(), func(s *spec) *float64 { return &s.MinThreshold }, "The wait at which L4S packets begin to be marked."),
		describe.Param("range", seconds(), func(s *spec) *float64 { return &s.Range }, "The further wait at which all are."),
		describe.Param("classic_share", object.Float, func(s *spec) *float64 { return &s.ClassicShare }, "The share of the link that the classic queue is sure of."))
}

func queuesParam[S queue.Spec](field func(*S) *[]queue.Spec) describe.Parameter[S] {
	return describe.Param("queues", object.SliceOf(Converter()), field, "One for each packet.traffic_class, from 0. Later classes share the last.").Required()
}

func priorityTable() *object.Table[describe.Native[queue.Priority]] {
	type spec = queue.Priority
	return describe.Table("Priority", "Serves the first of its queues that has a packet.", spec{}, nil,
		queuesParam(func(s *spec) *[]queue.Spec { return &s.Queues }))
}

func drrTable() *object.Table[describe.Native[queue.DRR]] {
	type spec = queue.DRR
	return describe.Table("DRR", "Deficit round robin: its queues share the link by weight.", queue.DefaultDRR(), nil,
		queuesParam(func(s *spec) *[]queue.Spec { return &s.Queues }),
		describe.Param("weights", weights(), func(s *spec) *[]float64 { return &s.Weights }, "One for each queue. None is equal shares."),
		describe.Param("quantum", amount("bytes"), func(s *spec) *float64 { return &s.Quantum }, "What the lightest queue may send in a turn."))
}

func weights() object.Converter[[]float64] {
	list := object.SliceOf(amount("number"))
	return object.Converter[[]float64]{
		Type: "list or None",
		From: func(at object.Site, v starlark.Value) ([]float64, error) {
			if v == starlark.None {
				return nil, nil
			}
			given, err := list.From(at, v)
			return append([]float64{}, given...), err
		},
		To: func(at object.Site, given []float64) starlark.Value {
			if given == nil {
				return starlark.None
			}
			return list.To(at, given)
		},
	}
}
