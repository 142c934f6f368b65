package vm

import (
	"slices"
	"strings"
	"unsafe"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"nsstar/internal/ast"
	"nsstar/stdlib/hashed"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/seq"
	"nsstar/stdlib/show"
	"nsstar/stdlib/unboxed"
)

// A Function is what def or lambda makes. It implements [object.ScriptFunction].
type Function struct {
	proto *Proto
	// arity is how many arguments, all by position, leave nothing to do but copy
	// them and run. It is negative if there is no such number.
	arity     Reg
	generator bool
	free      []*unboxed.Cell
	defaults  []unboxed.Value // of proto.Optional
	m         *Machine
	attrs     *hashed.Dict
	watch     func(self, arg starlark.Value) // see Watch
	room      [2]*unboxed.Cell               // for free
}

func (m *Machine) newFunction(p *Proto) *Function {
	fn := &Function{m: m, proto: p, arity: -1, generator: p.Generator}
	if !p.Generator && !p.Rest && !p.Keywords && p.Positional == len(p.Params) {
		fn.arity = Reg(p.Positional)
	}
	return fn
}

// closure returns a function of p, which captures variables of f.
func (m *Machine) closure(f *frame, p *Proto) *Function {
	fn := m.newFunction(p)
	fn.free = fn.room[:0]
	for _, v := range p.Captures {
		if v.Free {
			fn.free = append(fn.free, f.fn.free[v.Reg])
		} else {
			fn.free = append(fn.free, f.at(v.Reg).Cell())
		}
	}
	return fn
}

func newFunction(m *Machine, f *frame, in *Instr) (*Instr, error) {
	fn := m.closure(f, in.Site.Proto)
	for _, reg := range in.Site.Args {
		fn.defaults = append(fn.defaults, *f.at(reg))
	}
	return f.set(in, fn, nil)
}

func newGeneratorExpression(m *Machine, f *frame, in *Instr) (*Instr, error) {
	site := in.Site
	fn, _ := site.Const.Ref().(*Function)
	if fn == nil {
		if fn = m.closure(f, site.Proto); len(fn.free) == 0 {
			site.Const = unboxed.Ref(fn) // No script sees it, so one serves.
		}
	}
	callee := newFrame(fn)
	*callee.at(0) = *f.at(in.B)
	return f.set(in, m.newGenerator(callee), nil)
}

func newClass(m *Machine, f *frame, in *Instr) (*Instr, error) {
	args := in.Site.Args
	members, keywords := f.at(args[0]).Ref().(*hashed.Dict), f.at(args[2]).Ref().(*hashed.Dict)
	bases, err := object.Bases(in.Site.Name, *seq.Items(f.at(args[1]).Ref().(*starlark.List)))
	if err != nil {
		return nil, err
	}
	c, err := m.in.NewClass(in.Site.Name, bases, members.Items(), keywords.Items())
	return f.set(in, c, err)
}

// Name implements starlark.Callable.
func (fn *Function) Name() string { return fn.proto.Name }

func (fn *Function) String() string { return "<function " + fn.proto.Name + ">" }

// Type implements starlark.Value.
func (*Function) Type() string { return "function" }

// Freeze implements starlark.Value.
func (*Function) Freeze() {}

// Truth implements starlark.Value.
func (*Function) Truth() starlark.Bool { return true }

// Hash implements starlark.Value. No order depends on it.
func (fn *Function) Hash() (uint32, error) { return uint32(uintptr(unsafe.Pointer(fn)) >> 4), nil }

// BindsSelf implements object.Binder.
func (*Function) BindsSelf() {}

// Position returns where the function is defined.
func (fn *Function) Position() syntax.Position { return fn.proto.position(fn.proto.Offset) }

// Parameters returns the names of those that may be given by position, and whether it has any other.
func (fn *Function) Parameters() (positional []string, others bool) {
	p := fn.proto
	return p.Params[:p.Positional], p.Rest || p.Keywords || p.Positional < len(p.Params)
}

// Default returns that of a parameter, by its number, or nil.
func (fn *Function) Default(param int) starlark.Value {
	if i := slices.Index(fn.proto.Optional, param); i >= 0 {
		return fn.defaults[i].Box()
	}
	return nil
}

// AsGenerator returns a function like fn whose calls give generators.
func (fn *Function) AsGenerator() object.ScriptFunction {
	twin := *fn
	twin.arity, twin.generator, twin.attrs = -1, true, fn.dict()
	return &twin
}

// Watch implements object.ScriptFunction. With no arity, every call goes through binding.finish.
func (fn *Function) Watch(f func(self, arg starlark.Value)) { fn.watch, fn.arity = f, -1 }

// Body returns the expression that fn returns, if that is all it does; otherwise nil.
func (fn *Function) Body() ast.Expr {
	if fn.generator {
		return nil
	}
	return fn.proto.Body
}

// Variable returns the place of a variable of the Body that is no parameter, and that of the builtin for which it stands while it is empty.
func (fn *Function) Variable(name string) (own, builtin *unboxed.Cell) {
	if i := slices.IndexFunc(fn.proto.Captures, func(v Variable) bool { return v.Name == name }); i >= 0 {
		return fn.free[i], fn.free[i]
	}
	_, _ = fn.m.builtins.Member(name) // That fills its place. The call itself will report an error.
	return fn.proto.Module.Cell(name), fn.m.builtins.Cell(name)
}

// Raised returns err as if fn had raised it at a node of the Body; at its definition for nil.
func (fn *Function) Raised(at ast.Node, err error) error {
	offset := fn.proto.Offset
	if at != nil {
		offset = fn.proto.Source.Mark(at)
	}
	return raise.WithFrames(err, starlark.CallStack{{Name: fn.proto.Name, Pos: fn.proto.position(offset)}})
}

func (fn *Function) dict() *hashed.Dict {
	if fn.attrs == nil {
		fn.attrs = new(hashed.Dict)
	}
	return fn.attrs
}

// AttrNames implements starlark.HasAttrs.
func (fn *Function) AttrNames() (names []string) {
	for name := range fn.dict().Entries() {
		names = append(names, show.Str(name))
	}
	return names
}

// Attr implements starlark.HasAttrs.
func (fn *Function) Attr(name string) (starlark.Value, error) {
	if v, err := fn.dict().GetString(name); v != nil || err != nil {
		return v, err
	}
	switch p := fn.proto; name {
	case "__name__":
		return starlark.String(p.Name[strings.LastIndexByte(p.Name, '.')+1:]), nil
	case "__qualname__":
		return starlark.String(p.Qualified), nil
	case "__module__":
		return starlark.String(p.Module.Name()), nil
	case "__defaults__":
		return fn.positionalDefaults(), nil
	case "__dict__":
		return fn.attrs, nil
	case "__doc__":
		if p.Doc == "" {
			return starlark.None, nil
		}
		return starlark.String(p.Doc), nil
	}
	return nil, nil
}

func (fn *Function) positionalDefaults() starlark.Value {
	var defaults starlark.Tuple
	for i := range fn.proto.Positional {
		if v := fn.Default(i); v != nil {
			defaults = append(defaults, v)
		}
	}
	if defaults == nil {
		return starlark.None
	}
	return defaults
}

// SetField implements starlark.HasSetField.
func (fn *Function) SetField(name string, v starlark.Value) error {
	if name == "__defaults__" || name == "__kwdefaults__" || name == "__code__" {
		return raise.AttributeError.Errorf("assigning to a function's %s is not supported; use functools.partial", name)
	}
	return fn.dict().SetKey(starlark.String(name), v)
}
