package numpy

import (
	"math"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"nsstar/stdlib/hashed"
	"nsstar/stdlib/internal/numpy/nd"
	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/show"
)

// A scalar is an np.float64, np.int64 or np.bool. It follows an array's rules:
// ints wrap round, division by zero is no error, and a list beside it is an array.
type scalar struct {
	in   *object.Interp
	kind nd.Kind
	cell nd.Cell
}

// element returns one element of an array as a script sees it.
func element(in *object.Interp, kind nd.Kind, c nd.Cell) starlark.Value {
	if kind.IsText() {
		return word{in, stateOf(in).words[c]}
	}
	return scalar{in, kind, c}
}

// Unwrapped implements object.Scalar.
func (s scalar) Unwrapped() starlark.Value { return number(s.kind, s.cell) }

func (s scalar) Freeze()                        {}
func (s scalar) Str() string                    { return show.Repr(s.Unwrapped()) }
func (s scalar) Truth() starlark.Bool           { return s.cell.Convert(s.kind, nd.Bool) != 0 }
func (s scalar) Hash() (uint32, error)          { return s.Unwrapped().Hash() }
func (s scalar) HashCode() (hashed.Code, error) { return hashed.Hash(s.Unwrapped()) }
func (s scalar) AttrNames() []string            { return stateOf(s.in).class.AttrNames() }
func (s scalar) array() *nd.Array               { return nd.Scalar(s.kind, s.cell) }

func (s scalar) Type() string {
	return [...]string{"numpy.bool", "numpy.int64", "numpy.float64"}[s.kind]
}

func (s scalar) String() string {
	if stateOf(s.in).bareScalars {
		return s.Str()
	}
	if s.kind == nd.Bool {
		return "np." + s.Str() + "_"
	}
	return "np." + s.kind.String() + "(" + s.Str() + ")"
}

// Attr gives what an array has, or else what the plain number has.
func (s scalar) Attr(name string) (starlark.Value, error) {
	if special := s.special(name); special != nil {
		return starlark.NewBuiltin(name, func(_ *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, _ []starlark.Tuple) (v starlark.Value, err error) {
			err = raise.Try(func() error { v = special(append(args[:len(args):len(args)], starlark.None)[0]); return nil })
			return v, err
		}), nil
	}
	if class := stateOf(s.in).class; strings.HasPrefix(name, "__") {
		return nil, nil
	} else if class.Defines(name) {
		return object.Wrap(class, s.array()).Attr(name)
	}
	return s.in.LookupAttr(s.Unwrapped(), name)
}

// special returns a method that a builtin asks for, or nil. Its argument is None if there is none.
func (s scalar) special(name string) func(y starlark.Value) starlark.Value {
	divide := func(x, y starlark.Value) starlark.Value {
		return starlark.Tuple{py.Binary(s.in, syntax.SLASHSLASH, x, y), py.Binary(s.in, syntax.PERCENT, x, y)}
	}
	switch name {
	case "__abs__":
		return func(starlark.Value) starlark.Value { return Value(s.in, s.array().Abs()) }
	case "__divmod__":
		return func(y starlark.Value) starlark.Value { return divide(s, y) }
	case "__rdivmod__":
		return func(x starlark.Value) starlark.Value { return divide(x, s) }
	case "__round__":
		return func(digits starlark.Value) starlark.Value {
			if digits != starlark.None {
				return Value(s.in, s.array().Round(py.As(s.in, object.Int, digits)))
			}
			if s.kind != nd.Float {
				return starlark.MakeInt(s.cell.Int())
			}
			whole, err := py.Truncate(math.RoundToEven(s.cell.Float()))
			py.Check(s.in, err)
			return whole
		}
	}
	return nil
}

func (s scalar) Unary(op syntax.Token) (starlark.Value, error) {
	switch op {
	case syntax.MINUS:
		return Value(s.in, s.array().Negative()), nil
	case syntax.TILDE:
		return Value(s.in, s.array().Invert()), nil
	}
	return s, nil
}

// operand returns a number as an operand of s.
func (s scalar) operand(v starlark.Value) (_ scalar, ok bool, err error) {
	switch v := v.(type) {
	case scalar:
		return v, true, nil
	case starlark.Float:
		return scalar{s.in, nd.Float, nd.FloatCell(float64(v))}, true, nil
	case starlark.Bool:
		return scalar{s.in, nd.Bool, nd.BoolCell(bool(v))}, true, nil
	case starlark.Int:
		if s.kind == nd.Float {
			return s.operand(v.Float())
		}
		n, err := object.Int.From(object.Site{}, v)
		return scalar{s.in, nd.Int, nd.IntCell(n)}, true, err
	}
	return s, false, nil
}

// isSequence reports whether v is one that a scalar beside it turns into an array.
func isSequence(v starlark.Value) bool {
	switch v.(type) {
	case *starlark.List, starlark.Tuple, object.ListView:
		return true
	}
	return v.Type() == "range"
}

func (s scalar) Binary(token syntax.Token, y starlark.Value, side starlark.Side) (starlark.Value, error) {
	op, known := opOf(token)
	other, isNumber, err := s.operand(y)
	switch z, isComplex := y.(py.Complex); {
	case !known || err != nil:
		return nil, err
	case isNumber:
		if side == starlark.Right {
			s, other = other, s
		}
		kind, cell := op.Pair(s.kind, s.cell, other.kind, other.cell)
		return scalar{s.in, kind, cell}, nil
	case isComplex:
		return z.Binary(token, s.Unwrapped(), !side)
	case !isSequence(y) || op == nd.Multiply: // That repeats a list.
		return nil, nil
	case side == starlark.Right:
		return Value(s.in, op.Apply(asArray(s.in, y), s.array())), nil
	}
	return Value(s.in, op.Apply(s.array(), asArray(s.in, y))), nil
}

func (s scalar) RichCompare(token syntax.Token, y starlark.Value) (starlark.Value, error) {
	op, _ := opOf(token)
	if other, ok, err := s.operand(y); ok && err == nil {
		kind, cell := op.Pair(s.kind, s.cell, other.kind, other.cell)
		return scalar{s.in, kind, cell}, nil
	}
	if isSequence(y) {
		return compared(s.in, op, s.array(), y), nil
	}
	if _, isArray := object.Native[nd.Array](y); isArray {
		return nil, nil
	}
	return object.RichCompare(token, s.Unwrapped(), y)
}

func opOf(token syntax.Token) (nd.Op, bool) {
	for op, t := range [...]syntax.Token{
		nd.Add: syntax.PLUS, nd.Subtract: syntax.MINUS, nd.Multiply: syntax.STAR, nd.Divide: syntax.SLASH,
		nd.FloorDivide: syntax.SLASHSLASH, nd.Mod: syntax.PERCENT, nd.Power: syntax.STARSTAR,
		nd.And: syntax.AMP, nd.Or: syntax.PIPE, nd.Xor: syntax.CIRCUMFLEX, nd.LeftShift: syntax.LTLT, nd.RightShift: syntax.GTGT,
		nd.Equal: syntax.EQL, nd.NotEqual: syntax.NEQ, nd.Less: syntax.LT, nd.LessEqual: syntax.LE, nd.Greater: syntax.GT, nd.GreaterEqual: syntax.GE,
	} {
		if t == token {
			return nd.Op(op), true
		}
	}
	return 0, false
}

// scalarType declares the class of one kind of element. base is an example of the Python type that it extends, or nil.
func scalarType(name string, kind nd.Kind, base starlark.Value) *object.ValueType {
	t := &object.ValueType{Name: name, GoName: "numpy." + name, Doc: "The type of an element of an array. Calling it converts a value."}
	t.New = function(name, "", func(c call) starlark.Value {
		if v := c.At(0); v != nil {
			return Value(c.In, convert(c.In, arrayFor(c.In, v, kind), kind))
		}
		return element(c.In, kind, 0)
	}, object.Arg("value", object.Any).Default(nil)).member()
	if base != nil {
		t.Base = &object.ValueType{Name: object.TypeName(base), GoName: base.Type()}
	}
	return t
}

func scalarTypes() []*object.ValueType {
	return []*object.ValueType{
		scalarType("bool", nd.Bool, nil), scalarType("int64", nd.Int, nil),
		scalarType("float64", nd.Float, starlark.Float(0)), scalarType("str_", nd.Text, starlark.String("")),
	}
}

// scalarMembers are the classes of the elements, and those that group them for isinstance.
func scalarMembers() (members []object.Member) {
	for kind, names := range []string{"bool bool_", "int64 int_", "float64 double", "str_"} {
		for name := range strings.FieldsSeq(names) {
			members = append(members, object.Lazy(name, func(in *object.Interp) (starlark.Value, error) {
				return in.TypeOf(element(in, nd.Kind(kind), stateOf(in).intern(""))), nil
			}, "The type of an array's elements. Calling it converts a value."))
		}
	}
	for _, group := range []struct {
		name        string
		least, most nd.Kind
	}{{"generic", nd.Bool, nd.Text}, {"number", nd.Int, nd.Float}, {"integer", nd.Int, nd.Int}, {"floating", nd.Float, nd.Float}} {
		check := function("__instancecheck__", "", func(c call) starlark.Value {
			s, ok := c.At(0).(scalar)
			_, isWord := c.At(0).(word)
			return starlark.Bool(ok && group.least <= s.kind && s.kind <= group.most || isWord && group.most == nd.Text)
		}, object.Arg("value", object.Any))
		members = append(members, &object.ValueType{
			Name: group.name, GoName: "numpy." + group.name, Doc: "A group of the types of elements, for `isinstance`.",
			Rows: object.Rows{object.Static(check.member())},
		})
	}
	return members
}
