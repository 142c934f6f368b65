package object

import (
	"cmp"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"nsstar/internal/suggest"
	"nsstar/stdlib/outline"
	"nsstar/stdlib/raise"
)

// A Module declares a built-in module. The packages above a dotted name exist
// without being declared. Several declarations of one name add up.
type Module struct {
	Name, Doc string
	Members   []Member
	// Later gives more members when the module is used, which spares other runs the making of them.
	Later func() []Member
	// Source is Starlark text that runs when the module is first imported. It
	// sees Members as predeclared names, and its globals are members too.
	Source string
	// Python holds the module's text in place of Source: a/b.py for the module a.b.
	// It runs as [Loader.Define] says.
	Python fs.FS
	// Sealed, if set, is why a script cannot give the module a new name.
	Sealed string
}

// AllMembers returns Members, and those of Later.
func (m *Module) AllMembers() []Member {
	if m.Later == nil {
		return m.Members
	}
	return slices.Concat(m.Members, m.Later())
}

// A Member is a *Function, a Definition, or the result of Const, Lazy, Deferred or Alias.
// Its value is made when a script first uses it.
type Member interface {
	memberName() string
	value(in *Interp) (starlark.Value, error)
	describe() outline.Entry
}

type lazy struct {
	name, doc string
	make      func(in *Interp) (starlark.Value, error)
}

func (l lazy) memberName() string                       { return l.name }
func (l lazy) value(in *Interp) (starlark.Value, error) { return l.make(in) }
func (l lazy) describe() outline.Entry {
	return outline.Entry{Kind: outline.ValueEntry, Name: l.name, Doc: l.doc}
}

// Lazy declares a member whose value is made once in each run.
func Lazy(name string, value func(in *Interp) (starlark.Value, error), doc string) Member {
	return lazy{name, doc, value}
}

type deferred struct {
	name    string
	declare func() Member
}

func (d deferred) memberName() string                       { return d.name }
func (d deferred) value(in *Interp) (starlark.Value, error) { return d.declare().value(in) }
func (d deferred) describe() outline.Entry                  { return alias{d.declare(), d.name}.describe() }

// Deferred stands for the member of that name, such as a large table, which a run need not build unless it uses it.
func Deferred[M Member](name string, declare func() M) Member {
	return deferred{name, func() Member { return declare() }}
}

// Const declares a member with an immutable value.
func Const(name string, v starlark.Value, doc string) Member {
	return Lazy(name, func(*Interp) (starlark.Value, error) { return v, nil }, doc)
}

type scripted struct {
	*Function
	source  string
	helpers []Member
}

// Scripted declares a function that is written in Python, so that yield_ can
// suspend it. f describes it, and source defines it and may use the helpers.
func Scripted(f *Function, source string, helpers ...Member) Member {
	return scripted{f, source, helpers}
}

func (s scripted) value(in *Interp) (starlark.Value, error) {
	module := in.NewNamespace("builtins")
	module.declare(s.helpers)
	err := in.modules.loader.Define(module, s.source)
	return module.Variable(s.name), err
}

type alias struct {
	Member
	name string
}

func (a alias) memberName() string { return a.name }

func (a alias) describe() outline.Entry {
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
	// Define runs Python text as a module. A yield in it is yield_, and its
	// functions are left out of reports.
	Define(module *Namespace, source string) error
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

// MustWait reports whether only the script may import a module. It is sealed, and has
// Source yet to run that takes names from other modules, which the script may replace first.
func (in *Interp) MustWait(name string) bool {
	declared := in.modules.declared[name]
	return in.modules.loaded[name] == nil && len(declared) == 1 && declared[0].Sealed != "" && declared[0].Source != ""
}

// Preview is [Interp.Import] for a check before the script runs. Of a module that must wait, it gives a copy.
func (in *Interp) Preview(name string) (*Namespace, error) {
	if !in.MustWait(name) {
		return in.Import(name)
	}
	declared := in.modules.declared[name]
	n := in.NewNamespace(name)
	n.declare(declared[0].AllMembers())
	return n, declared[0].run(in.modules.loader, n)
}

type noModule struct {
	name  string
	known []string
}

func (e *noModule) message() string { return "No module named '" + e.name + "'" }
func (e *noModule) Hint() string    { return suggest.DidYouMean(e.name, e.known) }
func (e *noModule) Error() string   { return e.message() + e.Hint() }
func (e *noModule) Unwrap() error {
	return raise.ModuleNotFoundError.With(starlark.String(e.message()))
}

func (in *Interp) instantiate(name string, declarations []*Module) (*Namespace, error) {
	n := in.AddModule(name)
	for _, m := range declarations {
		n.declare(m.AllMembers())
		n.sealed = cmp.Or(n.sealed, m.Sealed)
	}
	for _, m := range declarations {
		if err := m.run(in.modules.loader, n); err != nil {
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
	n := in.NewNamespace(name)
	in.modules.loaded[name] = n
	return n
}

// RemoveModule forgets a module that failed to load.
func (in *Interp) RemoveModule(name string) { delete(in.modules.loaded, name) }
