package tcpbind

import (
	"fmt"
	"math"

	"go.starlark.net/starlark"

	"nsstar/bindings/internal/convert"
	"nsstar/kernel"
	"nsstar/stdlib/object"
)

// byteCount takes a whole number, which may be written as a float, such as 1e6.
func byteCount() object.Converter[int] {
	const most = 1 << 53
	whole := object.Float.Where("a whole number of bytes", func(x float64) bool { return x == math.Trunc(x) && math.Abs(x) <= most })
	return object.Converter[int]{
		Type: "int",
		From: func(at object.Site, v starlark.Value) (int, error) {
			x, err := whole.From(at, v)
			return int(x), err
		},
		To: object.Int.To,
	}
}

func segmentSize() object.Converter[int] {
	return byteCount().Where("from 1 to 2147483647 bytes", func(n int) bool { return n > 0 && n <= math.MaxInt32 })
}

// windowSize lets a window dip below zero, as it may before a script applies its floor.
func windowSize() object.Converter[kernel.Num] {
	return object.Num.Where("a number of bytes", func(n kernel.Num) bool { return n.Float >= math.MinInt32 })
}

func positive() object.Converter[float64] {
	return object.Float.Where("a finite number above zero", func(x float64) bool { return x > 0 && !math.IsInf(x, 1) })
}

// orNone takes None as nil.
func orNone[V any](c object.Converter[V]) object.Converter[*V] {
	return object.Converter[*V]{
		Type: c.Type + " or None",
		From: func(at object.Site, v starlark.Value) (*V, error) {
			if v == starlark.None {
				return nil, nil
			}
			x, err := c.From(at, v)
			return &x, err
		},
		To: func(at object.Site, p *V) starlark.Value {
			if p == nil {
				return starlark.None
			}
			return c.To(at, *p)
		},
	}
}

// maybe is an attribute that is None unless a flag is set.
func maybe[T, V any](name string, c object.Converter[V], fields func(*T) (*V, *bool), doc string) object.Row {
	return object.Property(name, orNone(c), func(_ *object.Object, p *T) *V {
		if value, set := fields(p); *set {
			return value
		}
		return nil
	}, func(_ *object.Object, p *T, v *V) error {
		value, set := fields(p)
		if *set = v != nil; *set {
			*value = *v
		}
		return nil
	}, doc)
}

// action is a method that returns None.
func action[T any](name string, params object.Rows, do func(self *object.Object, p *T, args object.Args), doc string) object.Row {
	return object.Method(name, params, func(self *object.Object, p *T, args object.Args) (starlark.Value, error) {
		do(self, p, args)
		return nil, nil
	}, doc)
}

// attr reads an attribute of a script's value through a converter.
func attr[V any](in *object.Interp, of starlark.Value, name string, c object.Converter[V]) V {
	x, err := c.From(object.Site{In: in, Name: name}, convert.Must(in.GetAttr(of, name)))
	if err != nil {
		kernel.Abort(fmt.Errorf("%s.%s: %w", object.TypeName(of), name, err))
	}
	return x
}

func has(in *object.Interp, of starlark.Value, name string) bool {
	v := convert.Must(in.LookupAttr(of, name))
	return v != nil && v != starlark.None
}

func setAttr(in *object.Interp, of starlark.Value, name string, v starlark.Value) {
	convert.Must(v, in.SetAttr(of, name, v))
}

func callMethod(in *object.Interp, of starlark.Value, name string, args ...starlark.Value) starlark.Value {
	if o, ok := of.(*object.Object); ok {
		return convert.Must(o.CallMethod(name, args...))
	}
	return convert.Must(in.Call(convert.Must(in.GetAttr(of, name)), args...))
}
