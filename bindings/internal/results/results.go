// Package results lets a script see what happened: nsstar.flow_stats and nsstar.PcapTap.
package results

import (
	"errors"
	"math"

	"go.starlark.net/starlark"

	"nsstar/bindings/internal/convert"
	"nsstar/bindings/internal/view"
	"nsstar/elements"
	"nsstar/stdlib/hashed"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/show"
	"nsstar/transport/flowtable"
)

// FlowStats is the name of the function that needs networks to be observed from their start.
const FlowStats = "flow_stats"

// Module returns this package's part of the module nsstar.
func Module() *object.Module {
	packet := object.Param("packet", convert.Packet(), "A packet that the script's element was given.")
	return &object.Module{Name: "nsstar", Members: []object.Member{
		object.Func(FlowStats, object.Rows{
			object.Param("env", convert.Env(), "The environment."),
			object.Param("warm_up", object.Optional(object.Float.Where("a time", func(x float64) bool { return !math.IsNaN(x) }), math.Inf(-1)),
				"Leaves out the packets that are created before this time. The first call with it must come before that time.").Default(starlark.None),
		}, flowStats, "Returns the flow table, a list with a dict for each flow. The list follows the run."),
		object.Func("deliver", object.Rows{packet}, func(in *object.Interp, args object.Args) (starlark.Value, error) {
			p := object.Get[*elements.Packet](args, 0)
			p.Deliver(convert.RunOf(in).Place(p))
			return nil, nil
		}, "Counts a packet as delivered, for an element that consumes some packets and sends others."),
		object.Func("drop", object.Rows{packet, object.Param("reason", object.String, "Shown in the report.").Default(starlark.String("dropped"))},
			func(in *object.Interp, args object.Args) (starlark.Value, error) {
				p := object.Get[*elements.Packet](args, 0)
				p.Drop(convert.RunOf(in).Place(p), elements.Reason(args.Text(1)))
				return nil, nil
			}, "Counts a packet as dropped now, for a reason that the report shows."),
		tapTable(),
	}}
}

func flowStats(in *object.Interp, args object.Args) (starlark.Value, error) {
	net := object.Get[*convert.World](args, 0).Network
	ledger, err := flowtable.Of(net)
	if err != nil {
		return nil, raise.RuntimeError.Errorf("%s(): %w: call it once before env.run()", FlowStats, err)
	}
	table, err := ledger.Table(args.Float(1))
	if errors.Is(err, flowtable.ErrLate) {
		return nil, raise.RuntimeError.Errorf("%s(): the warm-up has ended already: call %[1]s(env, warm_up = %s) once before env.run()",
			FlowStats, show.Repr(args.At(1)))
	}
	return view.NewList(in, rows{in, net, table}), err
}

// rows shows a flow table as a list of dicts.
type rows struct {
	in  *object.Interp
	net *elements.Network
	flowtable.Table
}

func (r rows) At(i int) starlark.Value {
	r.net.Settle()
	row, dict := r.Row(i), new(hashed.Dict)
	set := func(column string, v starlark.Value) { _ = dict.SetKey(starlark.String(column), v) } // Strings are hashable.
	set("flow_id", convert.IDValue(r.in, row.Flow))
	set("source", convert.IDValue(r.in, row.Source))
	set("destination", convert.IDValue(r.in, row.Destination))
	if set("controller", starlark.None); row.Controller != "" {
		set("controller", starlark.String(row.Controller))
	}
	for _, figure := range row.Figures() {
		if math.IsNaN(figure.Float) {
			set(figure.Column, starlark.None)
		} else {
			set(figure.Column, object.NumValue(figure.Num))
		}
	}
	set("kind", starlark.String(row.KindName()))
	reasons := new(hashed.Dict)
	for _, d := range row.Drops {
		_ = reasons.SetKey(starlark.String(d.Reason), starlark.MakeInt(d.Packets))
	}
	set("drop_reasons", reasons)
	return dict
}

func (r rows) Append(starlark.Value) error { return r.Replace(nil) }

func (rows) Replace([]starlark.Value) error {
	return raise.TypeError.Errorf("the flow table follows the run and cannot be changed; copy it with list() or sorted()")
}
