package object

import (
	"cmp"
	"math"

	"go.starlark.net/starlark"

	"nsstar/kernel"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/show"
	"nsstar/stdlib/unboxed"
)

// A Site says where a value is converted.
type Site struct {
	In   *Interp
	Self *Object // the instance; nil for a function's argument
	Name string  // the parameter or attribute
}

// A Converter is a checked conversion between script values and Go values of
// type V. Its errors say "got X, want Y"; the caller adds whose value it was.
type Converter[V any] struct {
	Type string // for the manual
	From func(at Site, v starlark.Value) (V, error)
	To   func(at Site, v V) starlark.Value // may be nil if scripts never read the value
}

// Where narrows a converter to the values that satisfy ok. want describes them.
func (c Converter[V]) Where(want string, ok func(V) bool) Converter[V] {
	from := c.From
	c.From = func(at Site, v starlark.Value) (V, error) {
		x, err := from(at, v)
		if err == nil && !ok(x) {
			err = raise.ValueError.Errorf("got %s, want %s", show.Brief(v), want)
		}
		return x, err
	}
	return c
}

// Named gives a converter another type name in the manual.
func (c Converter[V]) Named(typeName string) Converter[V] {
	c.Type = typeName
	return c
}

// WrongType returns a converter's TypeError for v.
func WrongType(v starlark.Value, want string) error {
	return raise.TypeError.Errorf("got %s, want %s", TypeName(v), want)
}

// The general converters. They are never assigned to.
var (
	// Any takes every value. A nil reads as None.
	Any = Converter[starlark.Value]{"any", anyFrom, anyTo}
	// Bool takes the truth of any value, as Python's conditions do.
	Bool = Converter[bool]{"bool", boolFrom, boolTo}
	// Int takes an int or a bool.
	Int = Converter[int]{"int", intFrom, intTo}
	// Float takes a float, an int or a bool.
	Float = Converter[float64]{"float", floatFrom, floatTo}
	// Num takes what Float does, and gives an int back as an int.
	Num = Converter[kernel.Num]{"number", numFrom, numTo}
	// String takes a string.
	String = Converter[string]{"str", stringFrom, stringTo}
	// Callable takes whatever can be called. A nil reads as None.
	Callable = Converter[starlark.Value]{"callable", callableFrom, anyTo}
	// Items takes the items of any iterable, which may be the script's own tuple.
	Items = Converter[starlark.Tuple]{"iterable", itemsFrom, itemsTo}
)

func anyFrom(_ Site, v starlark.Value) (starlark.Value, error) { return v, nil }
func boolFrom(_ Site, v starlark.Value) (bool, error)          { return bool(v.Truth()), nil }
func boolTo(_ Site, b bool) starlark.Value                     { return starlark.Bool(b) }
func intTo(_ Site, n int) starlark.Value                       { return starlark.MakeInt(n) }
func floatTo(_ Site, x float64) starlark.Value                 { return starlark.Float(x) }
func numTo(_ Site, n kernel.Num) starlark.Value                { return NumValue(n) }
func stringTo(_ Site, s string) starlark.Value                 { return starlark.String(s) }
func itemsTo(_ Site, items starlark.Tuple) starlark.Value      { return items }

func itemsFrom(at Site, v starlark.Value) (starlark.Tuple, error) { return at.In.Collect(v) }

func anyTo(_ Site, v starlark.Value) starlark.Value {
	if v == nil {
		return starlark.None
	}
	return v
}

func intFrom(_ Site, v starlark.Value) (int, error) {
	if n := unboxed.Of(v); n.IsInt() {
		return int(n.Int()), nil
	}
	i, ok := v.(starlark.Int)
	if !ok {
		if i, ok = asNumber(v, "__index__").(starlark.Int); !ok {
			return 0, WrongType(v, "an int")
		}
	}
	n, ok := i.Int64()
	if !ok {
		return 0, raise.OverflowError.Errorf("got %s, want an int of at most 64 bits", show.Brief(v))
	}
	return int(n), nil
}

func floatFrom(at Site, v starlark.Value) (float64, error) {
	if x, ok := v.(starlark.Float); ok {
		return float64(x), nil
	}
	n, err := numFrom(at, v)
	return n.Float, err
}

func numFrom(_ Site, v starlark.Value) (kernel.Num, error) {
	n, ok := AsNum(v)
	switch {
	case !ok:
		return n, WrongType(v, "a number")
	case n.Int && math.IsInf(n.Float, 0):
		return n, raise.OverflowError.Errorf("int too large to convert to float")
	}
	return n, nil
}

// AsNum returns the number in a float, an int, a bool, or an object with
// __index__ or __float__.
func AsNum(v starlark.Value) (kernel.Num, bool) {
	if n := unboxed.Of(v); n.IsNumber() {
		return kernel.Num{Float: n.Real(), Int: n.IsInt()}, true
	}
	switch v := v.(type) {
	case starlark.Float:
		return kernel.Num{Float: float64(v)}, true
	case starlark.Int:
		return kernel.Num{Float: float64(v.Float()), Int: true}, true
	}
	for _, method := range [...]string{"__index__", "__float__"} {
		switch n := asNumber(v, method); n.(type) {
		case starlark.Int, starlark.Float:
			return AsNum(n)
		}
	}
	return kernel.Num{}, false
}

// asNumber returns a bool as an int, or what an object's method gives, or nil.
func asNumber(v starlark.Value, method string) starlark.Value {
	switch v := v.(type) {
	case starlark.Bool:
		return IntOf(v)
	case *Object:
		return v.class.in.must(v.Special(method))
	case Scalar:
		switch n := v.Unwrapped(); n.(type) {
		case starlark.Int:
			return n
		case starlark.Float, starlark.Bool:
			if method == "__float__" {
				return cmp.Or(asNumber(n, method), n)
			}
		}
	}
	return nil
}

// AsIndex returns a bool, or an object with __index__, as an int. For anything else it returns nil.
func AsIndex(v starlark.Value) starlark.Value { return asNumber(v, "__index__") }

// IntOf returns 0 or 1.
func IntOf(b starlark.Bool) starlark.Int {
	if b {
		return starlark.MakeInt(1)
	}
	return starlark.MakeInt(0)
}

// NumValue returns n as the int or float that Python would hold.
func NumValue(n kernel.Num) starlark.Value {
	if !n.Int {
		return starlark.Float(n.Float)
	}
	if math.Abs(n.Float) < 1<<62 {
		return starlark.MakeInt64(int64(n.Float))
	}
	if i, err := starlark.NumberToInt(starlark.Float(n.Float)); err == nil {
		return i
	}
	return starlark.Float(n.Float)
}

func stringFrom(_ Site, v starlark.Value) (string, error) {
	s, ok := v.(starlark.String)
	if !ok {
		if s, ok = Plain(v).(starlark.String); !ok {
			return "", WrongType(v, "a string")
		}
	}
	return string(s), nil
}

func callableFrom(_ Site, v starlark.Value) (starlark.Value, error) {
	if !IsCallable(v) {
		return nil, WrongType(v, "a function")
	}
	return v, nil
}

// Optional lets a converter take None too, which stands for the Go value none.
func Optional[V comparable](c Converter[V], none V) Converter[V] {
	return Converter[V]{
		Type: c.Type + " or None",
		From: func(at Site, v starlark.Value) (V, error) {
			if v == starlark.None {
				return none, nil
			}
			return c.From(at, v)
		},
		To: func(at Site, v V) starlark.Value {
			if v == none {
				return starlark.None
			}
			return c.To(at, v)
		},
	}
}

// SliceOf converts the items of an iterable, and gives them back as a new list.
func SliceOf[V any](c Converter[V]) Converter[[]V] {
	return Converter[[]V]{
		Type: "list of " + c.Type,
		From: func(at Site, v starlark.Value) ([]V, error) {
			items, err := at.In.Collect(v)
			values := make([]V, len(items))
			for i := 0; i < len(items) && err == nil; i++ {
				values[i], err = c.From(at, items[i])
			}
			return values, err
		},
		To: func(at Site, values []V) starlark.Value {
			items := make([]starlark.Value, len(values))
			for i, v := range values {
				items[i] = c.To(at, v)
			}
			return starlark.NewList(items)
		},
	}
}

// Instance takes an object whose native part is a *T. It converts one way only.
func Instance[T any](className string) Converter[*T] {
	return Converter[*T]{Type: className, From: func(_ Site, v starlark.Value) (*T, error) {
		if p, ok := Native[T](v); ok {
			return p, nil
		}
		if o, ok := v.(*Object); ok && o.native == nil && o.class.layout != nil {
			return nil, o.notInitialized()
		}
		return nil, WrongType(v, className)
	}}
}
