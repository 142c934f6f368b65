package text

import (
	"encoding/json"
	"math"
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"go.starlark.net/starlark"

	"nsstar/stdlib/hashed"
	"nsstar/stdlib/internal/methods"
	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
	"nsstar/stdlib/ops"
)

// decoder reads JSON as Python does: with NaN and Infinity, ints of any size,
// and keys in their order. encoding/json has none of the three.
type decoder struct {
	in         *object.Interp
	text, rest string
	hook       starlark.Value // applied to each object; may be nil
}

func decode(in *object.Interp, source, hook starlark.Value) starlark.Value {
	if data, ok := source.(starlark.Bytes); ok {
		source = starlark.String(data)
	}
	text := strings.TrimPrefix(py.As(in, object.String, source), methods.ByteOrderMark)
	d := &decoder{in, text, text, hook}
	v := d.value(0)
	if d.skipSpace(); d.rest != "" {
		d.fail("Extra data")
	}
	return v
}

func (d *decoder) fail(message string) {
	position := utf8.RuneCountInString(d.text[:len(d.text)-len(d.rest)])
	class := py.Member(d.in, "json", "JSONDecodeError")
	d.in.Abort(d.in.Raise(py.Call(d.in, class, starlark.String(message), starlark.String(d.text), starlark.MakeInt(position))))
}

func (d *decoder) skipSpace() { d.rest = strings.TrimLeft(d.rest, " \t\r\n") }

// take consumes a token if it comes next.
func (d *decoder) take(token string) (found bool) {
	d.skipSpace()
	d.rest, found = strings.CutPrefix(d.rest, token)
	return found
}

func (d *decoder) value(depth int) starlark.Value {
	switch {
	case depth > maxDepth:
		d.fail("Nested more than " + strconv.Itoa(maxDepth) + " deep")
	case d.take("{"):
		return d.object(depth)
	case d.take("["):
		var items []starlark.Value
		d.sequence("]", func() { items = append(items, d.value(depth+1)) })
		return starlark.NewList(items)
	case strings.HasPrefix(d.rest, `"`):
		return d.quoted()
	case d.take("null"):
		return starlark.None
	case d.take("true"):
		return starlark.True
	case d.take("false"):
		return starlark.False
	case d.take("NaN"):
		return starlark.Float(math.NaN())
	case d.take("Infinity"):
		return starlark.Float(math.Inf(1))
	case d.take("-Infinity"):
		return starlark.Float(math.Inf(-1))
	}
	return d.number()
}

func (d *decoder) sequence(end string, item func()) {
	if d.take(end) {
		return
	}
	for item(); !d.take(end); item() {
		comma := d.rest
		if !d.take(",") {
			d.fail("Expecting ',' delimiter")
		}
		if d.take(end) {
			d.rest = comma
			d.fail("Illegal trailing comma before end of " + map[string]string{"]": "array", "}": "object"}[end])
		}
	}
}

func (d *decoder) object(depth int) starlark.Value {
	entries := new(hashed.Dict)
	d.sequence("}", func() {
		if d.skipSpace(); !strings.HasPrefix(d.rest, `"`) {
			d.fail("Expecting property name enclosed in double quotes")
		}
		key := d.quoted()
		if !d.take(":") {
			d.fail("Expecting ':' delimiter")
		}
		py.Check(d.in, entries.SetKey(key, d.value(depth+1)))
	})
	return py.Key(d.in, d.hook, entries)
}

// What may follow a backslash, and a number. They never change.
var (
	jsonEscape = regexp.MustCompile(`^(["\\/bfnrt]|u[[:xdigit:]]{4})`)
	jsonNumber = regexp.MustCompile(`^-?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?`)
)

func (d *decoder) quoted() starlark.Value {
	start, escaped := d.rest, false
	for d.rest = d.rest[1:]; !strings.HasPrefix(d.rest, `"`); d.rest = d.rest[1:] {
		switch {
		case d.rest == "" || d.rest == `\`:
			d.rest = start
			d.fail("Unterminated string starting at")
		case d.rest[0] < ' ':
			d.fail("Invalid control character at")
		case d.rest[0] != '\\':
		case jsonEscape.MatchString(d.rest[1:min(len(d.rest), 6)]):
			d.rest, escaped = d.rest[1:], true
		case d.rest[1] == 'u':
			d.rest = d.rest[1:]
			d.fail(`Invalid \uXXXX escape`)
		default:
			d.fail(`Invalid \escape`)
		}
	}
	d.rest = d.rest[1:]
	literal := start[:len(start)-len(d.rest)]
	text := literal[1 : len(literal)-1]
	if escaped {
		py.Check(d.in, json.Unmarshal([]byte(literal), &text))
	}
	return starlark.String(text)
}

func (d *decoder) number() starlark.Value {
	literal := d.rest[:len(d.rest)-len(strings.TrimLeft(d.rest, "+-.0123456789eE"))]
	if !json.Valid([]byte(literal)) { // This is much quicker than the pattern.
		literal = jsonNumber.FindString(literal)
	}
	if literal == "" {
		d.fail("Expecting value")
	}
	py.Check(d.in, ops.CheckIntBits(float64(4*len(literal))))
	d.rest = d.rest[len(literal):]
	if n, ok := new(big.Int).SetString(literal, 10); ok {
		return starlark.MakeBigInt(n)
	}
	x, _ := strconv.ParseFloat(literal, 64) // Out of range is infinite, as in Python.
	return starlark.Float(x)
}
