package object

import (
	"fmt"
	"strings"

	"go.starlark.net/starlark"

	"nsstar/internal/suggest"
	"nsstar/kernel"
	"nsstar/stdlib/raise"
)

// Args are the arguments of one call, numbered in the order of the parameters
// (Rest and Keywords have no number). Reading one passes it through its
// parameter's converter, and aborts the call if that refuses it.
type Args struct {
	In       *Interp
	Rest     starlark.Tuple   // what a Rest parameter took
	Keywords []starlark.Tuple // what a Keywords parameter took: (name, value) pairs

	self   *Object
	sig    *signature
	values starlark.Tuple // may be short; nil where an argument was left out
}

// Get returns argument i, whose parameter has a Converter[V]. It returns the
// zero V for an argument that was left out and has no default.
func Get[V any](a Args, i int) (x V) {
	p, v := a.sig.params[i], a.raw(i)
	if v == nil {
		return x
	}
	x, err := p.converter.(Converter[V]).From(Site{a.In, a.self, p.name}, v)
	if err != nil {
		kernel.Abort(a.sig.badArgument(p, err))
	}
	return x
}

// At returns argument i as the script gave it, or its default.
func (a *Args) At(i int) starlark.Value {
	p, v := a.sig.params[i], a.raw(i)
	if v != nil && p.check != nil {
		if err := p.check(Site{a.In, a.self, p.name}, v); err != nil {
			kernel.Abort(a.sig.badArgument(p, err))
		}
	}
	return v
}

// Has reports whether the caller gave argument i.
func (a *Args) Has(i int) bool { return i < len(a.values) && a.values[i] != nil }

// Index returns the number of the parameter of that name, which must exist.
func (a *Args) Index(name string) int { return a.sig.index(name) }

// Float is Get[float64].
func (a *Args) Float(i int) float64 { return Get[float64](*a, i) }

// Int is Get[int].
func (a *Args) Int(i int) int { return Get[int](*a, i) }

// Bool is Get[bool].
func (a *Args) Bool(i int) bool { return Get[bool](*a, i) }

// Text is Get[string].
func (a *Args) Text(i int) string { return Get[string](*a, i) }

func (a *Args) raw(i int) starlark.Value {
	if a.Has(i) {
		return a.values[i]
	}
	return a.sig.params[i].fallback
}

// A signature matches arguments with parameters.
type signature struct {
	name           string
	params         []*Row
	positional     int // how many of params can be given by position
	enough         int // with this many arguments by position, none is missing
	rest, keywords bool
}

func newSignature(name string, rows Rows) *signature {
	s := &signature{name: name}
	for i := range rows {
		switch r := &rows[i]; r.role {
		case restPositional:
			s.rest = true
		case restKeywords:
			s.keywords = true
		case required, optional:
			if !s.rest && !r.keywordOnly && s.positional == len(s.params) {
				s.positional++
			}
			s.params = append(s.params, r)
			if r.role == required {
				s.enough = len(s.params)
			}
		}
	}
	return s
}

func (s *signature) index(name string) int {
	for i, p := range s.params {
		if p.name == name {
			return i
		}
	}
	return -1
}

// bind fills in a.
func (s *signature) bind(a *Args, args starlark.Tuple, kwargs []starlark.Tuple) error {
	a.sig, a.values = s, args
	if len(args) > s.positional {
		if !s.rest {
			return s.tooMany(len(args))
		}
		a.values, a.Rest = args[:s.positional], args[s.positional:]
	}
	if len(kwargs) > 0 {
		if err := s.bindKeywords(a, kwargs); err != nil {
			return err
		}
	} else if len(a.values) >= s.enough {
		return nil
	}
	var missing []string
	for i, p := range s.params {
		if p.role == required && !a.Has(i) {
			missing = append(missing, p.name)
		}
	}
	if missing != nil {
		return raise.TypeError.Errorf("%s() is missing %s: %s", s.name, count(len(missing), "argument"), strings.Join(missing, ", "))
	}
	return nil
}

func (s *signature) bindKeywords(a *Args, kwargs []starlark.Tuple) error {
	values := a.In.Arguments(len(s.params))
	copy(values, a.values)
	a.values = values
	for _, pair := range kwargs {
		name := string(pair[0].(starlark.String))
		switch i := s.index(name); {
		case i >= 0 && values[i] != nil:
			return raise.TypeError.Errorf("%s() got multiple values for argument '%s'", s.name, name)
		case i >= 0:
			values[i] = pair[1]
		case s.keywords:
			a.Keywords = append(a.Keywords, pair)
		default:
			names := make([]string, len(s.params))
			for i, p := range s.params {
				names[i] = p.name
			}
			hint := suggest.DidYouMean(name, names)
			if hint == "" && len(names) > 0 {
				hint = " (it takes " + strings.Join(names, ", ") + ")"
			}
			return raise.TypeError.Errorf("%s() got an unexpected keyword argument '%s'%s", s.name, name, hint)
		}
	}
	return nil
}

func (s *signature) tooMany(given int) error {
	most := ""
	if s.enough < s.positional {
		most = "at most "
	}
	return raise.TypeError.Errorf("%s() takes %s%s, and got %d", s.name, most, count(s.positional, "positional argument"), given)
}

func (s *signature) badArgument(p *Row, err error) error {
	return fmt.Errorf("%s(): %s: %w", s.name, p.name, err)
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
