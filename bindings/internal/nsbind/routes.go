package nsbind

import (
	"math"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"nsstar/bindings/internal/convert"
	"nsstar/elements"
	"nsstar/stdlib/hashed"
	"nsstar/stdlib/object"
	"nsstar/stdlib/show"
)

// liveRoutes reads a demux's routes from the script's own dicts and list. The
// demux remembers each answer until script code has run again.
type liveRoutes struct {
	in              *object.Interp
	node            *elements.Node
	fib, outs, ends starlark.Value // an empty dict is nil until the script asks for it
	byIndex         bool           // a FlowDemux, which has only outs
}

// withLiveRoutes returns d, whose tables the caller or the constructor's rows then set.
func withLiveRoutes(in *object.Interp, d *demux) *demux {
	_, byIndex := d.Routes.(elements.ByIndex)
	d.Routes, d.Version = &liveRoutes{in: in, node: d.Identity(), byIndex: byIndex}, &in.Epoch
	return d
}

func routesOf(d *demux) *liveRoutes { return d.Routes.(*liveRoutes) }

func (r *liveRoutes) Route(flow elements.ID) elements.Element {
	key := convert.IDValue(r.in, flow)
	if r.byIndex {
		return r.element(r.out(key), flow)
	}
	if end := r.find(r.ends, key, true); end != nil {
		return r.element(end, flow)
	}
	index := r.find(r.fib, key, false)
	if index == nil || index == starlark.None {
		return nil
	}
	out := r.out(index)
	if out == nil {
		r.in.Warn("%v: fib sends flow %s to port %s, but there is no such port: outs has %d",
			r.node, show.Repr(key), show.Brief(index), starlark.Len(r.outs))
	}
	return r.element(out, flow)
}

// Size implements elements.Table.
func (r *liveRoutes) Size() int {
	if fib, ok := r.fib.(*hashed.Dict); ok && r.ends == nil {
		return fib.Len()
	}
	return 0
}

// Each lists the routes from a numbered flow to a built-in element.
func (r *liveRoutes) Each(visit func(elements.ID, elements.Element)) {
	outs, ok := r.outs.(*starlark.List)
	if !ok || r.Size() == 0 {
		return
	}
	for key, index := range r.fib.(*hashed.Dict).Entries() {
		flow, isFlow := smallInt(key)
		if i, ok := smallInt(index); ok && isFlow && i < outs.Len() {
			if out := convert.BuiltIn(outs.Index(i)); out != nil {
				visit(elements.Number(flow), out)
			}
		}
	}
}

func smallInt(v starlark.Value) (int, bool) {
	i, ok := v.(starlark.Int)
	if !ok {
		return 0, false
	}
	n, ok := i.Int64()
	return int(n), ok && n >= 0 && n <= math.MaxInt32
}

// find returns table's value for key, or nil. As in ns.py, a table that is not
// a plain dict is asked with `in` and [] if indexed is set, and otherwise with get.
func (r *liveRoutes) find(table, key starlark.Value, indexed bool) starlark.Value {
	if table == nil {
		return nil
	}
	if dict, ok := table.(*hashed.Dict); ok {
		return convert.Must(dict.Find(key))
	}
	if indexed && convert.Must(starlark.Binary(syntax.IN, key, table)) == starlark.False {
		return nil
	}
	if mapping, ok := table.(starlark.Mapping); ok && indexed {
		v, _, err := mapping.Get(key)
		return convert.Must(v, err)
	}
	return convert.Must(convert.CallMethod(r.in, table, "get", key))
}

// out returns outs[index], or nil if there is no such item.
func (r *liveRoutes) out(index starlark.Value) starlark.Value {
	i, err := object.Int.From(object.Site{In: r.in}, index)
	if err != nil || i < 0 || i >= starlark.Len(r.outs) {
		return nil
	}
	switch outs := r.outs.(type) {
	case starlark.Mapping:
		v, found, err := outs.Get(starlark.MakeInt(i))
		if convert.Check(err); found {
			return v
		}
	case starlark.Indexable:
		return outs.Index(i)
	}
	return nil
}

func (r *liveRoutes) element(v starlark.Value, flow elements.ID) elements.Element {
	if v == nil {
		return nil
	}
	e, err := convert.ElementOf(r.in, v)
	if err != nil {
		r.node.Failf("the route for flow %v: %w", flow, err)
	}
	return e
}

func (r *liveRoutes) Outputs() (outs []elements.Element) {
	for _, table := range []starlark.Value{r.outs, r.ends} {
		for _, v := range convert.Contents(table) {
			if e, err := convert.ElementOf(r.in, v); err == nil {
				outs = append(outs, e)
			}
		}
	}
	return outs
}
