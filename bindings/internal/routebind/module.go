// Package routebind shows routed networks to scripts, as the module nsstar.routing.
//
// Its functions report errors by kernel.Abort, which every bound function catches.
package routebind

import (
	"slices"

	"go.starlark.net/starlark"

	"nsstar/bindings/internal/convert"
	"nsstar/kernel"
	"nsstar/stdlib/hashed"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
)

// Module returns nsstar.routing.
func Module() *object.Module {
	return &object.Module{
		Name: "nsstar.routing",
		Doc:  "Networks that forward by destination, in whole ticks or on the event kernel. See docs/routing.md.",
		Later: func() []object.Member {
			return slices.Concat(
				[]object.Member{networkTable(), edgeTable(), mediumTable(), readNetwork()},
				tableFunctions(),
				[]object.Member{
					simulationTable(), tickRouterTable(), tickPacketTable(),
					liveTable(), shortestPathTable(), distanceVectorTable(), gilbertElliottTable(), rateTraceTable(),
					deviceTable(), hostTable(), routerTable(), linkTable(), routedMediumTable(), tripTable(), flowTable(), directionTable(),
				})
		},
	}
}

type value = starlark.Value

// refuse aborts with a ValueError, unless err is nil.
func refuse(err error) {
	if err != nil {
		kernel.Abort(raise.ValueError.Errorf("%w", err))
	}
}

// valid is [convert.Must] for an error that is the script's fault.
func valid[T any](result T, err error) T {
	refuse(err)
	return result
}

func arg(name string) object.Row { return object.Arg(name, object.Any) }

// method declares a method that aborts if it fails. A nil result is None.
func method[T any](name string, params object.Rows, fn func(p *T, args object.Args) value, doc string) object.Row {
	return object.Method(name, params, func(_ *object.Object, p *T, args object.Args) (value, error) { return fn(p, args), nil }, doc)
}

// getter declares an attribute that scripts can only read. A nil value is None.
func getter[T, V any](name string, c object.Converter[V], get func(p *T) V, doc string) object.Row {
	return object.Getter(name, c, func(_ *object.Object, p *T) V { return get(p) }, doc)
}

func repr[T any](text func(p *T) string) object.Row {
	return method("__repr__", nil, func(p *T, _ object.Args) value { return starlark.String(text(p)) }, "")
}

// The types of attributes that hold script values, for the manual.
func aList() object.Converter[value] { return object.Any.Named("list") }
func aDict() object.Converter[value] { return object.Any.Named("dict") }
func aName() object.Converter[value] { return object.Any.Named("node") }

func put(dict *hashed.Dict, key, v value) { convert.Check(dict.SetKey(key, v)) }

func listOf[T any](items []T, convert func(T) value) value {
	values := make([]value, len(items))
	for i, item := range items {
		values[i] = convert(item)
	}
	return starlark.NewList(values)
}

func floatOrNone(x float64, ok bool) value {
	if !ok {
		return starlark.None
	}
	return starlark.Float(x)
}
