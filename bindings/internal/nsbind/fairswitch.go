package nsbind

import (
	"go.starlark.net/starlark"

	"nsstar/bindings/internal/convert"
	"nsstar/bindings/internal/row"
	"nsstar/elements"
	"nsstar/kernel"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/show"
)

type fairSwitch = elements.FairPacketSwitch

type fairSwitchExtra struct{ servers, buffers starlark.Value }

// serverKind is a discipline that a switch can have, and its class.
type serverKind struct {
	*discipline
	class *object.Class
}

// serverKinds holds those that a run has used, since a table takes long to build.
type serverKinds struct{ byName map[string]serverKind }

func serverKindConverter() object.Converter[serverKind] {
	return object.Converter[serverKind]{Type: "str", From: func(at object.Site, v starlark.Value) (serverKind, error) {
		kinds, name := object.State[serverKinds](at.In), show.Str(v)
		if kind, ok := kinds.byName[name]; ok {
			return kind, nil
		}
		var kind serverKind
		switch name {
		case "SP":
			kind = serverKind{staticPriority(), at.In.Class(spTable())}
		case "WFQ":
			kind = serverKind{fairQueueing(), at.In.Class(wfqTable())}
		case "DRR":
			kind = serverKind{deficitRoundRobin(), at.In.Class(drrTable())}
		case "VirtualClock":
			kind = serverKind{virtualClock(), at.In.Class(virtualClockTable())}
		default:
			return kind, raise.ValueError.Errorf("got %s, want 'WFQ', 'DRR', 'SP' or 'VirtualClock'", show.Brief(v))
		}
		if kinds.byName == nil {
			kinds.byName = map[string]serverKind{}
		}
		kinds.byName[name] = kind
		return kind, nil
	}}
}

func fairSwitchTable() *object.Table[fairSwitch] {
	extra := convert.Extra[fairSwitchExtra]
	return &object.Table[fairSwitch]{
		Name: "FairPacketSwitch", Doc: "A FIBDemux in front of a row of schedulers, each of which has a buffer.",
		New: newFairSwitch, Replaced: convert.Rewire[fairSwitch],
		Rows: object.Rows{
			row.Env[fairSwitch](),
			portCountParam(),
			object.Param("port_rate", serverRate(), "The rate of each scheduler."),
			object.Param("buffer_size", convert.Limit("packets"), "The qlimit of each buffer. The packet that is being sent counts."),
			object.Param("weights", object.Any.Named("list or dict"), "The schedulers' weights, priorities or vticks."),
			object.Param("server", serverKindConverter(), "WFQ, DRR, SP or VirtualClock."),
			object.Param("flow_classes", classifierConverter(), classifierDoc).Default(nil),
			object.Param("element_id", object.Any.Named("str"), "Its name. Its buffers are NAME_0, NAME_1 and so on.").Default(starlark.String("")),
			object.Param("debug", object.Bool, "Has its buffers and schedulers print what they do.").Default(starlark.False),
			object.Field("ports", object.Any.Named("list"), func(s *fairSwitch) *starlark.Value { return &extra(s).servers }, "The schedulers. Set their out."),
			object.Field("egress_ports", object.Any.Named("list"), func(s *fairSwitch) *starlark.Value { return &extra(s).buffers },
				"The Port before each scheduler, where packets are dropped."),
			row.Link("demux", func(s *fairSwitch) *elements.Element { return &s.Out }, "Chooses each packet's port. Set its fib."),
			row.Put[fairSwitch]("Passes a packet to the demux."),
		},
	}
}

func newFairSwitch(self *object.Object, args object.Args) (*fairSwitch, error) {
	in, w, ports := args.In, row.EnvArg(args), args.Int(1)
	rate, limit := object.Get[kernel.Num](args, 2), object.Get[kernel.Num](args, 3)
	kind, classifier, debug := object.Get[serverKind](args, 5), object.Get[starlark.Value](args, 6), args.Bool(8)
	table, err := kind.weights.From(object.Site{In: in, Self: self, Name: "weights"}, args.At(4))
	if err != nil {
		return nil, raise.ValueError.Errorf("FairPacketSwitch(): weights: %w", err)
	}
	s := elements.NewFairPacketSwitch(w.Network, show.Str(args.At(7)), ports, 0, func() *server { return kind.newServer(w.Network) })
	convert.Adopt(self, w, s)
	classify, servers := classifyWith(in, classifier), make([]starlark.Value, ports)
	for i, server := range s.Servers {
		servers[i] = convert.AdoptPart(kind.class, s, server)
		kind.setUp(in, server, table)
		server.Rate, server.Debug, server.Classify, extraOf(server).classifier = rate, debug, classify, classifier
		s.Buffers[i].Limit, s.Buffers[i].Debug = limit, debug
		convert.Link(&s.Buffers[i].Out, server)
	}
	*convert.Extra[fairSwitchExtra](s) = fairSwitchExtra{starlark.NewList(servers), adoptPorts(in, s, s.Out.(*demux), s.Buffers)}
	convert.Link(&s.Out, s.Out)
	return s, nil
}
