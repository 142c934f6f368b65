package routebind

import (
	"fmt"
	"math"

	"go.starlark.net/starlark"

	"nsstar/bindings/internal/convert"
	"nsstar/elements"
	"nsstar/elements/queue"
	"nsstar/elements/routed"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/show"
)

// SharedBufferTable is the class SharedBuffer.
func SharedBufferTable() *object.Table[routed.SharedBuffer] {
	type buffer = routed.SharedBuffer
	return &object.Table[buffer]{
		Name: "SharedBuffer",
		Doc:  "One buffer for all the links of each switch, with dynamic thresholds. It takes the place of their buffer_size.",
		New: func(_ *object.Object, args object.Args) (*buffer, error) {
			b := &buffer{Size: args.Float(0), Alpha: args.Float(1), Lossless: object.Get[queue.ClassSet](args, 2), Marking: object.Get[*routed.Marking](args, 3)}
			refuse(b.Check())
			return b, nil
		},
		Rows: object.Rows{
			getter("size", object.Float, func(b *buffer) float64 { return b.Size }, "Bytes, PFC's headroom included.").Default(starlark.Float(12e6)),
			getter("alpha", object.Float, func(b *buffer) float64 { return b.Alpha },
				"A queue may hold this many times what is free.").Default(starlark.Float(0.125)),
			getter("pfc", classSet(), func(b *buffer) queue.ClassSet { return b.Lossless },
				"True pauses a link in place of dropping its packets, each traffic class by itself. A list does so for those classes only.").Default(starlark.False),
			getter("ecn", marking(), func(b *buffer) *routed.Marking { return b.Marking },
				"How links with no queue of their own mark: (k_min, k_max, p_max) with the thresholds in bytes, or False. "+
					"True is DCQCN's (5000, 200000, 0.01) at 40 Gb/s, with the thresholds scaled to each link's rate.").Default(starlark.True),
		},
	}
}

func classSet() object.Converter[queue.ClassSet] {
	return object.Converter[queue.ClassSet]{
		Type: "bool or list of classes",
		From: func(at object.Site, v value) (set queue.ClassSet, err error) {
			switch v {
			case starlark.True:
				return math.MaxUint8, nil
			case starlark.False:
				return 0, nil
			}
			items, err := at.In.Collect(v)
			if err != nil {
				return 0, object.WrongType(v, "True, False or a list of traffic classes")
			}
			for _, item := range items {
				class, err := object.Int.From(at, item)
				if err != nil || class < 0 || class >= elements.Classes {
					return 0, raise.ValueError.Errorf("got %s, want a traffic class from 0 to %d", show.Brief(item), elements.Classes-1)
				}
				set |= 1 << class
			}
			return set, nil
		},
		To: func(_ object.Site, set queue.ClassSet) value {
			if set == 0 || set == math.MaxUint8 {
				return starlark.Bool(set != 0)
			}
			var classes []int
			for class := range elements.Classes {
				if set>>class&1 != 0 {
					classes = append(classes, class)
				}
			}
			return listOf(classes, func(class int) value { return starlark.MakeInt(class) })
		},
	}
}

func marking() object.Converter[*routed.Marking] {
	return object.Converter[*routed.Marking]{
		Type: "bool or (k_min, k_max, p_max)",
		From: func(at object.Site, v value) (*routed.Marking, error) {
			switch v {
			case starlark.True:
				return routed.DefaultMarking(), nil
			case starlark.False:
				return nil, nil
			}
			items, err := at.In.Collect(v)
			if err != nil || len(items) != 3 {
				return nil, raise.TypeError.Errorf("got %s, want True, False or (k_min, k_max, p_max)", show.Brief(v))
			}
			m := new(routed.Marking)
			for i, field := range []*float64{&m.Min, &m.Max, &m.MaxP} {
				if *field, err = object.Float.From(at, items[i]); err != nil {
					return nil, err
				}
			}
			return m, nil
		},
		To: func(_ object.Site, m *routed.Marking) value {
			if m == nil || m.Rate > 0 {
				return starlark.Bool(m != nil)
			}
			return starlark.Tuple{starlark.Float(m.Min), starlark.Float(m.Max), starlark.Float(m.MaxP)}
		},
	}
}

func sharedBufferOf(v value) *routed.SharedBuffer {
	b, ok := object.Native[routed.SharedBuffer](v)
	if !ok && v != starlark.None {
		convert.Check(fmt.Errorf("switch: %w", object.WrongType(v, "SharedBuffer(...) or None")))
	}
	return b
}
