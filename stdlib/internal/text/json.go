package text

import (
	"fmt"
	"math"
	"strings"
	"unicode/utf16"

	"go.starlark.net/starlark"

	"nsstar/stdlib/hashed"
	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/internal/system"
	"nsstar/stdlib/object"
	"nsstar/stdlib/ops"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/show"
)

// maxDepth bounds the nesting of a JSON document.
const maxDepth = 1000

func jsonModule() *object.Module {
	layout := func(first ...string) object.Rows {
		rows := py.Params(first...)
		for _, row := range (object.Rows{
			py.Maybe("indent"), py.Maybe("separators"), py.Maybe("default"),
			py.Flag("sort_keys", false), py.Flag("ensure_ascii", true), py.Flag("allow_nan", true), py.Maybe("cls"),
		}) {
			rows = append(rows, row.KeywordOnly())
		}
		return rows
	}
	hook := py.Maybe("object_hook").KeywordOnly()
	return &object.Module{Name: "json", Doc: "JSON text. A subclass of `JSONEncoder` can supply `default`. Bad text raises `JSONDecodeError`.", Python: pythonFiles(), Members: []object.Member{
		object.Func("dumps", layout("obj"), func(_ *object.Interp, args object.Args) (starlark.Value, error) {
			return starlark.String(encode(args)), nil
		}, "A value as JSON."),
		object.Func("dump", layout("obj", "fp"), func(in *object.Interp, args object.Args) (starlark.Value, error) {
			return nil, system.Write(in, args.At(1), encode(args))
		}, "Writes a value to a file as JSON."),
		object.Func("loads", object.Rows{py.Any("s"), hook}, func(in *object.Interp, args object.Args) (starlark.Value, error) {
			return decode(in, args.At(0), py.Given(args, 1)), nil
		}, "The value of JSON text."),
		object.Func("load", object.Rows{py.Any("fp"), hook}, func(in *object.Interp, args object.Args) (starlark.Value, error) {
			return decode(in, py.Call(in, py.Attr(in, args.At(0), "read")), py.Given(args, 1)), nil
		}, "The value of a JSON file."),
	}}
}

type encoder struct {
	strings.Builder
	in                        *object.Interp
	indented                  bool
	indent, comma, colon      string
	fallback                  starlark.Value // makes a value encodable; may be nil
	detours                   int            // how many of fallback's results are being encoded
	sortKeys, ascii, allowNaN bool
}

func encode(args object.Args) string {
	in, first := args.In, args.Index("indent")
	e := &encoder{
		in: in, comma: ", ", colon: ": ", fallback: py.Given(args, first+2),
		sortKeys: args.Bool(first + 3), ascii: args.Bool(first + 4), allowNaN: args.Bool(first + 5),
	}
	if class := py.Given(args, first+6); class != nil && e.fallback == nil {
		e.fallback = py.Attr(in, py.Call(in, class), "default")
	}
	if indent := py.Given(args, first); indent != nil {
		e.indented, e.indent, e.comma = true, show.Str(indent), ","
		if _, isText := indent.(starlark.String); !isText {
			width := py.Count.Where("an indent of at most 1000", func(n int) bool { return n <= 1000 })
			e.indent = strings.Repeat(" ", py.As(in, width, indent))
		}
	}
	if v := py.Given(args, first+1); v != nil {
		pair := py.As(in, object.SliceOf(object.String).Where("two separators", func(s []string) bool { return len(s) == 2 }), v)
		e.comma, e.colon = pair[0], pair[1]
	}
	e.value(args.At(0), 0)
	return e.String()
}

func (e *encoder) value(v starlark.Value, depth int) {
	if depth+e.detours > maxDepth {
		e.in.Abort(raise.ValueError.Errorf("Circular reference detected, or nesting deeper than %d", maxDepth))
	}
	if s, ok := v.(object.Scalar); ok && e.fallback != nil && (s.Type() == "numpy.int64" || s.Type() == "numpy.bool") {
		v = py.Call(e.in, e.fallback, v)
	}
	v = object.Plain(v)
	if text, ok := v.(starlark.String); ok {
		e.quote(string(text))
	} else if text, ok := e.scalar(v); ok {
		e.WriteString(text)
	} else if d, ok := v.(*hashed.Dict); ok {
		e.object(d, depth)
	} else if v.Type() == "tuple" || v.Type() == "list" {
		items := py.Collect(e.in, v)
		e.container("[]", len(items), depth, func(i int) { e.value(items[i], depth+1) })
	} else if e.fallback != nil {
		e.detours++
		e.value(py.Call(e.in, e.fallback, v), depth)
		e.detours--
	} else {
		e.in.Abort(raise.TypeError.Errorf("Object of type %s is not JSON serializable", object.TypeName(v)))
	}
}

func (e *encoder) scalar(v starlark.Value) (string, bool) {
	switch v := object.Plain(v).(type) {
	case starlark.NoneType:
		return "null", true
	case starlark.Bool:
		return fmt.Sprint(bool(v)), true
	case starlark.Int:
		return v.String(), true
	case starlark.Float:
		switch x := float64(v); {
		case py.IsFinite(x):
			return show.Repr(v), true
		case !e.allowNaN:
			e.in.Abort(raise.ValueError.Errorf("Out of range float values are not JSON compliant: %s", show.Repr(v)))
		case math.IsNaN(x):
			return "NaN", true
		}
		return strings.Replace(show.Repr(v), "inf", "Infinity", 1), true
	}
	return "", false
}

func (e *encoder) object(d *hashed.Dict, depth int) {
	keys := d.Keys()
	if e.sortKeys {
		py.Sort(e.in, keys, nil, false)
	}
	e.container("{}", len(keys), depth, func(i int) {
		name, ok := starlark.AsString(object.Plain(keys[i]))
		if !ok {
			if name, ok = e.scalar(keys[i]); !ok {
				e.in.Abort(raise.TypeError.Errorf("keys must be str, int, float, bool or None, not %s", object.TypeName(keys[i])))
			}
		}
		e.quote(name)
		e.WriteString(e.colon)
		v, err := ops.Item(e.in, d, keys[i])
		py.Check(e.in, err)
		e.value(v, depth+1)
	})
}

func (e *encoder) container(brackets string, n, depth int, item func(i int)) {
	newLine := func(depth int) {
		if e.indented && n > 0 {
			e.WriteString("\n" + strings.Repeat(e.indent, depth))
		}
	}
	e.WriteByte(brackets[0])
	for i := range n {
		if i > 0 {
			e.WriteString(e.comma)
		}
		newLine(depth + 1)
		item(i)
	}
	newLine(depth)
	e.WriteByte(brackets[1])
}

func (e *encoder) quote(text string) {
	e.WriteByte('"')
	for _, r := range text {
		switch i := strings.IndexRune("\"\\\n\r\t\b\f", r); {
		case i >= 0:
			e.WriteString(`\` + `"\nrtbf`[i:i+1])
		case r < ' ' || r > '~' && e.ascii:
			for _, unit := range utf16.AppendRune(nil, r) {
				fmt.Fprintf(e, `\u%04x`, unit)
			}
		default:
			e.WriteRune(r)
		}
	}
	e.WriteByte('"')
}
