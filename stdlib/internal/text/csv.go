package text

import (
	_ "embed"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"go.starlark.net/starlark"

	"nsstar/stdlib/internal/methods"
	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/internal/system"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/show"
)

//go:embed csv.star
var csvSource string

// When a writer puts quotes round a field.
const (
	quoteMinimal = iota
	quoteAll
	quoteNonNumeric
	quoteNone
)

// maxField bounds a field, so that a stray quote cannot swallow a whole file. It is Python's limit.
const maxField = 128 << 10

func csvError() *object.ExceptionType {
	return &object.ExceptionType{Name: "Error", Doc: "A row cannot be read or written.", Base: raise.Exception}
}

func csvModule() *object.Module {
	return &object.Module{Name: "csv", Doc: "CSV files. Also `DictReader` and `DictWriter`.", Source: csvSource, Members: []object.Member{
		csvError(), readerTable(), writerTable(),
		object.Const("QUOTE_MINIMAL", starlark.MakeInt(quoteMinimal), "Quote the fields that need it."),
		object.Const("QUOTE_ALL", starlark.MakeInt(quoteAll), "Quote every field."),
		object.Const("QUOTE_NONNUMERIC", starlark.MakeInt(quoteNonNumeric), "Quote all but numbers; read unquoted fields as floats."),
		object.Const("QUOTE_NONE", starlark.MakeInt(quoteNone), "Treat quotes as ordinary characters."),
	}}
}

type dialect struct {
	delimiter, quote, lineEnd string
	quoting                   int
	skipSpace                 bool
}

func dialectParams() object.Rows {
	character := object.String.Where("one character", func(s string) bool { return utf8.RuneCountInString(s) == 1 })
	known := object.String.Where("'excel', 'excel-tab' or 'unix'", func(s string) bool { return s == "excel" || s == "excel-tab" || s == "unix" })
	return object.Rows{
		object.Arg("dialect", known).Default(starlark.String("excel")),
		object.Arg("delimiter", character).Default(nil).KeywordOnly(),
		object.Arg("quotechar", character).Default(starlark.String(`"`)).KeywordOnly(),
		py.Text("lineterminator").Default(nil).KeywordOnly(),
		object.Arg("quoting", py.Count.Where("one of the QUOTE_ constants", func(n int) bool { return n <= quoteNone })).Default(nil).KeywordOnly(),
		py.Flag("skipinitialspace", false).KeywordOnly(),
	}
}

// newDialect reads dialectParams, which follow one other parameter.
func newDialect(args object.Args) dialect {
	d := dialect{delimiter: ",", quote: args.Text(3), lineEnd: "\r\n", skipSpace: args.Bool(6)}
	switch args.Text(1) {
	case "excel-tab":
		d.delimiter = "\t"
	case "unix":
		d.lineEnd, d.quoting = "\n", quoteAll
	}
	if args.Has(2) {
		d.delimiter = args.Text(2)
	}
	if args.Has(4) {
		d.lineEnd = args.Text(4)
	}
	if args.Has(5) {
		d.quoting = args.Int(5)
	}
	return d
}

type reader struct {
	dialect
	in    *object.Interp
	lines *py.Iterator
	count int    // of lines read
	rest  string // of the current line
}

func readerTable() *object.Table[reader] {
	return &object.Table[reader]{
		Name: "reader", Doc: "An iterator over the rows of a file, each a list of strings.",
		New: func(_ *object.Object, args object.Args) (*reader, error) {
			return &reader{dialect: newDialect(args), in: args.In, lines: py.Iter(args.In, args.At(0))}, nil
		},
		Rows: slices.Concat(py.Params("csvfile"), dialectParams(), object.Rows{
			object.Getter("line_num", object.Int, func(_ *object.Object, r *reader) int { return r.count }, "How many lines have been read."),
			object.Method("__iter__", nil, func(self *object.Object, _ *reader, _ object.Args) (starlark.Value, error) { return self, nil }, ""),
			object.Method("__next__", nil, func(_ *object.Object, r *reader, _ object.Args) (starlark.Value, error) { return py.OrStop(r.row()) }, ""),
		}),
	}
}

func (r *reader) nextLine() bool {
	line := r.lines.Step()
	if line == nil {
		return false
	}
	if r.rest = py.As(r.in, object.String, line); r.count == 0 {
		r.rest = strings.TrimPrefix(r.rest, methods.ByteOrderMark)
	}
	r.count++
	return true
}

// row returns the next row, or nil at the end.
func (r *reader) row() starlark.Value {
	if !r.nextLine() {
		return nil
	}
	var fields []starlark.Value
	for more := strings.TrimRight(r.rest, "\r\n") != ""; more; {
		if r.skipSpace {
			r.rest = strings.TrimLeft(r.rest, " ")
		}
		head, quoted := r.quotedPart()
		var tail string
		if tail, r.rest, more = strings.Cut(r.rest, r.delimiter); !more {
			tail = strings.TrimRight(tail, "\r\n")
		}
		fields = append(fields, r.field(head+tail, quoted))
	}
	return starlark.NewList(fields)
}

func (r *reader) field(text string, quoted bool) starlark.Value {
	if r.quoting != quoteNonNumeric || quoted || text == "" {
		return starlark.String(text)
	}
	x, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil {
		r.in.Abort(raise.ValueError.Errorf("could not convert string to float: %s", show.Brief(starlark.String(text))))
	}
	return starlark.Float(x)
}

// quotedPart reads the text in quotes at the start of a field, which may span lines.
func (r *reader) quotedPart() (string, bool) {
	if r.quoting == quoteNone || !strings.HasPrefix(r.rest, r.quote) {
		return "", false
	}
	var text strings.Builder
	for r.rest = r.rest[len(r.quote):]; ; {
		part, rest, closed := strings.Cut(r.rest, r.quote)
		text.WriteString(part)
		if r.rest = rest; text.Len() > maxField {
			r.in.Abort(r.in.RaiseNew(csvError(), "line %d: a field is longer than %d characters; is a quote left open?", r.count, maxField))
		}
		switch {
		case closed && strings.HasPrefix(rest, r.quote):
			text.WriteString(r.quote)
			r.rest = rest[len(r.quote):]
		case closed || !r.nextLine():
			return text.String(), true
		}
	}
}

type writer struct {
	dialect
	file starlark.Value
}

func writerTable() *object.Table[writer] {
	return &object.Table[writer]{
		Name: "writer", Doc: "Writes rows to a file.",
		New: func(_ *object.Object, args object.Args) (*writer, error) {
			py.Attr(args.In, args.At(0), "write")
			return &writer{newDialect(args), args.At(0)}, nil
		},
		Rows: slices.Concat(py.Params("csvfile"), dialectParams(), object.Rows{
			object.Method("writerow", py.Params("row"), func(_ *object.Object, w *writer, args object.Args) (starlark.Value, error) {
				return w.write(args.In, args.At(0)), nil
			}, "Writes one row."),
			object.Method("writerows", py.Params("rows"), func(_ *object.Object, w *writer, args object.Args) (starlark.Value, error) {
				for row := range py.Each(args.In, args.At(0)) {
					w.write(args.In, row)
				}
				return nil, nil
			}, "Writes each row."),
		}),
	}
}

// write writes a row, and returns its length.
func (w *writer) write(in *object.Interp, row starlark.Value) starlark.Value {
	values := py.Collect(in, row)
	fields := make([]string, len(values))
	for i, v := range values {
		if text, ok := object.Plain(v).(starlark.String); ok {
			fields[i] = string(text)
		} else if v != starlark.None {
			fields[i] = show.Str(v)
		}
		needed := strings.ContainsAny(fields[i], w.delimiter+w.quote+w.lineEnd+"\r\n") || len(values) == 1 && fields[i] == ""
		if needed && w.quoting == quoteNone {
			in.Abort(in.RaiseNew(csvError(), "the field %s needs quotes, which QUOTE_NONE forbids", show.Brief(v)))
		}
		if needed || w.quoting == quoteAll || w.quoting == quoteNonNumeric && !py.IsNumber(object.Bare(v)) {
			fields[i] = w.quote + strings.ReplaceAll(fields[i], w.quote, w.quote+w.quote) + w.quote
		}
	}
	line := strings.Join(fields, w.delimiter) + w.lineEnd
	py.Check(in, system.Write(in, w.file, line))
	return starlark.MakeInt(utf8.RuneCountInString(line))
}
