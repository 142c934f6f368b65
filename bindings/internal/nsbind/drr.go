package nsbind

import (
	"go.starlark.net/starlark"

	"nsstar/bindings/internal/convert"
	"nsstar/elements"
	"nsstar/kernel"
	"nsstar/stdlib/hashed"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
)

// noClass is DRR's current_queue between visits. None cannot be, since it is a valid class.
const noClass = object.Opaque("<no class>")

func deficitRoundRobin() *discipline {
	return &discipline{
		name: "DRRServer", doc: "Deficit round robin: the classes that have packets take turns, each with a quantum of bytes in proportion to its weight.",
		build: elements.NewDRRServer, weights: positiveWeights(),
		prepare: func(s *server, w *weights) {
			w.freeze()
			if s.DRR().MinWeight = w.least; convert.RunOf(w.in).AsNspy {
				s.Weights, s.Version = fixedWeights{w.frozen, w.in}, nil
			}
		},
		key: func(in *object.Interp, j elements.Job) starlark.Value { return convert.IDValue(in, j.Class.ID) },
	}
}

func drrTable() *object.Table[server] {
	d := deficitRoundRobin()
	table := d.table(
		object.Rows{
			object.Param("weights", d.weights, "The weight of each class."),
			classifierRow(),
			object.Param("mtu_bytes", convert.Positive("bytes"), "The quantum of the lightest class, if that is more than MIN_QUANTUM.").
				Default(starlark.MakeInt(elements.MinQuantum)),
		},
		d.weightsRow("weights", "The weights. Changes take effect at once, unless --as-nspy."),
		object.Static(object.Const("MIN_QUANTUM", starlark.MakeInt(elements.MinQuantum), "The least quantum, in bytes.")),
		object.Getter("base_quantum", object.Num, func(_ *object.Object, s *server) kernel.Num { return s.DRR().BaseQuantum }, "The quantum of the lightest class."),
		object.Getter("min_weight", object.Num, func(_ *object.Object, s *server) kernel.Num { return s.DRR().MinWeight }, "The weight of that class."),
		figure{get: func(s *server, c *class) kernel.Num {
			weight, _ := s.Weights.Weight(c.ID)
			return weight
		}}.row("weight_lookup", "The weight of each class."),
		figure{get: func(s *server, c *class) kernel.Num { return kernel.Float(s.DRR().Quantum(c)) }, set: setQuantum}.
			row("quantum", "The bytes that a visit adds to each class's deficit."),
		floatFigure(func(c *class) *float64 { return &c.Deficit }).row("deficit", "The bytes that each class may still send."),
		waitingPacketsRow(false),
		queueRow("active_queue", "deque", waitingRound, "The classes that wait for a visit, in order."),
		queueRow("active_set", "set", func(in *object.Interp, s *server) starlark.Value { return classSet(in, s, s.DRR().InRound) }, "The same, as a set."),
		queueRow("current_queue", "id", visiting, "The class that is being visited."),
		queueRow("head_of_line", "dict", refusedPackets, "The packet that each class is saving up for."),
		queueRow("idle", "bool", func(_ *object.Interp, s *server) starlark.Value { return starlark.Bool(s.Asleep()) }, "Whether it waits for work."),
		object.Static(object.Const("_no_current_queue", noClass, "")),
		object.Method("_activate_flow", object.Rows{object.Arg("queue_id", convert.ID())},
			func(_ *object.Object, s *server, args object.Args) (starlark.Value, error) {
				if own := ownQueuesOf(s); own != nil { // or else every class that has packets is active already
					own.activate(s.Class(object.Get[elements.ID](args, 0)))
				}
				return nil, nil
			}, ""),
	)
	newServer := table.New
	table.New = func(self *object.Object, args object.Args) (*server, error) {
		least, err := convert.Bytes().From(object.Site{In: args.In}, convert.Must(self.Attr("MIN_QUANTUM")))
		if err != nil {
			return nil, raise.ValueError.Errorf("MIN_QUANTUM: %w", err)
		}
		base := least.Max(object.Get[kernel.Num](args, args.Index("mtu_bytes")))
		s, err := newServer(self, args)
		if err == nil {
			s.DRR().BaseQuantum = base
		}
		return s, err
	}
	return table
}

func setQuantum(_ *server, c *class, x kernel.Num) error {
	if x.Float < 0 {
		return raise.ValueError.Errorf("got %v, want a quantum of more than zero", x)
	}
	c.Quantum = x.Float // 0 stands for the one that its weight gives
	return nil
}

func waitingRound(in *object.Interp, s *server) starlark.Value {
	round := &s.DRR().Round
	classes := make(starlark.Tuple, round.Len())
	for i := range classes {
		classes[i] = convert.IDValue(in, (*round.At(i)).ID)
	}
	return convert.Must(in.Call(imported(in, "collections", "deque"), classes))
}

func visiting(in *object.Interp, s *server) starlark.Value {
	if c := s.DRR().Visiting; c != nil {
		return convert.IDValue(in, c.ID)
	}
	return noClass
}

func refusedPackets(in *object.Interp, s *server) starlark.Value {
	packets := new(hashed.Dict)
	for _, c := range s.DRR().Refusals() {
		convert.Check(packets.SetKey(convert.IDValue(in, c.ID), convert.RunOf(in).PacketValue(s.DRR().Refused(c))))
	}
	return packets
}
