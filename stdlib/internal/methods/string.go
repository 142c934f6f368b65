package methods

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"go.starlark.net/starlark"
	"golang.org/x/text/cases"

	"nsstar/stdlib/hashed"
	"nsstar/stdlib/internal/format"
	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
	"nsstar/stdlib/ops"
	"nsstar/stdlib/raise"
)

func stringMethods() table {
	t := ofStr.methods()
	ofStr.method(t, "format", "...", formatArgs)
	ofStr.method(t, "format_map", "mapping", formatMap)
	ofStr.method(t, "translate", "table", translate)
	ofStr.method(t, "encode", "encoding? errors?", func(s string, c call) (starlark.Value, error) {
		data, err := Encode(s, c.text(0, "utf-8"), c.text(1, "strict"))
		return starlark.Bytes(data), err
	})
	ofStr.method(t, "casefold", "", func(s string, _ call) (starlark.Value, error) { return starlark.String(cases.Fold().String(s)), nil })
	t["startswith"].quick, t["endswith"].quick = quickAffix(strings.HasPrefix), quickAffix(strings.HasSuffix)
	t["upper"].quick, t["lower"].quick, t["isdigit"].quick = quickCase('a'), quickCase('A'), quickIsDigit
	t["split"].quick, t["join"].quick = quickSplit, quickJoin
	t["removeprefix"].quick, t["removesuffix"].quick = quickText(strings.TrimPrefix), quickText(strings.TrimSuffix)
	inName := every(func(r rune) bool {
		return r == '_' || unicode.In(r, unicode.L, unicode.Nd, unicode.Nl, unicode.Mn, unicode.Mc)
	})
	for name, test := range map[string]func(string) bool{
		"isprintable":  func(s string) bool { return s == "" || every(unicode.IsPrint)(s) },
		"isdecimal":    every(unicode.IsDigit),
		"isnumeric":    every(unicode.IsNumber),
		"isidentifier": func(s string) bool { return inName(s) && strings.IndexFunc(s, unicode.IsDigit) != 0 },
	} {
		ofStr.method(t, name, "", func(s string, _ call) (starlark.Value, error) { return starlark.Bool(test(s)), nil })
	}
	return t
}

func formatArgs(s string, c call) (starlark.Value, error) {
	return format.Template(c.in, s, c.args, func(name string) (starlark.Value, error) {
		for _, pair := range c.keywords {
			if pair[0] == starlark.String(name) {
				return pair[1], nil
			}
		}
		return nil, raise.KeyError.With(starlark.String(name))
	})
}

func formatMap(s string, c call) (starlark.Value, error) {
	return format.Template(c.in, s, nil, func(name string) (starlark.Value, error) {
		return ops.Item(c.in, c.args[0], starlark.String(name))
	})
}

func translate(s string, c call) (starlark.Value, error) {
	mapping, ok := py.AsDict(c.args[0])
	if !ok {
		return nil, object.WrongType(c.args[0], "a dict, as str.maketrans makes")
	}
	var out strings.Builder
	for _, r := range s {
		switch to := py.Lookup(c.in, mapping, starlark.MakeInt(int(r))).(type) {
		case nil:
			out.WriteRune(r)
		case starlark.NoneType:
		case starlark.String:
			out.WriteString(string(to))
		default:
			out.WriteRune(rune(py.As(c.in, object.Int, to)))
		}
	}
	return starlark.String(out.String()), nil
}

// MakeTrans is str.maketrans. to is nil if from is a dict.
func MakeTrans(in *object.Interp, from, to starlark.Value, deleted string) (starlark.Value, error) {
	table := new(hashed.Dict)
	if to == nil {
		for key, to := range py.Pairs(in, from) {
			if text, isText := key.(starlark.String); isText {
				r, size := utf8.DecodeRuneInString(string(text))
				if key = starlark.MakeInt(int(r)); size != len(text) || size == 0 {
					return nil, raise.ValueError.Errorf("string keys in translate table must be of length 1")
				}
			}
			py.Check(in, table.SetKey(key, to))
		}
		return table, nil
	}
	keys, values := []rune(py.As(in, object.String, from)), []rune(py.As(in, object.String, to))
	if len(keys) != len(values) {
		return nil, raise.ValueError.Errorf("the first two maketrans arguments must have equal length")
	}
	for i, r := range keys {
		py.Check(in, table.SetKey(starlark.MakeInt(int(r)), starlark.MakeInt(int(values[i]))))
	}
	for _, r := range deleted {
		py.Check(in, table.SetKey(starlark.MakeInt(int(r)), starlark.None))
	}
	return table, nil
}
