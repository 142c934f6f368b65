package methods

import (
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"go.starlark.net/starlark"

	"nsstar/stdlib/internal/format"
	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
)

// maxWidth bounds the strings that padding makes.
const maxWidth = 1 << 28

func stringMethods() table {
	t := table{}
	method(t, "format", object.Rows{object.Rest("args", ""), object.Keywords("kwargs", "")}, formatArgs)
	method(t, "format_map", py.Params("mapping"), formatMap)
	method(t, "join", py.Params("iterable"), join)
	method(t, "replace", object.Rows{object.Arg("old", object.String), object.Arg("new", object.String), py.IntOr("count", -1)}, replace)
	method(t, "splitlines", object.Rows{py.Flag("keepends", false)}, splitLines)
	method(t, "expandtabs", object.Rows{py.IntOr("tabsize", 8)}, expandTabs)
	method(t, "translate", py.Params("table"), translate)
	method(t, "encode", object.Rows{py.TextOr("encoding", "utf-8")}, func(s starlark.String, args object.Args) (starlark.Value, error) {
		return Encode(string(s), args.Text(0))
	})
	method(t, "casefold", nil, func(s starlark.String, _ object.Args) (starlark.Value, error) {
		return starlark.String(strings.ReplaceAll(strings.ToLower(string(s)), "ß", "ss")), nil
	})
	method(t, "swapcase", nil, func(s starlark.String, _ object.Args) (starlark.Value, error) {
		return starlark.String(strings.Map(swapCase, string(s))), nil
	})
	addSplitting(t)
	addPadding(t)
	addSearching(t)
	addTests(t)
	return t
}

func formatArgs(s starlark.String, args object.Args) (starlark.Value, error) {
	text, err := format.Template(args.In, string(s), args.Rest, func(name string) (starlark.Value, error) {
		for _, pair := range args.Keywords {
			if pair[0] == starlark.String(name) {
				return pair[1], nil
			}
		}
		return nil, object.KeyError.With(starlark.String(name))
	})
	return starlark.String(text), err
}

func formatMap(s starlark.String, args object.Args) (starlark.Value, error) {
	text, err := format.Template(args.In, string(s), nil, func(name string) (starlark.Value, error) {
		return py.Item(args.In, args.At(0), starlark.String(name))
	})
	return starlark.String(text), err
}

func join(separator starlark.String, args object.Args) (starlark.Value, error) {
	var parts []string
	for item := range py.Each(args.In, args.At(0)) {
		text, ok := object.Plain(item).(starlark.String)
		if !ok {
			return nil, object.TypeError.Errorf("sequence item %d: expected str instance, %s found", len(parts), object.TypeName(item))
		}
		parts = append(parts, string(text))
	}
	text, err := joinParts(args.In, parts, string(separator))
	return starlark.String(text), err
}

// joinParts is strings.Join, if the result is within the memory limit.
func joinParts(in *object.Interp, parts []string, separator string) (string, error) {
	size := -len(separator)
	for _, part := range parts {
		size += len(separator) + len(part)
	}
	if err := in.Reserve(size, 1); err != nil {
		return "", err
	}
	return strings.Join(parts, separator), nil
}

func replace(s starlark.String, args object.Args) (starlark.Value, error) {
	from, to, count := args.Text(0), args.Text(1), strings.Count(string(s), args.Text(0))
	if most := args.Int(2); most >= 0 {
		count = min(count, most)
	}
	if err := args.In.Reserve(len(s)+count*(len(to)-len(from)), 1); err != nil {
		return nil, err
	}
	return starlark.String(strings.Replace(string(s), from, to, count)), nil
}

func splitLines(s starlark.String, args object.Args) (starlark.Value, error) {
	var lines []string
	for rest := string(s); rest != ""; {
		end := strings.IndexAny(rest, "\n\r\v\f\x1c\x1d\x1e\u0085\u2028\u2029")
		if end < 0 {
			end = len(rest)
		}
		_, size := utf8.DecodeRuneInString(rest[end:])
		if strings.HasPrefix(rest[end:], "\r\n") {
			size = 2
		}
		line := rest[:end]
		if args.Bool(0) {
			line = rest[:end+size]
		}
		lines, rest = append(lines, line), rest[end+size:]
	}
	return py.Strings(lines), nil
}

func expandTabs(s starlark.String, args object.Args) (starlark.Value, error) {
	var out strings.Builder
	size, column := args.Int(0), 0
	if size > maxWidth/max(len(s), 1) {
		return nil, object.OverflowError.Errorf("tabsize is too large")
	}
	for _, r := range s {
		switch {
		case r != '\t':
			out.WriteRune(r)
			if column++; r == '\n' || r == '\r' {
				column = 0
			}
		case size > 0:
			out.WriteString(strings.Repeat(" ", size-column%size))
			column = 0
		}
	}
	return starlark.String(out.String()), nil
}

func translate(s starlark.String, args object.Args) (starlark.Value, error) {
	mapping, ok := py.AsDict(args.At(0))
	if !ok {
		return nil, object.WrongType(args.At(0), "a dict, as str.maketrans makes")
	}
	var out strings.Builder
	for _, r := range s {
		switch to := py.Lookup(args.In, mapping, starlark.MakeInt(int(r))).(type) {
		case nil:
			out.WriteRune(r)
		case starlark.NoneType:
		case starlark.String:
			out.WriteString(string(to))
		default:
			out.WriteRune(rune(py.As(args.In, object.Int, to)))
		}
	}
	return starlark.String(out.String()), nil
}

func swapCase(r rune) rune {
	if unicode.IsUpper(r) {
		return unicode.ToLower(r)
	}
	return unicode.ToUpper(r)
}

// addSplitting lets Starlark's methods take keywords and None.
func addSplitting(t table) {
	for _, name := range []string{"split", "rsplit"} {
		method(t, name, object.Rows{py.Maybe("sep"), py.IntOr("maxsplit", -1)}, func(s starlark.String, args object.Args) (starlark.Value, error) {
			return own(args.In, s, name, args.At(0), starlark.MakeInt(min(args.Int(1), len(s))))
		})
	}
	trims := map[string]func(string, func(rune) bool) string{
		"strip": strings.TrimFunc, "lstrip": strings.TrimLeftFunc, "rstrip": strings.TrimRightFunc,
	}
	for name, trim := range trims {
		method(t, name, object.Rows{py.Maybe("chars")}, func(s starlark.String, args object.Args) (starlark.Value, error) {
			unwanted := unicode.IsSpace
			if v := py.Given(args, 0); v != nil {
				chars := py.As(args.In, object.String, v)
				unwanted = func(r rune) bool { return strings.ContainsRune(chars, r) }
			}
			return starlark.String(trim(string(s), unwanted)), nil
		})
	}
}

func addPadding(t table) {
	width := object.Arg("width", object.Int.Where("a width below 2**28", func(n int) bool { return n < maxWidth }))
	character := object.String.Where("one character", func(s string) bool { return utf8.RuneCountInString(s) == 1 })
	missing := func(s starlark.String, width int) int { return max(width-utf8.RuneCountInString(string(s)), 0) }
	for name, onLeft := range map[string]func(missing, width int) int{
		"ljust":  func(_, _ int) int { return 0 },
		"rjust":  func(missing, _ int) int { return missing },
		"center": func(missing, width int) int { return missing/2 + missing&width&1 },
	} {
		params := object.Rows{width, object.Arg("fillchar", character).Default(starlark.String(" "))}
		method(t, name, params, func(s starlark.String, args object.Args) (starlark.Value, error) {
			n, fill := missing(s, args.Int(0)), args.Text(1)
			left := onLeft(n, args.Int(0))
			return starlark.String(strings.Repeat(fill, left) + string(s) + strings.Repeat(fill, n-left)), nil
		})
	}
	method(t, "zfill", object.Rows{width}, func(s starlark.String, args object.Args) (starlark.Value, error) {
		sign := 0
		if s != "" && (s[0] == '-' || s[0] == '+') {
			sign = 1
		}
		return s[:sign] + starlark.String(strings.Repeat("0", missing(s, args.Int(0)))) + s[sign:], nil
	})
}

// addSearching counts positions in characters, where Starlark counts bytes.
func addSearching(t table) {
	params := object.Rows{
		py.Text("sub"),
		object.Arg("start", object.Optional(object.Int, 0)).Default(starlark.None),
		object.Arg("end", object.Optional(object.Int, math.MaxInt)).Default(starlark.None),
	}
	for name, search := range map[string]func(s, sub string) int{
		"find": strings.Index, "index": strings.Index, "rfind": strings.LastIndex, "rindex": strings.LastIndex,
	} {
		method(t, name, params, func(s starlark.String, args object.Args) (starlark.Value, error) {
			n := utf8.RuneCountInString(string(s))
			start, end := py.Clamp(args.Int(1), n), py.Clamp(args.Int(2), n)
			if start <= end && args.Int(1) <= n {
				part := characters(string(s), n, start, end)
				if i := search(part, args.Text(0)); i >= 0 {
					return starlark.MakeInt(start + utf8.RuneCountInString(part[:i])), nil
				}
			}
			if strings.HasSuffix(name, "index") {
				return nil, object.ValueError.Errorf("substring not found")
			}
			return starlark.MakeInt(-1), nil
		})
	}
}

// characters is s[start:end] for a string of n characters.
func characters(s string, n, start, end int) string {
	if n == len(s) {
		return s[start:end]
	}
	return string([]rune(s)[start:end])
}

func addTests(t table) {
	all := func(s string, ok func(rune) bool) bool {
		return !slices.ContainsFunc([]rune(s), func(r rune) bool { return !ok(r) })
	}
	inName := func(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }
	for name, test := range map[string]func(string) bool{
		"isascii":     func(s string) bool { return all(s, func(r rune) bool { return r < utf8.RuneSelf }) },
		"isprintable": func(s string) bool { return all(s, unicode.IsPrint) },
		"isdecimal":   func(s string) bool { return s != "" && all(s, unicode.IsDigit) },
		"isnumeric":   func(s string) bool { return s != "" && all(s, unicode.IsNumber) },
		"isidentifier": func(s string) bool {
			return s != "" && all(s, inName) && strings.IndexFunc(s, unicode.IsDigit) != 0
		},
	} {
		method(t, name, nil, func(s starlark.String, _ object.Args) (starlark.Value, error) {
			return starlark.Bool(test(string(s))), nil
		})
	}
}
