// Package datacenter shows fabrics and their workloads to scripts, as the module nsstar.datacenter.
package datacenter

import (
	"math"

	"go.starlark.net/starlark"

	"nsstar/bindings/internal/routebind"
	"nsstar/kernel"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
)

// Module returns nsstar.datacenter.
func Module() *object.Module {
	return &object.Module{
		Name: "nsstar.datacenter",
		Doc:  "The topologies, switches and workloads of data centres and AI clusters. See docs/datacenter.md.",
		Later: func() []object.Member {
			return []object.Member{
				fatTree(), leafSpine(), dragonfly(), railOptimized(), routebind.SharedBufferTable(),
				poissonFlows(), incast(), permutation(), allToAll(), readConnections(),
				ring("ring_allreduce", 2, "Leaves each host with the sum of all their buffers, in two passes round a ring."),
				ring("reduce_scatter", 1, "Leaves each host with one piece of the sum of all their buffers, in one pass round a ring."),
				ring("all_gather", 1, "Gives each host the pieces that the others have, in one pass round a ring."),
				treeAllreduce(), workloadTable(),
			}
		},
	}
}

type value = starlark.Value

// arguments are those of a call to the function of this name.
type arguments struct {
	object.Args
	function string
}

func (a arguments) given(name string) bool     { return a.Has(a.Index(name)) }
func (a arguments) number(name string) float64 { return a.Float(a.Index(name)) }

// refuse aborts with a ValueError, unless err is nil.
func (a arguments) refuse(err error) {
	if err != nil {
		kernel.Abort(raise.ValueError.Errorf("%s(): %w", a.function, err))
	}
}

func positive(unit string) object.Converter[float64] {
	return object.Float.Named(unit).Where("a finite number, more than zero", func(x float64) bool { return x > 0 && !math.IsInf(x, 1) })
}

func count() object.Converter[int] {
	return object.Int.Where("1 or more", func(n int) bool { return n >= 1 })
}

// orNone is a parameter that reads as the zero V if it is None or left out.
func orNone[V comparable](name string, c object.Converter[V], doc string) object.Row {
	var none V
	return object.Param(name, object.Optional(c, none), doc).Default(starlark.None)
}
