package nsbind

import (
	"slices"

	"go.starlark.net/starlark"

	"nsstar/bindings/internal/convert"
	"nsstar/bindings/internal/row"
	"nsstar/elements"
	"nsstar/stdlib/hashed"
	"nsstar/stdlib/object"
)

type demux = elements.Demux

func flowDemuxTable() *object.Table[demux] {
	return &object.Table[demux]{
		Name: "FlowDemux",
		Doc:  "Passes each packet to the element that its flow_id indexes.",
		New: func(self *object.Object, args object.Args) (*demux, error) {
			return convert.Adopt(self, nil, withLiveRoutes(args.In, elements.NewFlowDemux())), nil
		},
		Replaced: convert.Rewire[demux],
		Rows:     slices.Concat(object.Rows{outsRow()}, demuxRows()),
	}
}

// FIBDemuxTable declares FIBDemux.
func FIBDemuxTable() *object.Table[demux] {
	return &object.Table[demux]{
		Name: "FIBDemux",
		Doc:  "Passes each packet to the element that a table gives for its flow. Changes to the tables take effect at once.",
		New: func(self *object.Object, args object.Args) (*demux, error) {
			return convert.Adopt(self, nil, withLiveRoutes(args.In, elements.NewFIBDemux(nil))), nil
		},
		Replaced: convert.Rewire[demux],
		Rows: slices.Concat(object.Rows{
			dictRow("fib", func(r *liveRoutes) *starlark.Value { return &r.fib }, "From flow_id to an index in outs."),
			outsRow(),
			dictRow("ends", func(r *liveRoutes) *starlark.Value { return &r.ends },
				"From flow_id to the element at which the flow ends. It comes before fib."),
		}, demuxRows()),
	}
}

func dictRow(name string, table func(*liveRoutes) *starlark.Value, doc string) object.Row {
	return object.Property(name, liveDict(),
		func(_ *object.Object, d *demux) starlark.Value {
			v := table(routesOf(d))
			if *v == nil {
				*v = new(hashed.Dict)
			}
			return *v
		},
		func(_ *object.Object, d *demux, v starlark.Value) error {
			*table(routesOf(d)) = v
			return nil
		}, doc).Default(starlark.None)
}

func outsRow() object.Row {
	return object.Field("outs", liveList(), func(d *demux) *starlark.Value { return &routesOf(d).outs },
		"The elements to choose from.").Default(starlark.None)
}

func demuxRows() object.Rows {
	return object.Rows{
		row.Link("default", func(d *demux) *elements.Element { return &d.Out },
			"Takes the packets that have no route. Without it they are dropped.").Default(starlark.None),
		object.Field("packets_received", object.Int, func(d *demux) *int { return &d.Received }, "The arrivals so far."),
		object.Field("packets_dropped", object.Int, func(d *demux) *int { return &d.Dropped }, "The packets that had no route."),
		row.Put[demux]("Passes a packet on."),
	}
}

// liveDict keeps the script's own dict, so that later changes to it count. None is nil.
func liveDict() object.Converter[starlark.Value] {
	c := object.Any.Named("dict")
	c.From = func(at object.Site, v starlark.Value) (starlark.Value, error) {
		if v == starlark.None {
			return nil, nil
		}
		if get, err := at.In.LookupAttr(v, "get"); get == nil || err != nil {
			return nil, object.WrongType(v, "a dict")
		}
		return v, nil
	}
	return c
}

// liveList is liveDict for a list. A dict from number to element will do too.
func liveList() object.Converter[starlark.Value] {
	c := object.Any.Named("list")
	c.From = func(_ object.Site, v starlark.Value) (starlark.Value, error) {
		if v == starlark.None {
			return starlark.NewList(nil), nil
		}
		if _, text := v.(starlark.String); text || starlark.Len(v) < 0 {
			return nil, object.WrongType(v, "a list of elements")
		}
		return v, nil
	}
	return c
}
