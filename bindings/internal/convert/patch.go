package convert

import (
	"go.starlark.net/starlark"

	"nsstar/bindings/internal/callback"
	"nsstar/elements"
	"nsstar/kernel"
	"nsstar/stdlib/object"
	"nsstar/stdlib/unboxed"
)

// The built-in modules have the names that ns.py's import from random, and
// what is built in calls a script's function once that has taken one's place.

// Patched follows a module's name for a function of the module home. The result
// gives what a script has put there, or nil while it is that function.
func Patched(in *object.Interp, module, name, home string) func() starlark.Value {
	return other(Must(in.Import(module)).Cell(name), Must(in.Import(home)).Original(name))
}

//go:noinline
func other(cell *unboxed.Cell, original starlark.Value) func() starlark.Value {
	same := unboxed.Ref(original)
	return func() starlark.Value {
		if cell.Value == same || cell.Value.Empty() {
			return nil
		}
		return cell.Value.Box()
	}
}

// CallForNumber calls a function that has taken the place of the one called what.
func CallForNumber(in *object.Interp, fn starlark.Value, what string, args ...starlark.Value) float64 {
	v, err := in.Call(fn, args...)
	return callback.Number(in, fn, what, v, err).Float
}

func (r *Run) ownUniform(use elements.Use, high kernel.Num) (float64, bool) {
	if r.uniforms[use] == nil {
		r.uniforms[use] = r.followUniform(use)
	}
	fn := r.uniforms[use]()
	if fn == nil {
		return 0, false
	}
	return CallForNumber(r.In, fn, "uniform", starlark.MakeInt(0), object.NumValue(high)), true
}

func (r *Run) followUniform(use elements.Use) func() starlark.Value {
	in, user := r.In, "ns.port.wire"
	switch use {
	case elements.ForJitter:
		return Patched(in, "ns.utils.delayer", "uniform", "random")
	case elements.ForEarlyDrop:
		user = "ns.port.red_port"
	}
	module, function := other(Must(in.Import(user)).Cell("random"), Must(in.Import("random"))), Patched(in, "random", "uniform", "random")
	return func() starlark.Value {
		if own := module(); own != nil {
			return Must(in.GetAttr(own, "uniform"))
		}
		return function()
	}
}
