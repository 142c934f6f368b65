package object

import (
	"maps"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"nsstar/stdlib/raise"
	"nsstar/stdlib/show"
	"nsstar/stdlib/unboxed"
)

// A Namespace is a module as a script sees it.
type Namespace struct {
	truthy
	in        *Interp
	name      string
	sealed    string // as in [Module]
	variables map[string]*unboxed.Cell
	order     []string // of the variables that the module's text or Set has bound, as first met
	ordered   map[string]bool
	members   map[string]Member
	made      starlark.StringDict // the members that have been
}

// NewNamespace returns an empty module that no import finds.
func (in *Interp) NewNamespace(name string) *Namespace {
	n := &Namespace{in: in, name: name, variables: map[string]*unboxed.Cell{}, ordered: map[string]bool{}, members: map[string]Member{}, made: starlark.StringDict{}}
	n.Set("__name__", starlark.String(name))
	return n
}

func (n *Namespace) declare(members []Member) {
	for _, member := range members {
		n.members[member.memberName()] = member
	}
}

// Cell returns the place of a variable, which is empty until that is bound or, for a declared member, used.
func (n *Namespace) Cell(name string) *unboxed.Cell {
	cell := n.variables[name]
	if cell == nil {
		cell = new(unboxed.Cell)
		n.variables[name] = cell
	}
	return cell
}

// Variable returns what a variable's Cell holds, or nil.
func (n *Namespace) Variable(name string) starlark.Value {
	if cell := n.variables[name]; cell != nil {
		return cell.Value.Box()
	}
	return nil
}

// Variables returns the sorted names of the variables that are bound.
func (n *Namespace) Variables() []string { return slices.Sorted(slices.Values(n.InOrder())) }

func (n *Namespace) unbound(name string) bool {
	return n.variables[name].Value.Empty() || strings.HasPrefix(name, "$") // The compiler's own start so.
}

// Binding is Cell for code that assigns to the variable.
func (n *Namespace) Binding(name string) *unboxed.Cell {
	if !n.ordered[name] {
		n.ordered[name], n.order = true, append(n.order, name)
	}
	return n.Cell(name)
}

// InOrder is Variables in the order of the code that binds them.
func (n *Namespace) InOrder() []string {
	return slices.DeleteFunc(slices.Clone(n.order), n.unbound)
}

// Set binds a variable, or unbinds it if v is nil.
func (n *Namespace) Set(name string, v starlark.Value) { n.Binding(name).Value = unboxed.Of(v) }

// Name returns the module's dotted name.
func (n *Namespace) Name() string { return n.name }

// Type implements starlark.Value.
func (n *Namespace) Type() string { return "module" }

// Hash implements starlark.Value.
func (n *Namespace) Hash() (uint32, error) { return starlark.String(n.name).Hash() }

func (n *Namespace) String() string { return "<module '" + n.name + "'>" }

// Member returns a variable or declared member, or nil.
func (n *Namespace) Member(name string) (starlark.Value, error) {
	if v := n.Variable(name); v != nil {
		return v, nil
	}
	v, err := n.make(name)
	if v != nil {
		n.Set(name, v)
	}
	return v, err
}

// Original returns a declared member, whatever scripts have assigned to its name; or nil.
func (n *Namespace) Original(name string) starlark.Value { return n.in.must(n.make(name)) }

func (n *Namespace) make(name string) (starlark.Value, error) {
	member := n.members[name]
	if v := n.made[name]; v != nil || member == nil {
		return v, nil
	}
	v, err := member.value(n.in)
	if err != nil {
		return nil, err
	}
	if c, ok := v.(*Class); ok && c.module == "" {
		c.module = n.name
	}
	n.made[name] = v
	return v, nil
}

// Attr implements starlark.HasAttrs. A built-in submodule is imported on use,
// and a module's own __getattr__ has the last word.
func (n *Namespace) Attr(name string) (starlark.Value, error) {
	if v, err := n.Member(name); v != nil || err != nil {
		return v, err
	}
	if full := n.name + "." + name; n.in.modules.declared[full] != nil || n.in.modules.loaded[full] != nil {
		sub, err := n.in.Import(full)
		if err != nil {
			return nil, err
		}
		n.Set(name, sub)
		return sub, nil
	}
	if fallback, _ := n.Member("__getattr__"); fallback != nil {
		return n.in.Call(fallback, starlark.String(name))
	}
	return nil, &noAttribute{n, "module '" + n.name + "'", name}
}

// AttrNames implements starlark.HasAttrs.
func (n *Namespace) AttrNames() []string {
	names := slices.AppendSeq(n.Variables(), maps.Keys(n.members))
	for full := range n.in.modules.declared {
		if parentOf(full) == n.name {
			names = append(names, full[len(n.name)+1:])
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// PublicNames returns what `from module import *` binds: __all__, or else the
// names without a leading underscore.
func (n *Namespace) PublicNames() (names []string, err error) {
	if all := n.Variable("__all__"); all != nil {
		items, err := n.in.Collect(all)
		for _, item := range items {
			names = append(names, show.Str(item))
		}
		return names, err
	}
	return slices.DeleteFunc(n.AttrNames(), func(name string) bool { return strings.HasPrefix(name, "_") }), nil
}

// SetField implements starlark.HasSetField.
func (n *Namespace) SetField(name string, v starlark.Value) error {
	if n.sealed != "" && n.members[name] == nil && n.Variable(name) == nil {
		return raise.AttributeError.Errorf("cannot set %s.%s: %s", n.name, name, n.sealed)
	}
	n.Set(name, v)
	return nil
}
