package format

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"go.starlark.net/starlark"

	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
	"nsstar/stdlib/ops"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/show"
	"nsstar/stdlib/unboxed"
)

// Value is format(v, spec).
func Value(in *object.Interp, v starlark.Value, spec string) (string, error) {
	v = object.Bare(v)
	if _, isText := v.(starlark.String); !isText && !py.IsNumber(v) {
		if text := py.Special(in, v, "__format__", starlark.String(spec)); text != nil {
			return object.String.From(object.Site{In: in}, text)
		}
	}
	if spec == "" {
		return show.Str(v), nil
	}
	parsed, err := ParseSpec(spec)
	if err != nil {
		return "", err
	}
	switch v := py.Number(v).(type) {
	case starlark.String:
		return parsed.Text(string(v))
	case starlark.Int:
		return parsed.Int(v.BigInt())
	case starlark.Float:
		return parsed.Float(float64(v))
	}
	return "", raise.TypeError.Errorf("unsupported format string passed to %s.__format__", object.TypeName(v))
}

// ASCII is ascii(v).
func ASCII(v starlark.Value) string {
	var out strings.Builder
	for _, r := range show.Repr(v) {
		switch {
		case r < utf8.RuneSelf:
			out.WriteRune(r)
		case r <= 0xff:
			fmt.Fprintf(&out, `\x%02x`, r)
		case r <= 0xffff:
			fmt.Fprintf(&out, `\u%04x`, r)
		default:
			fmt.Fprintf(&out, `\U%08x`, r)
		}
	}
	return out.String()
}

// converted applies the conversion s, r or a.
func converted(v starlark.Value, conversion string) (string, error) {
	switch conversion {
	case "s":
		return show.Str(v), nil
	case "r":
		return show.Repr(v), nil
	case "a":
		return ASCII(v), nil
	}
	return "", fmt.Errorf("unknown conversion '!%s' in a format string; want !s, !r or !a", conversion)
}

// Template is text.format(*args). named gives the value of a field that has a name.
func Template(in *object.Interp, text string, args starlark.Tuple, named func(name string) (starlark.Value, error)) (starlark.Value, error) {
	t := template{in: in, args: args, named: named}
	var room [unboxed.ShortString]byte
	out, err := t.expand(room[:0], text, 0)
	return in.Boxer.TextOf(out), err
}

type template struct {
	in       *object.Interp
	args     starlark.Tuple
	named    func(name string) (starlark.Value, error)
	next     int  // the argument of the next {}
	numbered bool // a field such as {0} has been seen
}

func (t *template) expand(out []byte, text string, depth int) (_ []byte, err error) {
	for err == nil {
		i := indexOf(text, "{}")
		if i < 0 {
			return append(out, text...), nil
		}
		out = append(out, text[:i]...)
		brace := text[i]
		if text = text[i+1:]; text != "" && text[0] == brace {
			out, text = append(out, brace), text[1:]
			continue
		}
		end := closingBrace(text)
		if brace == '}' || end < 0 {
			return nil, fmt.Errorf("Single '%c' encountered in format string", brace)
		}
		if depth > 1 {
			return nil, fmt.Errorf("the fields of a format string are nested too deeply")
		}
		var v starlark.Value
		var spec string
		if v, spec, err = t.field(text[:end], depth); err == nil {
			out, err = appendValue(t.in, out, v, spec)
		}
		text = text[end+1:]
	}
	return nil, err
}

func appendValue(in *object.Interp, out []byte, v starlark.Value, spec string) ([]byte, error) {
	parsed, err := Spec{precision: -1}, error(nil)
	if spec != "" {
		parsed, err = ParseSpec(spec)
	}
	if err == nil && parsed.plain() {
		if out, ok := parsed.appendUsual(out, unboxed.Of(v)); ok {
			return out, nil
		}
	}
	text, err := Value(in, v, spec)
	return append(out, text...), err
}

// indexOf is strings.IndexAny, without the set-up that would outweigh so short a search.
func indexOf(text, marks string) int {
	for i := range len(text) {
		for j := range len(marks) {
			if text[i] == marks[j] {
				return i
			}
		}
	}
	return -1
}

func closingBrace(text string) int {
	open := 1
	for i := range len(text) {
		switch text[i] {
		case '{':
			open++
		case '}':
			if open--; open == 0 {
				return i
			}
		}
	}
	return -1
}

// field returns the value and the spec of name[!conversion][:spec].
func (t *template) field(text string, depth int) (v starlark.Value, spec string, err error) {
	v, rest, err := t.lookUp(text)
	if err != nil {
		return nil, "", err
	}
	conversion, spec, _ := strings.Cut(rest, ":")
	if conversion != "" {
		text, err := converted(v, conversion[1:])
		if err != nil {
			return nil, "", err
		}
		v = starlark.String(text)
	}
	if indexOf(spec, "{}") < 0 {
		return v, spec, nil
	}
	expanded, err := t.expand(nil, spec, depth+1)
	return v, string(expanded), err
}

// cutName splits text before the punctuation that ends a name.
func cutName(text string) (name, rest string) {
	if i := indexOf(text, ".[!:"); i >= 0 {
		return text[:i], text[i:]
	}
	return text, ""
}

// lookUp evaluates an argument with its .attributes and [keys].
func (t *template) lookUp(text string) (v starlark.Value, rest string, err error) {
	name, rest := cutName(text)
	v, err = t.argument(name)
	for err == nil && rest != "" && rest[0] != '!' && rest[0] != ':' {
		if rest[0] == '.' {
			name, rest = cutName(rest[1:])
			v, err = t.in.GetAttr(v, name)
			continue
		}
		key, after, closed := strings.Cut(rest[1:], "]")
		if rest[0] != '[' || !closed {
			return nil, "", fmt.Errorf("the field {%s} of a format string is malformed", text)
		}
		var index starlark.Value = starlark.String(key)
		if n, err := strconv.ParseUint(key, 10, 63); err == nil {
			index = starlark.MakeUint64(n)
		}
		rest = after
		v, err = ops.Item(t.in, v, index)
	}
	return v, rest, err
}

func (t *template) argument(name string) (starlark.Value, error) {
	i := t.next
	if name == "" {
		t.next++
	} else if n, err := strconv.ParseUint(name, 10, 31); err == nil {
		i, t.numbered = int(n), true
	} else {
		return t.named(name)
	}
	switch {
	case t.numbered && t.next > 0:
		return nil, fmt.Errorf("a format string cannot mix {} with numbered fields")
	case i >= len(t.args):
		return nil, raise.IndexError.Errorf("Replacement index %d out of range for positional args tuple", i)
	}
	return t.args[i], nil
}
