package numpy

import (
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	pyformat "nsstar/stdlib/internal/format"
	"nsstar/stdlib/internal/numpy/nd"
	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
	"nsstar/stdlib/show"
)

func textFiles() []operation {
	return []operation{
		function("savetxt", "Writes an array of one or two dimensions as text, a row to a line.", saveText,
			py.Any("fname"), arrayArg("X"), py.Any("fmt").Default(starlark.String("%.18e")), py.TextOr("delimiter", " "),
			py.TextOr("newline", "\n"), py.TextOr("header", ""), py.TextOr("footer", ""), py.TextOr("comments", "# ")),
		yielding("loadtxt", "Reads an array from text, a row to a line.", loadText,
			py.Any("fname"), dtypeArg(), py.TextOr("comments", "#"), py.Maybe("delimiter"), py.IntOr("skiprows", 0).KeywordOnly(),
			optionalArray("usecols").KeywordOnly(), py.Flag("unpack", false).KeywordOnly()),
	}
}

// useFile calls a method of the first argument, which is an open file or the name of one.
func useFile(c call, mode, method string, args ...starlark.Value) starlark.Value {
	file := c.At(0)
	if _, err := py.Path.From(object.Site{In: c.In}, file); err == nil {
		file = py.Call(c.In, py.Member(c.In, "builtins", "open"), file, starlark.String(mode))
		defer py.Call(c.In, py.Attr(c.In, file, "close"))
	}
	return py.Call(c.In, py.Attr(c.In, file, method), args...)
}

func saveText(c call) starlark.Value {
	rows := c.array("X")
	if rows.Dims() == 1 {
		rows = rows.Reshape(rows.Size(), 1)
	}
	if rows.Dims() != 2 {
		nd.Fail("got an array of %d dimensions, want one of 1 or 2", rows.Dims())
	}
	formats := c.At(c.Index("fmt"))
	if one, ok := formats.(starlark.String); ok {
		formats = starlark.Tuple{one}
		if strings.Count(string(one), "%") == 1 {
			formats = py.Binary(c.In, syntax.STAR, formats, starlark.MakeInt(rows.Shape[1]))
		}
	}
	pattern := strings.Join(py.As(c.In, object.SliceOf(object.String), formats), get[string](c, "delimiter"))
	var text strings.Builder
	newline, mark := get[string](c, "newline"), get[string](c, "comments")
	remark := func(name string) {
		if lines := get[string](c, name); lines != "" {
			text.WriteString(mark + strings.ReplaceAll(lines, "\n", "\n"+mark) + newline)
		}
	}
	remark("header")
	for i := range rows.Shape[0] {
		line, err := pyformat.Percent(c.In, pattern, starlark.Tuple(py.Collect(c.In, nestedLists(c.In, rows.Row(i)))))
		py.Check(c.In, err)
		text.WriteString(show.Str(line) + newline)
	}
	remark("footer")
	useFile(c, "w", "write", starlark.String(text.String()))
	return nil
}

func loadText(c call) *nd.Array {
	kind := c.kind(nd.Float)
	parse := c.In.TypeOf(number(max(kind, nd.Int), 0))
	var rows starlark.Tuple
	for i, line := range strings.Split(strings.TrimPrefix(show.Str(useFile(c, "r", "read")), "\ufeff"), "\n") {
		if mark := get[string](c, "comments"); mark != "" {
			line, _, _ = strings.Cut(line, mark)
		}
		if i < c.int("skiprows") || strings.TrimSpace(line) == "" {
			continue
		}
		var row starlark.Tuple
		for _, field := range columns(c, line, i+1) {
			v, err := c.In.Call(parse, starlark.String(field))
			if err != nil {
				nd.Fail("line %d: %q is not a number of type %s", i+1, field, kind)
			}
			row = append(row, v)
		}
		if rows = append(rows, row); len(row) != starlark.Len(rows[0]) {
			nd.Fail("line %d has %d columns, and the first row has %d", i+1, len(row), starlark.Len(rows[0]))
		}
	}
	a := squeeze(asArray(c.In, rows).As(kind))
	if c.bool("unpack") {
		return a.Transpose()
	}
	return a
}

// columns returns the fields of a line that are asked for.
func columns(c call, line string, lineNumber int) []string {
	fields := strings.Fields(line)
	if c.given("delimiter") {
		fields = strings.Split(line, py.As(c.In, object.String, c.At(c.Index("delimiter"))))
	}
	if !c.given("usecols") {
		return fields
	}
	var chosen []string
	for _, column := range c.array("usecols").As(nd.Int).Cells() {
		if i := column.Int(); i < -len(fields) || i >= len(fields) {
			nd.Fail("line %d has no column %d", lineNumber, i)
		}
		chosen = append(chosen, fields[py.Clamp(column.Int(), len(fields))])
	}
	return chosen
}
