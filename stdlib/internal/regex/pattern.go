package regex

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/dlclark/regexp2/v2"
	"go.starlark.net/starlark"

	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/seq"
	"nsstar/stdlib/show"
)

// A mode says where a match must lie.
type mode int

const (
	anywhere mode = iota
	atStart
	whole
	advancing // it must not be empty at the start, as the match before it was
	modes
)

// maxBacktracking bounds the engine's stack, in words.
const maxBacktracking = 1 << 26

// A pattern is the native part of re.Pattern.
type pattern struct {
	in     *object.Interp
	self   *object.Object
	source starlark.Value
	flags  int
	parsed *translator
	// engines are compiled when first needed, for each mode, for text in ASCII and beyond.
	engines [modes][2]*regexp2.Regexp
}

// runeOfByte puts the bytes beyond ASCII among the private characters, which are no letters and have no case.
func runeOfByte(b byte) rune {
	if b < utf8.RuneSelf {
		return rune(b)
	}
	return 0xe000 + rune(b)
}

func groupNamed(names []string, name string) int {
	if name == "" {
		return -1
	}
	return slices.Index(names, name)
}

func (p *pattern) translate(wide bool) *translator {
	t := &translator{flags: p.flags, wide: wide}
	if data, ok := p.source.(starlark.Bytes); ok {
		t.binary = true
		for _, b := range []byte(data) {
			t.source = append(t.source, rune(b))
		}
	} else {
		t.source = []rune(p.source.(starlark.String))
	}
	p.check(t.run())
	return t
}

func (p *pattern) check(err error) {
	if err != nil {
		p.in.Abort(p.in.RaiseNew(patternError(), "%v", err))
	}
}

func (p *pattern) engine(m mode, wide bool) *regexp2.Regexp {
	slot := &p.engines[m][0]
	if wide {
		slot = &p.engines[m][1]
	}
	if *slot == nil {
		frame := [modes][2]string{atStart: {`\G`, ""}, whole: {`\G`, `\z`}, advancing: {"", `(?!\G)`}}[m]
		var err error
		*slot, err = regexp2.Compile(frame[0]+p.translate(wide).out.String()+frame[1], regexp2.OptionMaxBacktrackingStackSize(maxBacktracking))
		p.check(err)
	}
	return *slot
}

// A subject is a text to search.
type subject struct {
	value  starlark.Value
	text   string
	runes  []rune
	binary bool
	wide   bool
}

// subject keeps the latest text, for a scanner that matches at one position after another.
func (p *pattern) subject(v starlark.Value) *subject {
	text, binary := py.AsData(v)
	if !binary {
		text = py.As(p.in, object.String, v)
	}
	if binary != p.parsed.binary {
		p.in.Abort(raise.TypeError.Errorf("cannot use a %s pattern on a %s object", object.TypeName(p.source), object.TypeName(v)))
	}
	latest := &object.State[state](p.in).subject
	if s := *latest; s != nil && !binary && !s.binary && s.text == text {
		return s
	}
	s := &subject{value: v, text: text, binary: binary, wide: !seq.IsASCII(text)}
	if *latest = s; s.wide && !binary {
		s.runes = []rune(text)
		return s
	}
	s.runes = make([]rune, len(text))
	for i := range s.runes {
		s.runes[i] = runeOfByte(text[i])
	}
	return s
}

func (s *subject) part(from, to int) string {
	if s.wide && !s.binary {
		return string(s.runes[from:to])
	}
	return s.text[from:to]
}

func (s *subject) wrap(text string) starlark.Value {
	if s.binary {
		return starlark.Bytes(text)
	}
	return seq.Value(text)
}

// A scanner finds one match after another.
type scanner struct {
	pattern      *pattern
	subject      *subject
	start, limit int // pos and endpos
	at           int
	mode         mode
}

func (p *pattern) scan(v starlark.Value, start, limit int, m mode) *scanner {
	s := p.subject(v)
	start, limit = min(max(start, 0), len(s.runes)), min(max(limit, 0), len(s.runes))
	return &scanner{p, s, start, limit, start, m}
}

// next returns the next match, or nil.
func (s *scanner) next() (found *match) {
	if s.at > s.limit {
		return nil
	}
	err := s.pattern.engine(s.mode, s.subject.wide).FindRunesMatches(s.subject.runes[:s.limit], s.at, func(view regexp2.MatchView) bool {
		found = &match{scanner: s}
		found.spans = found.room[:0]
		for group := range s.pattern.parsed.names {
			span := [2]int{-1, -1}
			if from, length, ok := view.GroupRange(group); ok {
				span = [2]int{from, from + length}
			}
			found.spans = append(found.spans, span)
		}
		return false
	})
	if err != nil {
		s.pattern.in.Abort(raise.Limitf("the pattern %s needs too much backtracking: %v", show.Brief(s.pattern.source), err))
	}
	if found != nil {
		if s.at, s.mode = found.spans[0][1], anywhere; s.at == found.spans[0][0] {
			s.mode = advancing
		}
	}
	return found
}

// each visits up to most matches, or all if most is 0, each with the text before it. It returns the text after them.
func (s *scanner) each(most int, visit func(before string, m *match)) string {
	end := s.start
	for n := 0; most == 0 || n < most; n++ {
		m := s.next()
		if m == nil {
			break
		}
		visit(s.subject.part(end, m.spans[0][0]), m)
		end = m.spans[0][1]
	}
	return s.subject.part(min(end, s.limit), s.limit)
}

func (s *scanner) findAll() starlark.Value {
	var rows []starlark.Value
	empty := s.subject.wrap("")
	for m := s.next(); m != nil; m = s.next() {
		if len(m.spans) > 2 {
			rows = append(rows, m.groups(empty))
		} else {
			rows = append(rows, m.group(len(m.spans)-1, empty))
		}
	}
	return starlark.NewList(rows)
}

func (s *scanner) split(most int) starlark.Value {
	var parts []starlark.Value
	rest := s.each(most, func(before string, m *match) {
		parts = append(append(parts, s.subject.wrap(before)), m.groups(starlark.None)...)
	})
	return starlark.NewList(append(parts, s.subject.wrap(rest)))
}

// substitute is subn.
func (s *scanner) substitute(replacement starlark.Value, most int) (result starlark.Value, count int) {
	in := s.pattern.in
	expand := func(m *match) string {
		if v := py.Call(in, replacement, m.value()); v != starlark.None {
			return s.pattern.operand(v)
		}
		return ""
	}
	if !object.IsCallable(replacement) {
		expand = s.pattern.template(replacement)
	}
	var out strings.Builder
	rest := s.each(most, func(before string, m *match) {
		out.WriteString(before)
		out.WriteString(expand(m))
		py.Check(in, in.Reserve(out.Len(), 1))
		count++
	})
	out.WriteString(rest)
	return s.subject.wrap(out.String()), count
}

// operand reads text of the pattern's own type.
func (p *pattern) operand(v starlark.Value) string {
	if p.parsed.binary {
		return py.As(p.in, py.Data, v)
	}
	return py.As(p.in, object.String, v)
}
