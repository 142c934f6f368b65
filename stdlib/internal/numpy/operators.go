package numpy

import (
	"go.starlark.net/starlark"

	"nsstar/kernel"
	"nsstar/stdlib/internal/numpy/nd"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
)

func operators() []operation {
	all := []operation{
		yielding("__neg__", "", func(c call) *nd.Array { return c.self.Negative() }),
		yielding("__pos__", "", func(c call) *nd.Array { return c.self.Copy() }),
		yielding("__abs__", "", func(c call) *nd.Array { return c.self.Abs() }),
		yielding("__invert__", "", func(c call) *nd.Array { return c.self.Invert() }),
		operator("__matmul__", matMul),
		operator("__rmatmul__", func(c call, a, b *nd.Array) *nd.Array { return matMul(c, b, a) }),
	}
	for _, b := range binaries() {
		if b.operator != "" && b.op < nd.Equal {
			all = append(all, operator("__"+b.operator+"__", broadcasting(b.op.Apply)), inPlace(b),
				operator("__r"+b.operator+"__", broadcasting(func(x, y *nd.Array) *nd.Array { return b.op.Apply(y, x) })))
		}
	}
	return all
}

func comparisons() (all []operation) {
	for _, b := range binaries() {
		if b.op >= nd.Equal {
			all = append(all, function("__"+b.operator+"__", "", func(c call) starlark.Value {
				if isLabelled(c.At(0)) {
					return object.NotImplemented
				}
				return compared(c.In, b.op, c.self, c.At(0))
			}, object.Arg("other", object.Any)))
		}
	}
	return all
}

// operator declines an operand that is neither a number nor a sequence.
func operator(name string, apply pairing) operation {
	return function(name, "", func(c call) starlark.Value {
		other := c.At(0)
		if isLabelled(other) {
			return object.NotImplemented
		}
		_, isText := other.(starlark.String)
		if isText || !object.IsIterable(other) {
			if _, isNumber := object.AsNum(other); !isNumber {
				return object.NotImplemented
			}
		}
		return Value(c.In, apply(c, c.self, asArray(c.In, other)))
	}, object.Arg("other", object.Any))
}

func inPlace(b binary) operation {
	return function("__i"+b.operator+"__", "", func(c call) starlark.Value {
		result := broadcasting(b.op.Apply)(c, c.self, c.array("other"))
		if result.Kind > c.self.Kind {
			kernel.Abort(raise.TypeError.Errorf("an array of %s cannot hold a result of %s: write a = a + b for a += b, or use astype", c.self.Kind, result.Kind))
		}
		c.self.Assign(result)
		return c.owner
	}, arrayArg("other"))
}
