package object

import (
	"maps"
	"slices"
	"strings"

	"go.starlark.net/starlark"
)

// A Module declares a built-in module. The packages above a dotted name exist
// without being declared. Several declarations of one name add up.
type Module struct {
	Name, Doc string
	Members   []Member
	// Source is Starlark text that runs when the module is first imported. It
	// sees Members as predeclared names, and its globals are members too.
	Source string
}

// A Member is a *Function, a Definition, or the result of Const, Lazy or Alias.
// Its value is made when a script first uses it.
type Member interface {
	memberName() string
	value(in *Interp) (starlark.Value, error)
	describe() Entry
}

type lazy struct {
	name, doc string
	make      func(in *Interp) (starlark.Value, error)
}

func (l lazy) memberName() string                       { return l.name }
func (l lazy) value(in *Interp) (starlark.Value, error) { return l.make(in) }
func (l lazy) describe() Entry                          { return Entry{Kind: ValueEntry, Name: l.name, Doc: l.doc} }

// Lazy declares a member whose value is made once in each run.
func Lazy(name string, value func(in *Interp) (starlark.Value, error), doc string) Member {
	return lazy{name, doc, value}
}

// Const declares a member with an immutable value.
func Const(name string, v starlark.Value, doc string) Member {
	return Lazy(name, func(*Interp) (starlark.Value, error) { return v, nil }, doc)
}

type alias struct {
	Member
	name string
}

func (a alias) memberName() string { return a.name }

func (a alias) describe() Entry {
	e := a.Member.describe()
	e.Name = a.name
	return e
}

// Alias declares a member under another name.
func Alias(name string, m Member) Member { return alias{m, name} }

// A Loader runs the modules that are not written in Go.
type Loader interface {
	// Exec runs the Source of a built-in module.
	Exec(module *Namespace, source string) error
	// Find returns the script's own module of that dotted name, or nil. It
	// registers the module with AddModule before it runs it.
	Find(name string) (*Namespace, error)
}

type modules struct {
	declared map[string][]*Module // an entry for each package too
	loaded   map[string]*Namespace
	loader   Loader
}

func (ms *modules) init(declared []*Module, loader Loader) {
	ms.declared, ms.loaded, ms.loader = map[string][]*Module{}, map[string]*Namespace{}, loader
	for _, m := range declared {
		ms.declared[m.Name] = append(ms.declared[m.Name], m)
		for name := parentOf(m.Name); name != "" && ms.declared[name] == nil; name = parentOf(name) {
			ms.declared[name] = []*Module{}
		}
	}
}

func parentOf(name string) string { return name[:max(strings.LastIndexByte(name, '.'), 0)] }

// Import returns the module of a dotted name: a built-in one, or else the script's own.
func (in *Interp) Import(name string) (*Namespace, error) {
	ms := &in.modules
	if n := ms.loaded[name]; n != nil {
		return n, nil
	}
	if declarations := ms.declared[name]; declarations != nil {
		return in.instantiate(name, declarations)
	}
	if ms.loader != nil {
		if n, err := ms.loader.Find(name); n != nil || err != nil {
			return n, err
		}
	}
	return nil, &noModule{name, slices.Sorted(maps.Keys(ms.declared))}
}

type noModule struct {
	name  string
	known []string
}

func (e *noModule) message() string { return "No module named '" + e.name + "'" }
func (e *noModule) Hint() string    { return DidYouMean(e.name, e.known) }
func (e *noModule) Error() string   { return e.message() + e.Hint() }
func (e *noModule) Unwrap() error   { return ModuleNotFoundError.With(starlark.String(e.message())) }

func (in *Interp) instantiate(name string, declarations []*Module) (*Namespace, error) {
	n := in.AddModule(name)
	n.members = map[string]Member{}
	for _, m := range declarations {
		for _, member := range m.Members {
			n.members[member.memberName()] = member
		}
	}
	for _, m := range declarations {
		if m.Source == "" {
			continue
		}
		if err := in.modules.loader.Exec(n, m.Source); err != nil {
			in.RemoveModule(name)
			return nil, err
		}
	}
	return n, nil
}

// IsBuiltinModule reports whether a Module declares the dotted name, or one below it.
func (in *Interp) IsBuiltinModule(name string) bool { return in.modules.declared[name] != nil }

// Imported returns the module of that name if it has been imported, or nil.
func (in *Interp) Imported(name string) *Namespace { return in.modules.loaded[name] }

// AddModule registers a new, empty module.
func (in *Interp) AddModule(name string) *Namespace {
	n := &Namespace{in: in, name: name, Globals: starlark.StringDict{"__name__": starlark.String(name)}}
	in.modules.loaded[name] = n
	return n
}

// RemoveModule forgets a module that failed to load.
func (in *Interp) RemoveModule(name string) { delete(in.modules.loaded, name) }

// A Namespace is a module as a script sees it.
type Namespace struct {
	truthy
	// Globals holds the variables, and the declared members that have been made.
	Globals starlark.StringDict

	in      *Interp
	name    string
	members map[string]Member
}

// Name returns the module's dotted name.
func (n *Namespace) Name() string { return n.name }

// Type implements starlark.Value.
func (n *Namespace) Type() string { return "module" }

// Hash implements starlark.Value.
func (n *Namespace) Hash() (uint32, error) { return starlark.String(n.name).Hash() }

func (n *Namespace) String() string { return "<module '" + n.name + "'>" }

// Member returns a variable or declared member, or nil.
func (n *Namespace) Member(name string) (starlark.Value, error) {
	if v := n.Globals[name]; v != nil {
		return v, nil
	}
	member := n.members[name]
	if member == nil {
		return nil, nil
	}
	v, err := member.value(n.in)
	if err != nil {
		return nil, err
	}
	if c, ok := v.(*Class); ok && c.module == "" {
		c.module = n.name
	}
	n.Globals[name] = v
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
		n.Globals[name] = sub
		return sub, nil
	}
	if fallback, _ := n.Member("__getattr__"); fallback != nil {
		return n.in.Call(fallback, starlark.String(name))
	}
	return nil, &noAttribute{n, "module '" + n.name + "'", name}
}

// AttrNames implements starlark.HasAttrs.
func (n *Namespace) AttrNames() []string {
	names := slices.AppendSeq(slices.Collect(maps.Keys(n.members)), maps.Keys(n.Globals))
	for full := range n.in.modules.declared {
		if parentOf(full) == n.name {
			names = append(names, full[len(n.name)+1:])
		}
	}
	names = slices.DeleteFunc(names, func(name string) bool { return strings.HasPrefix(name, hookPrefix) })
	slices.Sort(names)
	return slices.Compact(names)
}

// PublicNames returns what `from module import *` binds: __all__, or else the
// names without a leading underscore.
func (n *Namespace) PublicNames() (names []string, err error) {
	if all := n.Globals["__all__"]; all != nil {
		items, err := n.in.Collect(all)
		for _, item := range items {
			names = append(names, Str(item))
		}
		return names, err
	}
	builtins, err := n.in.Import("builtins")
	if err != nil {
		return nil, err
	}
	// A module's globals also hold the builtins that it uses.
	isBuiltin := func(name string) bool {
		v := n.Globals[name]
		return v != nil && slices.ContainsFunc([]starlark.Value{builtins.Globals[name], starlark.Universe[name]},
			func(builtin starlark.Value) bool { return builtin != nil && Identical(v, builtin) })
	}
	return slices.DeleteFunc(n.AttrNames(), func(name string) bool { return strings.HasPrefix(name, "_") || isBuiltin(name) }), nil
}

// SetField implements starlark.HasSetField.
func (n *Namespace) SetField(name string, v starlark.Value) error {
	n.Globals[name] = v
	return nil
}
