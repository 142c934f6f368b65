// Package study is what a script uses to take part in a sweep: nsstar.param
// and nsstar.record.
package study

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"go.starlark.net/starlark"

	"nsstar/internal/suggest"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
)

// A Param is a parameter that a script has read.
type Param struct {
	Name string
	Kind Kind
}

// A Record is a result that a script has reported.
type Record struct {
	Name  string `json:"name"`
	Value string `json:"value"` // as Python writes the number; empty for None
}

// A Study is the parameters and results of one run.
type Study struct {
	// Given holds the command line's values, by name.
	Given map[string]string
	// Probe ends the run with [ErrProbed] as soon as all of Given have been read.
	Probe bool

	Read    []Param
	Records []Record

	kinds    map[string]Kind // of Read
	recorded map[string]bool
}

// ErrProbed ends a run that was only to show which parameters it reads.
var ErrProbed = errors.New("every parameter has been read")

// Of returns the run's study.
func Of(in *object.Interp) *Study { return object.State[Study](in) }

// Unread returns an error if a parameter was given and has not been read.
func (s *Study) Unread() error {
	for _, name := range slices.Sorted(maps.Keys(s.Given)) {
		if s.kinds[name] == "" {
			return Unread(name, s.Read)
		}
	}
	return nil
}

// Unread returns the error for a parameter that is not among those that a script read.
func Unread(name string, read []Param) error {
	var names []string
	for _, p := range read {
		if !slices.Contains(names, p.Name) {
			names = append(names, p.Name)
		}
	}
	hint := suggest.DidYouMean(name, names)
	switch {
	case names == nil:
		hint = fmt.Sprintf("; it would with param(%q, DEFAULT), from the module nsstar", name)
	case hint == "":
		hint = "; it reads " + strings.Join(names, ", ")
	}
	return fmt.Errorf("-p %s: the script never reads this parameter%s", name, hint)
}

// Modules returns this package's part of the module nsstar.
func Modules() []*object.Module {
	name := object.Arg("name", object.String.Where("a name on one line, without =, other than seed, status and run", usable))
	return []*object.Module{{Name: "nsstar", Members: []object.Member{
		object.Func("param", object.Rows{name, object.Arg("default", object.Any)}, param,
			"Returns the value that -p gives a parameter, as the type of its default (float, int, bool or str), or else the default."),
		object.Func("record", object.Rows{name, object.Arg("value", object.Any)}, record,
			"Reports a number as a result of the run, for the tables of nsstar sweep. None stands for no value."),
	}}}
}

// usable reports whether a name can follow -p and head a column of its own.
func usable(name string) bool {
	switch name {
	case "", "seed", "status", "run":
		return false
	}
	return name == strings.TrimSpace(name) && !strings.ContainsFunc(name, func(r rune) bool {
		return r == '=' || r == unicode.ReplacementChar || unicode.IsControl(r)
	})
}

func param(in *object.Interp, args object.Args) (starlark.Value, error) {
	s, name, fallback := Of(in), args.Text(0), args.At(1)
	kind, ok := kindOf(fallback)
	if !ok {
		return nil, fmt.Errorf("param(): default: %w", object.WrongType(fallback, "a float, an int, a bool, a string or None"))
	}
	if err := s.declare(name, kind); err != nil {
		return nil, err
	}
	text, given := s.Given[name]
	if !given {
		return fallback, nil
	}
	value, err := kind.parse(text)
	switch {
	case err != nil:
		return nil, raise.Fatal(fmt.Errorf("-p %s: %w", name, err))
	case s.Probe && s.Unread() == nil:
		return nil, raise.Fatal(ErrProbed)
	}
	return value, nil
}

func (s *Study) declare(name string, kind Kind) error {
	switch earlier := s.kinds[name]; {
	case earlier == kind:
		return nil
	case earlier != "":
		return raise.TypeError.Errorf("param(): %s has a default of type %s here, and of type %s earlier", name, kind, earlier)
	case s.recorded[name]:
		return raise.ValueError.Errorf("param(): %s is the name of a result already", name)
	}
	if s.kinds == nil {
		s.kinds = map[string]Kind{}
	}
	s.kinds[name], s.Read = kind, append(s.Read, Param{name, kind})
	return nil
}

func record(in *object.Interp, args object.Args) (starlark.Value, error) {
	s, name := Of(in), args.Text(0)
	text, err := spellResult(args.At(1))
	switch {
	case err != nil:
		return nil, fmt.Errorf("record(): %s: %w", name, err)
	case s.recorded[name]:
		return nil, raise.ValueError.Errorf("record(): %s has been recorded already: a run has one value for each name, such as a mean", name)
	case s.kinds[name] != "":
		return nil, raise.ValueError.Errorf("record(): %s is the name of a parameter, which the tables hold anyway", name)
	}
	if s.recorded == nil {
		s.recorded = map[string]bool{}
	}
	s.recorded[name], s.Records = true, append(s.Records, Record{name, text})
	return nil, nil
}

func spellResult(v starlark.Value) (string, error) {
	if v == starlark.None {
		return "", nil
	}
	n, err := object.Num.From(object.Site{}, v)
	if exact, ok := object.Bare(v).(starlark.Int); ok {
		return exact.String(), err
	}
	return n.String(), err
}
