package object

import (
	"iter"

	"nsstar/stdlib/unboxed"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"nsstar/stdlib/raise"
)

// An Engine runs the script's code, and knows where that is.
type Engine interface {
	// NewGenerator returns the call fn(*args, **kwargs), not yet begun. fn is any
	// callable; it and the functions that it calls may use yield_.
	NewGenerator(fn starlark.Value, args starlark.Tuple, kwargs []starlark.Tuple) *Generator
	// Callers ranges over the calls under way, innermost first, as far as the generator that they are in.
	Callers() iter.Seq[starlark.CallFrame]
	// Caller returns the module of the innermost script function that is running, or nil.
	Caller() *Namespace
	// Locals returns the (name, value) pairs of that function's variables, unless it is a file's top level.
	Locals() (variables []starlark.Tuple, inFunction bool)
	// LastYield returns the frames of the generator that yielded last, if one has
	// since the call before and is still suspended.
	LastYield() starlark.CallStack
	// YieldsFor reports whether what the running function yields goes straight to whoever resumed g.
	YieldsFor(g *Generator) bool
	// Handled returns the exception that an except clause is handling, or nil.
	Handled() *Object
	// Caught makes exc the one that is being handled, until the calling function returns.
	Caught(exc *Object)
}

// A ScriptFunction is what def or lambda makes. A call keeps nothing of its argument list.
type ScriptFunction interface {
	Binder
	// CallWith calls it with the first n of these arguments. The others are empty.
	CallWith(n int, x, y, z unboxed.Value) (unboxed.Value, error)
	// Position returns where it is defined.
	Position() syntax.Position
	// Parameters returns the names of those that may be given by position, and whether it has any other.
	Parameters() (positional []string, others bool)
	// Default returns that of a parameter, by its number, or nil.
	Default(param int) starlark.Value
	// AsGenerator returns a function like it whose calls give generators.
	AsGenerator() ScriptFunction
	// Watch has f shown the first two arguments of each call.
	Watch(f func(self, arg starlark.Value))
}

// Arguments returns room for those of a built-in function. That may keep
// them, so no room is used twice; but it is allocated for many calls at once.
func (in *Interp) Arguments(n int) starlark.Tuple { return carve(&in.arguments, n) }

// Keywords is Arguments for the pairs of a call's keywords.
func (in *Interp) Keywords(n int) []starlark.Tuple { return carve(&in.keywords, n) }

func carve[T any](block *[]T, n int) (room []T) {
	const blockSize = 21 // Larger objects cost Go more to allocate.
	if n > len(*block) {
		*block = make([]T, max(n, blockSize))
	}
	room, *block = (*block)[:n:n], (*block)[n:]
	return room
}

// ForgetCalls lets go of the arguments of the calls that have returned, which
// spare room would otherwise keep from being collected.
func (in *Interp) ForgetCalls() {
	in.scratch, in.arguments, in.keywords = nil, nil, nil
}

// WatchMethod has f shown each call, from now on, of a script's method with that name.
func (in *Interp) WatchMethod(name string, f func(self, arg starlark.Value)) {
	if in.watches[name] != nil {
		return
	}
	in.watches[name] = f
	in.forgetLookups()
	var watch func(c *Class)
	watch = func(c *Class) {
		if fn, ok := c.members[name].(ScriptFunction); ok {
			fn.Watch(f)
		}
		for _, sub := range c.subclasses {
			if sub.bases[0] == c {
				watch(sub)
			}
		}
	}
	watch(in.classes.object)
}

// Primitives are the parts of the built-in types that packages above this one supply.
type Primitives struct {
	// Holder returns a value that has v's attribute of that name, which may be v.
	Holder func(v starlark.Value, name string) starlark.Value
	// Extend gives a type such as list the methods that its subclasses inherit.
	Extend func(c *Class)
	// Unbound returns a method of such a type, as in str.upper; or nil.
	Unbound func(c *Class, name string) starlark.Value
	// Pow is x ** y, and Percent is x % y for a string or bytes x.
	Pow, Percent func(in *Interp, x, y starlark.Value) (starlark.Value, error)
}

// FileOptions returns the Starlark options that scripts are read with.
func FileOptions() *syntax.FileOptions {
	return &syntax.FileOptions{
		Set: true, While: true, TopLevelControl: true, GlobalReassign: true, LoadBindsGlobally: true, Recursion: true,
	}
}

const (
	defaultRecursionLimit = 1000 // as in CPython
	// maxRecursionLimit bounds Go's stack where each call passes through a builtin.
	maxRecursionLimit = 30_000
)

// TooDeep returns the RecursionError of passing the limit.
func (in *Interp) TooDeep() error {
	return raise.RecursionError.Errorf("maximum recursion depth exceeded (%d calls)", in.recursionLimit)
}

// RecursionLimit returns how deeply script functions may nest.
func (in *Interp) RecursionLimit() int { return in.recursionLimit }

// SetRecursionLimit is sys.setrecursionlimit. A limit above 30,000 counts as that.
func (in *Interp) SetRecursionLimit(n int) { in.recursionLimit = min(n, maxRecursionLimit) }
