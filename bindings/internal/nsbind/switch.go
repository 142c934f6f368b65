package nsbind

import (
	"go.starlark.net/starlark"

	"nsstar/bindings/internal/convert"
	"nsstar/bindings/internal/row"
	"nsstar/elements"
	"nsstar/kernel"
	"nsstar/stdlib/object"
	"nsstar/stdlib/show"
)

// maxPorts is far beyond any real switch, and keeps a slip from filling the memory.
const maxPorts = 1 << 20

func portCountParam() object.Row {
	count := object.Int.Where("a number of ports from 0 to 1048576", func(n int) bool { return n >= 0 && n <= maxPorts })
	return object.Param("nports", count, "The number of outgoing ports.")
}

// partClasses are the classes of what switches are made of. Building a table
// takes far longer than making a switch, so each is built once.
type partClasses struct{ port, demux *object.Class }

func partsOf(in *object.Interp) *partClasses {
	parts := object.State[partClasses](in)
	if parts.port == nil {
		parts.port, parts.demux = in.Class(PortTable()), in.Class(FIBDemuxTable())
	}
	return parts
}

// adoptPorts returns a list of the ports of a switch, and makes it the outs of its demux.
func adoptPorts(in *object.Interp, whole elements.Component, d *demux, ports []*port) *starlark.List {
	parts, objects := partsOf(in), make([]starlark.Value, len(ports))
	for i, p := range ports {
		objects[i] = convert.AdoptPart(parts.port, whole, p)
	}
	list := starlark.NewList(objects)
	convert.AdoptPart(parts.demux, whole, withLiveRoutes(in, d))
	routesOf(d).outs = list
	return list
}

type simpleSwitchExtra struct{ ports starlark.Value }

func simpleSwitchTable() *object.Table[elements.SimplePacketSwitch] {
	type simple = elements.SimplePacketSwitch
	return &object.Table[simple]{
		Name: "SimplePacketSwitch",
		Doc:  "A FIBDemux in front of a row of ports.",
		New: func(self *object.Object, args object.Args) (*simple, error) {
			w := row.EnvArg(args)
			rate, limit := object.Get[kernel.Num](args, 2), object.Get[kernel.Num](args, 3)
			s := convert.Adopt(self, w, elements.NewSimplePacketSwitch(w.Network, show.Str(args.At(4)), args.Int(1), 0, 0))
			for _, p := range s.Ports {
				p.Rate, p.Limit, p.Debug = rate, limit, args.Bool(5)
			}
			convert.Extra[simpleSwitchExtra](s).ports = adoptPorts(args.In, s, s.Out.(*demux), s.Ports)
			convert.Link(&s.Out, s.Out)
			return s, nil
		},
		Replaced: convert.Rewire[simple],
		Roster:   convert.Roster[simple],
		Rows: object.Rows{
			row.Env[simple](),
			portCountParam(),
			object.Param("port_rate", convert.Rate(), "The rate of each port."),
			object.Param("buffer_size", convert.Limit("packets"), "The qlimit of each port."),
			object.Param("element_id", object.Any.Named("str"), "Its name. Its ports are NAME_0, NAME_1 and so on.").Default(starlark.String("")),
			object.Param("debug", object.Bool, "Has its ports print what they do.").Default(starlark.False),
			object.Field("ports", object.Any.Named("list"), func(s *simple) *starlark.Value { return &convert.Extra[simpleSwitchExtra](s).ports },
				"The outgoing ports."),
			row.Link("demux", func(s *simple) *elements.Element { return &s.Out }, "Chooses each packet's port. Set its fib."),
			row.Put[simple]("Passes a packet to the demux."),
		},
	}
}
