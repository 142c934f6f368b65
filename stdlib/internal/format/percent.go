package format

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"go.starlark.net/starlark"

	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
	"nsstar/stdlib/ops"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/unboxed"
)

// Percent is text % operand. It may abort.
func Percent(in *object.Interp, text string, operand starlark.Value) (starlark.Value, error) {
	var room [unboxed.ShortString]byte
	out, err := percent{in: in, rest: scanner(text), operand: operand}.expand(room[:0])
	return in.Boxer.TextOf(out), err
}

// PercentBytes is Percent for bytes. It works on the text that has a character for each byte.
func PercentBytes(in *object.Interp, data string, operand starlark.Value) (string, error) {
	text, err := percent{in: in, rest: scanner(widen(data)), operand: operand, binary: true}.expand(nil)
	return narrow(string(text)), err
}

func widen(data string) string {
	text := make([]rune, len(data))
	for i := range text {
		text[i] = rune(data[i])
	}
	return string(text)
}

func narrow(text string) string {
	var data []byte
	for _, r := range text {
		data = append(data, byte(r))
	}
	return string(data)
}

func (p percent) expand(out []byte) (_ []byte, err error) {
	operand := p.operand
	var isTuple bool
	if p.args, isTuple = py.AsTuple(operand); !isTuple {
		p.args = starlark.Tuple{operand}
	}
	for err == nil {
		i := indexOf(string(p.rest), "%")
		if i < 0 {
			if len(p.args) > 0 && !py.IsMapping(operand) {
				err = raise.TypeError.Errorf("not all arguments converted during string formatting")
			}
			return append(out, p.rest...), err
		}
		out, p.rest = append(out, p.rest[:i]...), p.rest[i+1:]
		out, err = p.field(out)
	}
	return nil, err
}

type percent struct {
	in      *object.Interp
	rest    scanner
	operand starlark.Value
	binary  bool
	args    starlark.Tuple // those not yet used
}

func (p *percent) argument() (v starlark.Value) {
	if len(p.args) == 0 {
		p.in.Abort(raise.TypeError.Errorf("not enough arguments for format string"))
	}
	v, p.args = p.args[0], p.args[1:]
	return v
}

// field formats what follows a percent sign: [(key)][flags][width][.precision]verb.
func (p *percent) field(out []byte) ([]byte, error) {
	if p.rest.oneOf("%") != 0 {
		return append(out, '%'), nil
	}
	if p.rest.oneOf("(") != 0 {
		if err := p.key(); err != nil {
			return nil, err
		}
	}
	spec := p.spec()
	p.rest.oneOf("hlL")
	if p.rest == "" {
		return nil, errors.New("incomplete format; write %% for a percent sign")
	}
	verb, size := utf8.DecodeRuneInString(string(p.rest))
	p.rest = p.rest[size:]
	if err := spec.check(); err != nil {
		return nil, err
	}
	spec.verb = verb
	v := p.argument()
	if verb != 0 && !p.binary && spec.plain() {
		if out, ok := spec.appendUsual(out, unboxed.Of(v)); ok {
			return out, nil
		}
	}
	text, err := p.convert(spec, v)
	return append(out, text...), err
}

func (p *percent) key() error {
	key, rest, closed := strings.Cut(string(p.rest), ")")
	switch {
	case !py.IsMapping(p.operand):
		return raise.TypeError.Errorf("format requires a mapping")
	case !closed:
		return errors.New("incomplete format key")
	}
	var name starlark.Value = starlark.String(key)
	if p.binary {
		name = starlark.Bytes(narrow(key))
	}
	v, err := ops.Item(p.in, p.operand, name)
	p.rest, p.args = scanner(rest), starlark.Tuple{v}
	return err
}

func (p *percent) spec() Spec {
	if p.rest != "" && p.rest[0] >= 'A' {
		return Spec{align: '>', precision: -1}
	}
	flags := string(p.rest)
	p.rest = scanner(strings.TrimLeft(flags, "-+ #0"))
	flags = flags[:len(flags)-len(p.rest)]
	spec := Spec{align: '>', precision: -1, alternate: strings.Contains(flags, "#"), width: p.size()}
	if p.rest.oneOf(".") != 0 {
		spec.precision = max(p.size(), 0)
	}
	switch {
	case spec.width < 0 || strings.Contains(flags, "-"):
		spec.align, spec.width = '<', max(spec.width, -spec.width)
	case strings.Contains(flags, "0"):
		spec.align, spec.fill = '=', '0'
	}
	switch {
	case strings.Contains(flags, "+"):
		spec.sign = '+'
	case strings.Contains(flags, " "):
		spec.sign = ' '
	}
	return spec
}

// size reads a width or precision, which * takes from the arguments.
func (p *percent) size() int {
	if p.rest.oneOf("*") != 0 {
		return py.As(p.in, object.Int, p.argument())
	}
	return max(p.rest.number(), 0)
}

func (p *percent) convert(spec Spec, v starlark.Value) (string, error) {
	words := Spec{align: spec.align, width: spec.width}
	if p.binary {
		spec.verb, v = p.asText(spec.verb, v)
	}
	switch spec.verb {
	case 's', 'r', 'a':
		text, err := converted(v, string(spec.verb))
		return words.pad("", truncate(text, spec.precision), '>'), err
	case 'c':
		if text, ok := v.(starlark.String); ok && utf8.RuneCountInString(string(text)) == 1 {
			return words.pad("", string(text), '>'), nil
		}
		return words.character(py.As(p.in, py.BigInt, v))
	case 'e', 'E', 'f', 'F', 'g', 'G':
		x, err := object.Float.From(object.Site{In: p.in}, v)
		if err != nil {
			return "", fmt.Errorf("%%%c format: %w", spec.verb, err)
		}
		return spec.Float(x)
	case 'd', 'i', 'u':
		v = object.Bare(v)
		if whole := py.Special(p.in, v, "__int__"); whole != nil {
			v = whole
		}
		if x, ok := py.Number(v).(starlark.Float); ok {
			whole, err := py.Truncate(float64(x))
			py.Check(p.in, err)
			v = whole
		}
		fallthrough
	case 'o', 'x', 'X':
		n, err := py.BigInt.From(object.Site{In: p.in}, v)
		if err != nil {
			return "", fmt.Errorf("%%%c format: %w", spec.verb, err)
		}
		return spec.integer(n, spec.precision), nil
	}
	return "", fmt.Errorf("unsupported format character '%c'", spec.verb)
}

// asText turns a field of a bytes format into that of a string's.
func (p *percent) asText(verb rune, v starlark.Value) (rune, starlark.Value) {
	switch data, isData := py.AsData(v); {
	case verb == 'r':
		return 'a', v
	case verb == 'b' || verb == 's':
		if own := py.Special(p.in, v, "__bytes__"); own != nil {
			v = own
		}
		return 's', starlark.String(widen(py.As(p.in, py.Data, v)))
	case verb == 'c' && isData:
		return 'c', starlark.String(widen(data))
	}
	return verb, v
}
