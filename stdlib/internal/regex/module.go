// Package regex is Python's module re. The engine is regexp2, which backtracks
// as Python's does; this package rewrites patterns for it and walks the matches.
package regex

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/show"
)

// state is what re keeps for one run.
type state struct {
	patterns map[patternKey]*pattern
	subject  *subject
	match    *object.Class
}

type patternKey struct {
	source starlark.Value // a string or bytes
	flags  int
}

func patternError() *object.ExceptionType {
	return &object.ExceptionType{Name: "PatternError", Doc: "A pattern is malformed.", Base: raise.Exception}
}

type flag struct {
	name, short string
	value       int
	doc         string
}

func flags() []flag {
	return []flag{
		{"IGNORECASE", "I", ignoreCase, "Letters match in either case."},
		{"MULTILINE", "M", multiline, "`^` and `$` match at each line's ends."},
		{"DOTALL", "S", dotAll, "`.` matches a line end too."},
		{"UNICODE", "U", unicodeSet, "The default for text."},
		{"VERBOSE", "X", verbose, "Spaces and comments in the pattern are skipped."},
		{"ASCII", "A", asciiOnly, "The classes of digits, spaces and word characters hold only ASCII."},
	}
}

// compile returns the pattern for a string, for bytes, or for a pattern.
func compile(in *object.Interp, source starlark.Value, flags int) *pattern {
	const mostKept = 512
	if p, ok := object.Native[pattern](source); ok {
		if flags != 0 {
			in.Abort(raise.ValueError.Errorf("cannot process flags argument with a compiled pattern"))
		}
		return p
	}
	if _, binary := source.(starlark.Bytes); !binary {
		source = starlark.String(py.As(in, object.String, source))
	}
	s, key := object.State[state](in), patternKey{source, flags}
	if p := s.patterns[key]; p != nil {
		return p
	}
	if flags&^(ignoreCase|multiline|dotAll|unicodeSet|verbose|asciiOnly) != 0 {
		in.Abort(raise.ValueError.Errorf("the flags %d are not supported; use A, I, M, S, U and X", flags))
	}
	p := &pattern{in: in, source: source, flags: flags}
	p.self, p.parsed = object.Wrap(in.Class(patternTable()), p), p.translate(false)
	p.engine(anywhere, false)
	if s.patterns == nil || len(s.patterns) == mostKept {
		s.patterns = map[patternKey]*pattern{}
	}
	s.patterns[key] = p
	return p
}

// An operation is a method of a pattern, and a function that takes the pattern first and flags last.
type operation struct {
	name   string
	params object.Rows
	// window says that the method also takes pos and endpos.
	window bool
	mode   mode
	run    func(s *scanner, arg func(i int) starlark.Value) starlark.Value
	doc    string
}

func operations() []operation {
	type getter = func(i int) starlark.Value
	text, replacing := py.Params("string"), append(py.Params("repl", "string"), py.IntOr("count", 0))
	first := func(s *scanner, _ getter) starlark.Value { return s.next().value() }
	subn := func(s *scanner, arg getter) starlark.Tuple {
		result, n := s.substitute(arg(0), py.As(s.pattern.in, object.Int, arg(2)))
		return starlark.Tuple{result, starlark.MakeInt(n)}
	}
	return []operation{
		{"search", text, true, anywhere, first, "The first match, or None."},
		{"match", text, true, atStart, first, "The match at the start, or None."},
		{"fullmatch", text, true, whole, first, "The match of the whole text, or None."},
		{"findall", text, true, anywhere, func(s *scanner, _ getter) starlark.Value { return s.findAll() }, "The text of each match, or of its groups."},
		{"finditer", text, true, anywhere, func(s *scanner, _ getter) starlark.Value {
			return py.NewIterator(s.pattern.in, "callable_iterator", func() starlark.Value {
				if m := s.next(); m != nil {
					return m.value()
				}
				return nil
			})
		}, "An iterator over the matches."},
		{"split", append(py.Params("string"), py.IntOr("maxsplit", 0)), false, anywhere, func(s *scanner, arg getter) starlark.Value {
			return s.split(py.As(s.pattern.in, object.Int, arg(1)))
		}, "The parts between the matches, with the matches' groups."},
		{"sub", replacing, false, anywhere, func(s *scanner, arg getter) starlark.Value { return subn(s, arg)[0] },
			"Replaces the matches by a template, or by what a function makes of each."},
		{"subn", replacing, false, anywhere, func(s *scanner, arg getter) starlark.Value { return subn(s, arg) },
			"Like `sub`, and also gives the number of replacements."},
	}
}

func (o operation) function() object.Member {
	params := slices.Concat(py.Params("pattern"), o.params, object.Rows{py.IntOr("flags", 0)})
	return object.Func(o.name, params, func(in *object.Interp, args object.Args) (starlark.Value, error) {
		p := compile(in, args.At(0), args.Int(len(params)-1))
		return o.run(p.scan(args.At(args.Index("string")), 0, math.MaxInt, o.mode), func(i int) starlark.Value { return args.At(i + 1) }), nil
	}, o.doc)
}

func (o operation) method() object.Row {
	params := o.params
	if o.window {
		params = slices.Concat(params, object.Rows{py.IntOr("pos", 0), py.Int("endpos").Default(nil)})
	}
	return object.Method(o.name, params, func(_ *object.Object, p *pattern, args object.Args) (starlark.Value, error) {
		start, limit := 0, math.MaxInt
		if o.window {
			if start = args.Int(1); args.Has(2) {
				limit = args.Int(2)
			}
		}
		return o.run(p.scan(args.At(args.Index("string")), start, limit, o.mode), args.At), nil
	}, o.doc)
}

func patternTable() *object.Table[pattern] {
	rows := object.Rows{
		object.Getter("pattern", object.Any, func(_ *object.Object, p *pattern) starlark.Value { return p.source }, "What it was compiled from."),
		object.Getter("flags", object.Int, func(_ *object.Object, p *pattern) int {
			if p.parsed.binary || p.parsed.flags&asciiOnly != 0 {
				return p.parsed.flags
			}
			return p.parsed.flags | unicodeSet
		}, "Its flags."),
		object.Getter("groups", object.Int, func(_ *object.Object, p *pattern) int { return len(p.parsed.names) - 1 }, "The number of groups."),
		object.Getter("groupindex", object.Any, func(_ *object.Object, p *pattern) starlark.Value {
			return p.byName(func(i int) starlark.Value { return starlark.MakeInt(i) })
		}, "The number of each named group."),
		object.Method("__repr__", nil, func(_ *object.Object, p *pattern, _ object.Args) (starlark.Value, error) {
			text, separator := fmt.Sprintf("re.compile(%.200s", show.Repr(p.source)), ", "
			for _, f := range flags() {
				if p.parsed.flags&f.value&^unicodeSet != 0 {
					text, separator = text+separator+"re."+f.name, "|"
				}
			}
			return starlark.String(text + ")"), nil
		}, ""),
	}
	for _, name := range []string{"__copy__", "__deepcopy__"} {
		rows = append(rows, object.Method(name, object.Rows{py.Maybe("memo")},
			func(self *object.Object, _ *pattern, _ object.Args) (starlark.Value, error) { return self, nil }, ""))
	}
	for _, o := range operations() {
		rows = append(rows, o.method())
	}
	return &object.Table[pattern]{Name: "Pattern", Doc: "A compiled regular expression.", Rows: rows}
}

func escape(in *object.Interp, args object.Args) (starlark.Value, error) {
	text, binary := py.AsData(args.At(0))
	if !binary {
		text = py.As(in, object.String, args.At(0))
	}
	var out strings.Builder
	for _, b := range []byte(text) {
		if strings.IndexByte("()[]{}?*+-|^$\\.&~# \t\n\r\v\f", b) >= 0 {
			out.WriteByte('\\')
		}
		out.WriteByte(b)
	}
	return (&subject{binary: binary}).wrap(out.String()), nil
}

// Module returns the module re.
func Module() *object.Module {
	members := []object.Member{
		patternTable(), matchTable(), patternError(), object.Alias("error", patternError()),
		object.Const("NOFLAG", starlark.MakeInt(0), "No flags."),
		object.Func("compile", object.Rows{py.Any("pattern"), py.IntOr("flags", 0)}, func(in *object.Interp, args object.Args) (starlark.Value, error) {
			return compile(in, args.At(0), args.Int(1)).self, nil
		}, "A Pattern, whose methods are this module's functions."),
		object.Func("escape", py.Params("pattern"), escape, "A pattern that matches the text itself."),
	}
	for _, o := range operations() {
		members = append(members, o.function())
	}
	for _, f := range flags() {
		constant := object.Const(f.name, starlark.MakeInt(f.value), f.doc)
		members = append(members, constant, object.Alias(f.short, constant))
	}
	return &object.Module{Name: "re", Doc: "Regular expressions, over strings or bytes.", Members: members}
}
