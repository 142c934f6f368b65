package robustness

import (
	"io/fs"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"go.starlark.net/starlark"

	"nsstar/stdlib/outline"
	"nsstar/stdlib/show"
)

// TestEveryClassTakesWrongValues makes a valid instance of each class, and tries
// each of its attributes and methods on a new one.
func TestEveryClassTakesWrongValues(t *testing.T) {
	s := newSurvey(t)
	reached := map[string]bool{}
	for _, m := range s.members {
		if p := s.prober(t, m.module+"."+m.Name); m.Kind == outline.ClassEntry && m.Callable && !p.sockets {
			s.examine(p, reached, func() starlark.Value { return p.construct(m) })
		}
	}
	var specimens []starlark.Value
	p := s.prober(t, "specimens")
	s.run(p, func() error { specimens = p.specimens.Keys(); return nil })
	for _, key := range specimens {
		p := s.prober(t, show.Str(key))
		s.examine(p, reached, func() starlark.Value {
			maker, _, _ := p.specimens.Get(key)
			v := p.do(p.subject, func() (starlark.Value, error) { return p.in.Call(maker, p.env) })
			if v == nil && p.in.Poll() == nil {
				t.Errorf("the specimen %s: %v", p.subject, p.err)
			}
			return v
		})
	}
	for _, class := range s.classes(t) {
		if !reached[class] {
			t.Errorf("no instance of %s was made: add one to specimens.star", class)
		}
	}
}

// examine tries every attribute of what instance makes, and notes its classes.
// After one that runs into a limit, a new run goes on with the next.
func (s *survey) examine(p *prober, reached map[string]bool, instance func() starlark.Value) {
	var names []string
	s.run(p, func() error {
		err := p.reset()
		p.clock.Stop() // What is reached must not depend on the machine's speed.
		if v := instance(); v != nil {
			names = attributes(v)
			for _, class := range p.in.TypeOf(v).MRO() {
				reached[class.Name()] = true
			}
		}
		return err
	})
	for len(names) > 0 {
		left := len(names)
		s.run(p, func() (err error) {
			for len(names) > 0 && err == nil {
				name := names[0]
				names = names[1:]
				err = p.tryOften(instance, name)
			}
			return err
		})
		if len(names) == left {
			return // The run failed before it began, and has said why.
		}
	}
}

func (p *prober) tryOften(instance func() starlark.Value, name string) error {
	for try, again := 0, true; try < *tries && again; try++ {
		if err := p.reset(); err != nil {
			return err
		}
		if v := instance(); v != nil {
			p.connect(v)
			again = p.misuse(v, name)
			p.work(v)
		}
	}
	return nil
}

// construct calls a class with likely values for the parameters that it needs. It returns nil if they do not do.
func (p *prober) construct(m member) starlark.Value {
	class, err := p.lookUp(m.module, m.Name)
	if err != nil {
		p.t.Error(err)
		return nil
	}
	params := slices.DeleteFunc(slices.Clone(m.Params), func(param outline.Parameter) bool {
		return param.Default != "" || strings.HasPrefix(param.Name, "*")
	})
	values := make([]starlark.Value, len(params))
	for i, param := range params {
		if values[i] = p.likely(param); values[i] == nil {
			values[i] = starlark.MakeInt(2)
		}
	}
	return p.callWith(m.Name, class, params, values)
}

// classes lists those that a module declares with attributes or a constructor,
// and those whose tables only the source shows, such as the class of what a method returns.
func (s *survey) classes(t *testing.T) []string {
	names := map[string]bool{}
	for _, m := range s.members {
		if m.Kind == outline.ClassEntry && (m.Callable || len(m.Members) > 0) && !onlyForIsinstance(m) && m.Name[0] != '_' {
			names[m.Name] = true
		}
	}
	table := regexp.MustCompile(`object\.Table\[[\w.]+\]\{\s*Name:\s*"(\w+)"`)
	for _, root := range []fs.FS{os.DirFS("../../bindings"), os.DirFS("../../stdlib")} {
		err := fs.WalkDir(root, ".", func(path string, _ fs.DirEntry, err error) error {
			if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
				return err
			}
			source, err := fs.ReadFile(root, path)
			for _, match := range table.FindAllSubmatch(source, -1) {
				names[string(match[1])] = true
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	return slices.Sorted(maps.Keys(names))
}

// onlyForIsinstance reports whether a class, such as numpy.integer, has no instances of its own.
func onlyForIsinstance(m member) bool {
	return !m.Callable && len(m.Members) == 1 && m.Members[0].Name == "__instancecheck__"
}
