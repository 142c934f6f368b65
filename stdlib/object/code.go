package object

import (
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// FileOptions returns the Starlark options that scripts are read with.
func FileOptions() *syntax.FileOptions {
	return &syntax.FileOptions{
		Set: true, While: true, TopLevelControl: true, GlobalReassign: true, LoadBindsGlobally: true, Recursion: true,
	}
}

// hookPrefix starts the names that the dialect pass makes up.
const hookPrefix = "$"

// A Place is a line and column of a file.
type Place struct{ Line, Col int32 }

// PlaceOf returns a position without its file.
func PlaceOf(pos syntax.Position) Place { return Place{pos.Line, pos.Col} }

// Code is what the dialect pass found out about a file.
type Code struct {
	Module  *Namespace
	Bodies  map[Place]syntax.Expr // by the function's position; see Interp.Body
	InPlace map[Place]bool        // the operators of augmented assignments
}

// code holds what a run knows about its script functions.
type code struct {
	files   map[string]*Code
	attrs   map[*starlark.Function]starlark.StringDict
	methods func(v starlark.Value, name string) starlark.Value
}

// AddCode records a file that is about to run.
func (in *Interp) AddCode(filename string, c *Code) {
	if in.code.files == nil {
		in.code.files = map[string]*Code{}
	}
	in.code.files[filename] = c
}

// Body returns the expression that fn returns, if fn is a lambda, or a def with
// nothing else but a docstring; otherwise nil. The expression is as the script
// wrote it. Read its identifiers with [Interp.Variable].
func (in *Interp) Body(fn *starlark.Function) syntax.Expr {
	if c := in.code.files[fn.Position().Filename()]; c != nil {
		return c.Bodies[PlaceOf(fn.Position())]
	}
	return nil
}

// Variable returns a quick way to read the present value of an identifier in
// fn's Body; the value is nil while the variable is unbound. Variable returns
// nil for a parameter, whose number is id.Binding.(*resolve.Binding).Index.
func (in *Interp) Variable(fn *starlark.Function, id *syntax.Ident) func() starlark.Value {
	binding, ok := id.Binding.(*resolve.Binding)
	if !ok {
		return nil
	}
	switch name := id.Name; binding.Scope {
	case resolve.Free:
		return func() starlark.Value {
			_, v := fn.FreeVar(binding.Index)
			if moved, ok := v.(*cell); ok {
				return moved.value
			}
			return v
		}
	case resolve.Predeclared:
		predeclared := fn.Module().Predeclared()
		return func() starlark.Value { return predeclared[name] }
	case resolve.Universal:
		v := starlark.Universe[name]
		return func() starlark.Value { return v }
	case resolve.Global:
		return func() starlark.Value { return fn.Globals()[name] }
	default:
		return nil
	}
}

// InPlace reports whether the operator that the script is executing is that of
// an augmented assignment, such as +=. Call it from a Binary method.
func (in *Interp) InPlace() bool {
	if in.thread.CallStackDepth() == 0 {
		return false
	}
	pos := in.thread.CallFrame(0).Pos
	c := in.code.files[pos.Filename()]
	return c != nil && c.InPlace[PlaceOf(pos)]
}

// Caller returns the module of the innermost script function that is running, or nil.
func (in *Interp) Caller() *Namespace {
	for i := range in.thread.CallStackDepth() {
		if c := in.code.files[in.thread.CallFrame(i).Pos.Filename()]; c != nil {
			return c.Module
		}
	}
	return nil
}

func (in *Interp) callingModule() string {
	if n := in.Caller(); n != nil {
		return n.name
	}
	return ""
}

func functionName(fn starlark.Callable) string {
	if name := fn.Name(); name != "lambda" {
		return name
	}
	return "<lambda>"
}

// functionAttrs is a script function with the attributes that it has in Python.
type functionAttrs struct {
	*starlark.Function
	in *Interp
}

func (f functionAttrs) AttrNames() []string { return slices.Clip(f.in.code.attrs[f.Function].Keys()) }

func (f functionAttrs) Attr(name string) (starlark.Value, error) {
	if v := f.in.code.attrs[f.Function][name]; v != nil {
		return v, nil
	}
	if c := f.in.code.files[f.Position().Filename()]; c != nil && name == "__module__" {
		return starlark.String(c.Module.name), nil
	}
	return functionAttr(functionName(f), f.Doc(), name), nil
}

func (f functionAttrs) SetField(name string, v starlark.Value) error {
	c := &f.in.code
	if c.attrs == nil {
		c.attrs = map[*starlark.Function]starlark.StringDict{}
	}
	if c.attrs[f.Function] == nil {
		c.attrs[f.Function] = starlark.StringDict{}
	}
	c.attrs[f.Function][name] = v
	return nil
}

// A cell holds a local variable that a nested function assigns to. Its one
// attribute has the variable's name.
type cell struct {
	Opaque
	value starlark.Value
}

// AttrNames implements starlark.HasAttrs.
func (c *cell) AttrNames() []string { return nil }

// Attr implements starlark.HasAttrs.
func (c *cell) Attr(name string) (starlark.Value, error) {
	if c.value == nil {
		return nil, UnboundLocalError.Errorf("local variable %s referenced before assignment", name)
	}
	return c.value, nil
}

// SetField implements starlark.HasSetField.
func (c *cell) SetField(_ string, v starlark.Value) error {
	c.value = v
	return nil
}
