package routebind

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"nsstar/bindings/internal/convert"
	"nsstar/elements/routed"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/show"
)

func shortestPathTable() *object.Table[routed.ShortestPath] {
	type policy = routed.ShortestPath
	return &object.Table[policy]{
		Name: "ShortestPath",
		Doc:  "Routing by Dijkstra's algorithm on the links' costs.",
		New: func(_ *object.Object, args object.Args) (*policy, error) {
			p := &policy{ConvergenceDelay: args.Float(0), Balance: object.Get[routed.Balance](args, 1), FlowletGap: args.Float(2)}
			if args.Has(2) && p.Balance != routed.PerFlowlet {
				refuse(errors.New(`flowlet_gap needs ecmp = "flowlet"`))
			}
			refuse(p.Check())
			return p, nil
		},
		Rows: object.Rows{
			getter("convergence_delay", object.Float, func(p *policy) float64 { return p.ConvergenceDelay },
				"The seconds for which tables are stale after a change.").Default(starlark.MakeInt(0)),
			getter("ecmp", balance(), func(p *policy) routed.Balance { return p.Balance },
				`How to choose among next hops of equal cost. True hashes each flow onto one; "packet" sprays at random; `+
					`"flowlet" chooses again after each gap in a flow; "adaptive" takes the shortest queue.`).Default(starlark.False),
			getter("flowlet_gap", object.Float, func(p *policy) float64 { return p.FlowletGap },
				"The seconds of silence that end a flowlet.").Default(starlark.Float(routed.DefaultFlowletGap)),
		},
	}
}

func balance() object.Converter[routed.Balance] {
	names := []string{routed.PerPacket: "packet", routed.PerFlowlet: "flowlet", routed.Adaptive: "adaptive"}
	return object.Converter[routed.Balance]{
		Type: "bool or str",
		From: func(_ object.Site, v value) (routed.Balance, error) {
			name, isText := v.(starlark.String)
			switch i := slices.Index(names, strings.ToLower(string(name))); {
			case isText && i <= 0:
				return 0, raise.ValueError.Errorf(`got %s, want False, True, "packet", "flowlet" or "adaptive"`, show.Brief(v))
			case isText:
				return routed.Balance(i), nil
			case bool(v.Truth()):
				return routed.PerFlow, nil
			}
			return routed.OnePath, nil
		},
		To: func(_ object.Site, b routed.Balance) value {
			if b <= routed.PerFlow {
				return starlark.Bool(b == routed.PerFlow)
			}
			return starlark.String(names[b])
		},
	}
}

func distanceVectorTable() *object.Table[routed.DistanceVector] {
	type policy = routed.DistanceVector
	hops := object.Optional(object.Int.Where("at least 1", func(n int) bool { return n >= 1 }), 0)
	return &object.Table[policy]{
		Name: "DistanceVector",
		Doc:  "Routing by distances that routers send to their neighbours in packets.",
		New: func(_ *object.Object, args object.Args) (*policy, error) {
			p := &policy{Interval: args.Float(0), OccupancyWeight: args.Float(1), MaxHops: args.Int(2)}
			refuse(p.Check())
			return p, nil
		},
		Rows: object.Rows{
			getter("interval", object.Float, func(p *policy) float64 { return p.Interval }, "The seconds between periodic updates.").Required(),
			getter("occupancy_weight", object.Float, func(p *policy) float64 { return p.OccupancyWeight },
				"What a buffer that was full for a whole interval adds to its link's cost.").Default(starlark.MakeInt(routed.DefaultOccupancyWeight)),
			getter("max_hops", hops, func(p *policy) int { return p.MaxHops },
				"The ceiling on counting to infinity: a longer route counts as none. None is 128, or the TTL if that is more.").Default(starlark.None),
		},
	}
}

func (l *live) policy(v value) routed.Policy {
	if p, ok := object.Native[routed.ShortestPath](v); ok {
		return *p
	}
	if p, ok := object.Native[routed.DistanceVector](v); ok {
		return *p
	}
	if class, ok := v.(*object.Class); ok {
		convert.Check(raise.TypeError.Errorf("routing: got the class %s, want an instance of it: %[1]s(...)", class.Name()))
	}
	if v == starlark.None {
		return nil
	}
	if !object.IsCallable(v) {
		convert.Check(fmt.Errorf("routing: %w", object.WrongType(v, "ShortestPath(), DistanceVector(interval) or a function")))
	}
	return routed.PolicyFunc(func(at *device, t *routed.Trip) *device {
		next := convert.Must(l.graph.in.Call(v, l.deviceValue(at), l.tripValue(t)))
		if next == starlark.None {
			return nil
		}
		var chosen *device
		if err := raise.Try(func() error { chosen = l.device(next); return nil }); err != nil {
			at.Identity().Failf("the routing function must return a neighbour or None: %w", err)
		}
		return chosen
	})
}
