package regex

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"go.starlark.net/starlark"

	"nsstar/stdlib/hashed"
	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/show"
)

// A match is the native part of re.Match.
type match struct {
	*scanner
	spans [][2]int // of each group, in characters; −1 for one that took no part
	room  [3][2]int
}

// value returns the match as a script sees it, or None for nil.
func (m *match) value() starlark.Value {
	if m == nil {
		return starlark.None
	}
	s := object.State[state](m.pattern.in)
	if s.match == nil {
		s.match = m.pattern.in.Class(matchTable())
	}
	return object.Wrap(s.match, m)
}

func (m *match) group(i int, absent starlark.Value) starlark.Value {
	if m.spans[i][0] < 0 {
		return absent
	}
	return m.subject.wrap(m.subject.part(m.spans[i][0], m.spans[i][1]))
}

func (m *match) groups(absent starlark.Value) starlark.Tuple {
	all := make(starlark.Tuple, len(m.spans)-1)
	for i := range all {
		all[i] = m.group(i+1, absent)
	}
	return all
}

// number returns the number of a group that is given by that or by its name.
func (p *pattern) number(group starlark.Value) int {
	i, err := object.Int.From(object.Site{In: p.in}, group)
	if name, ok := group.(starlark.String); ok {
		i, err = groupNamed(p.parsed.names, string(name)), nil
	}
	if err != nil || i < 0 || i >= len(p.parsed.names) {
		p.in.Abort(raise.IndexError.Errorf("no such group"))
	}
	return i
}

// byName returns a dict with an entry for each group that has a name.
func (p *pattern) byName(entry func(group int) starlark.Value) starlark.Value {
	d := new(hashed.Dict)
	for i, name := range p.parsed.names {
		if name != "" {
			py.Check(p.in, d.SetKey(starlark.String(name), entry(i)))
		}
	}
	return d
}

// last returns the group that closed last, or 0.
func (m *match) last() (last int) {
	for _, i := range m.pattern.parsed.closed {
		if end := m.spans[i][1]; end >= 0 && (last == 0 || end >= m.spans[last][1]) {
			last = i
		}
	}
	return last
}

// templateEscape finds an escape in a replacement: an octal one, a group's number or name, or any other. It never changes.
var templateEscape = regexp.MustCompile(`(?s)\\(?:(0[0-7]{0,2}|[0-3][0-7]{2})|(\d\d?)|g<([^>]*)>|(.?))`)

// template returns the function that fills in a replacement such as r"\2 \1".
func (p *pattern) template(v starlark.Value) func(*match) string {
	text, end := p.operand(v), 0
	literals, groups := []string{""}, []int{} // a group stands between each two literals
	for _, at := range templateEscape.FindAllStringSubmatchIndex(text, -1) {
		last, escape := &literals[len(literals)-1], text[at[0]+1:at[1]]
		*last, end = *last+text[end:at[0]], at[1]
		if at[4] >= 0 || at[6] >= 0 {
			literals, groups = append(literals, ""), append(groups, p.referredTo(strings.TrimSuffix(strings.TrimPrefix(escape, "g<"), ">")))
		} else {
			*last += p.unescape(escape, at[2] >= 0)
		}
	}
	literals[len(literals)-1] += text[end:]
	return func(m *match) string {
		filled := literals[0]
		for i, group := range groups {
			if span := m.spans[group]; span[0] >= 0 {
				filled += m.subject.part(span[0], span[1])
			}
			filled += literals[i+1]
		}
		return filled
	}
}

func (p *pattern) referredTo(group string) int {
	i, err := strconv.Atoi(group)
	if err != nil {
		return p.number(starlark.String(group))
	}
	if i < 0 || i >= len(p.parsed.names) {
		p.check(fmt.Errorf("invalid group reference %d", i))
	}
	return i
}

func (p *pattern) unescape(escape string, isOctal bool) string {
	n, _ := strconv.ParseUint(escape, 8, 8) // It counts only if it is octal.
	switch i := strings.Index(`abfnrtv\`, escape); {
	case isOctal && p.parsed.binary:
		return string([]byte{byte(n)})
	case isOctal:
		return string(rune(n))
	case escape == "" || i < 0 && 'a' <= escape[0]|' ' && escape[0]|' ' <= 'z':
		p.check(fmt.Errorf(`bad escape \%s`, escape))
	case i >= 0:
		return "\a\b\f\n\r\t\v\\"[i : i+1]
	}
	return `\` + escape
}

func matchTable() *object.Table[match] {
	method := func(name string, params object.Rows, fn func(m *match, args object.Args) starlark.Value, doc string) object.Row {
		return object.Method(name, params, func(_ *object.Object, m *match, args object.Args) (starlark.Value, error) { return fn(m, args), nil }, doc)
	}
	getter := func(name string, get func(m *match) starlark.Value, doc string) object.Row {
		return object.Getter(name, object.Any, func(_ *object.Object, m *match) starlark.Value { return get(m) }, doc)
	}
	which, absent := object.Rows{py.Any("group").Default(starlark.MakeInt(0))}, object.Rows{py.Maybe("default")}
	text := func(m *match, group starlark.Value) starlark.Value {
		return m.group(m.pattern.number(group), starlark.None)
	}
	span := func(m *match, group starlark.Value) starlark.Tuple {
		ends := m.spans[m.pattern.number(group)]
		return starlark.Tuple{starlark.MakeInt(ends[0]), starlark.MakeInt(ends[1])}
	}
	return &object.Table[match]{Name: "Match", Doc: "What a pattern matched.", Rows: object.Rows{
		method("group", object.Rows{object.Rest("groups", "")}, func(m *match, args object.Args) starlark.Value {
			if len(args.Rest) < 2 {
				return text(m, append(args.Rest[:len(args.Rest):len(args.Rest)], starlark.MakeInt(0))[0])
			}
			texts := make(starlark.Tuple, len(args.Rest))
			for i, group := range args.Rest {
				texts[i] = text(m, group)
			}
			return texts
		}, "The text of a group, by number or name; of the whole match by default."),
		method("__getitem__", py.Params("group"), func(m *match, args object.Args) starlark.Value { return text(m, args.At(0)) }, ""),
		method("groups", absent, func(m *match, args object.Args) starlark.Value { return m.groups(args.At(0)) }, "The text of each group."),
		method("groupdict", absent, func(m *match, args object.Args) starlark.Value {
			return m.pattern.byName(func(i int) starlark.Value { return m.group(i, args.At(0)) })
		}, "The text of each named group."),
		method("span", which, func(m *match, args object.Args) starlark.Value { return span(m, args.At(0)) }, "Where a group starts and ends."),
		method("start", which, func(m *match, args object.Args) starlark.Value { return span(m, args.At(0))[0] }, "Where a group starts."),
		method("end", which, func(m *match, args object.Args) starlark.Value { return span(m, args.At(0))[1] }, "Where a group ends."),
		method("expand", py.Params("template"), func(m *match, args object.Args) starlark.Value {
			return m.subject.wrap(m.pattern.template(args.At(0))(m))
		}, "Fills in a replacement as `sub` does."),
		method("__repr__", nil, func(m *match, _ object.Args) starlark.Value {
			return starlark.String(fmt.Sprintf("<re.Match object; span=(%d, %d), match=%.50s>", m.spans[0][0], m.spans[0][1], show.Repr(m.group(0, nil))))
		}, ""),
		getter("re", func(m *match) starlark.Value { return m.pattern.self }, "The pattern."),
		getter("string", func(m *match) starlark.Value { return m.subject.value }, "The text that was searched."),
		getter("pos", func(m *match) starlark.Value { return starlark.MakeInt(m.start) }, "Where the search started."),
		getter("endpos", func(m *match) starlark.Value { return starlark.MakeInt(m.limit) }, "Where the search had to end."),
		object.Getter("lastindex", object.Optional(object.Int, 0), func(_ *object.Object, m *match) int { return m.last() }, "The group that closed last."),
		object.Getter("lastgroup", object.Optional(object.String, ""), func(_ *object.Object, m *match) string { return m.pattern.parsed.names[m.last()] },
			"That group's name."),
	}}
}
