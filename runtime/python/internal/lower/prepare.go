package lower

import (
	"math/big"
	"strconv"
	"strings"
	"unicode/utf8"

	"go.starlark.net/starlark"

	"nsstar/internal/ast"
)

// Prepare readies file for the compiler. It makes the checks that [File] does,
// reads the literals, and lowers only what has no instructions of its own:
// imports, match statements, private names and annotations.
func Prepare(file *ast.File, library Library) {
	l := &lowerer{file: file, body: file.Body, library: library, running: true}
	l.common()
	l.annotations()
	l.classHeaders()
	l.literals()
}

// classHeaders turns metaclass=ABCMeta into the base ABC, and spells out super().
func (l *lowerer) classHeaders() {
	l.body.Inspect(func(n ast.Node) bool {
		if c, ok := n.(*ast.Class); ok {
			for i, arg := range c.Args {
				if isABCMeta(arg) {
					c.Args[i] = attribute(invoke(arg, "import_", quoted("abc")), "ABC")
				}
			}
			c.Body.Inspect(spellOutSuper)
		}
		return true
	})
}

func spellOutSuper(n ast.Node) bool {
	var params []ast.Expr
	switch n := n.(type) {
	case *ast.Def:
		params = n.Params
	case *ast.Lambda:
		params = n.Params
	}
	if len(params) == 0 || params[0].(*ast.Param).Prefix != "" {
		return true
	}
	ast.Inspect(n, func(inner ast.Node) bool {
		if c, ok := inner.(*ast.Call); ok && idOf(c.Func) == "super" && len(c.Args) == 0 {
			c.Args = []ast.Expr{name("__class__"), name(idOf(params[0].(*ast.Param).Name))}
		}
		return !is[*ast.Class](inner) || inner == n
	})
	return false
}

// literals replaces each literal with its Value, and each f-string with a Concat.
func (l *lowerer) literals() {
	var names runeNames
	l.body.RewriteExprs(func(e ast.Expr) ast.Expr {
		switch e := e.(type) {
		case *ast.Literal:
			return readLiteral(e)
		case *ast.String:
			r := &stringWriter{
				source: l.file.Source, names: &names, template: strings.Contains(e.Prefix, "f"),
				raw: strings.Contains(e.Prefix, "r"), bytes: strings.Contains(e.Prefix, "b"),
			}
			return r.read(e, e.Pieces, e.Fields)
		case *ast.Concat:
			return concatenate(e, e.Parts)
		}
		return e
	})
}

func value(at ast.Node, v starlark.Value) ast.Expr { return &ast.Value{Origin: ast.At(at), Of: v} }

func readLiteral(e *ast.Literal) ast.Expr {
	switch e.Kind {
	case ast.Ellipsis:
		return &ast.Name{Origin: ast.At(e), ID: "Ellipsis", Builtin: true}
	case ast.Constant:
		return value(e, starlark.Universe[e.Raw])
	case ast.Text:
		text, _ := strconv.Unquote(e.Raw) // The passes quoted it.
		return value(e, starlark.String(text))
	default:
	}
	digits := strings.ToLower(strings.ReplaceAll(e.Raw, "_", ""))
	if n, ok := new(big.Int).SetString(digits, 0); ok {
		return value(e, starlark.MakeBigInt(n))
	}
	digits, imaginary := strings.CutSuffix(digits, "j")
	x, _ := strconv.ParseFloat(digits, 64) // One that is too large is infinite, as in Python.
	if imaginary {
		return invoke(e, "complex", value(e, starlark.Float(0)), value(e, starlark.Float(x)))
	}
	return value(e, starlark.Float(x))
}

// concatenate joins Values, Fields and Concats, with no two Values side by side.
func concatenate(at ast.Node, parts []ast.Expr) ast.Expr {
	all := &ast.Concat{Origin: ast.At(at)}
	var text strings.Builder
	isBytes, isTemplate := false, false
	flush := func() {
		if text.Len() > 0 {
			all.Parts = append(all.Parts, value(at, starlark.String(text.String())))
			text.Reset()
		}
	}
	var add func(parts []ast.Expr)
	add = func(parts []ast.Expr) {
		for _, part := range parts {
			switch part := part.(type) {
			case *ast.Concat:
				add(part.Parts)
			case *ast.Value:
				data, ok := part.Of.(starlark.Bytes)
				s, _ := part.Of.(starlark.String)
				isBytes = ok
				text.WriteString(string(data) + string(s))
			default:
				flush()
				all.Parts, isTemplate = append(all.Parts, part), true
			}
		}
	}
	switch add(parts); {
	case isBytes:
		return value(at, starlark.Bytes(text.String()))
	case !isTemplate:
		return value(at, starlark.String(text.String()))
	}
	flush()
	return all
}

// read returns the Value or Concat of text and the fields between it.
func (w *stringWriter) read(at ast.Node, pieces []ast.Span, fields []ast.Expr) ast.Expr {
	var parts []ast.Expr
	for i, e := range fields {
		f := e.(*ast.Field)
		parts = append(parts, value(at, starlark.String(w.unescape(pieces[i])+w.source.Slice(f.Echo))))
		if !f.Echo.Empty() && f.Conversion == "" && f.Spec == nil {
			f.Conversion = "r"
		}
		if f.Spec != nil {
			f.Nested = []ast.Expr{w.read(f, f.Spec, f.Nested)}
		}
		parts = append(parts, f)
	}
	last := w.unescape(pieces[len(fields)])
	if w.bytes {
		return value(at, starlark.Bytes(last))
	}
	return concatenate(at, append(parts, value(at, starlark.String(last))))
}

// unescape returns the text that part of a literal stands for.
func (w *stringWriter) unescape(span ast.Span) string {
	var out []byte
	text := w.source.Text[:span.End]
	for i := span.Start; i < span.End; i++ {
		r := text[i]
		switch {
		case w.bytes && r >= utf8.RuneSelf:
			ast.Fail(i, "a bytes literal can hold only ASCII characters")
		case w.template && (r == '{' || r == '}') && i+1 < span.End && text[i+1] == r:
			i++
		case r != '\\' || w.raw || i+1 == span.End:
		case text[i+1] == '\n':
			i++
			continue
		default:
			code, length := w.decode(i, text[i+1:])
			if simple := strings.IndexRune(`\'"abfnrtv`, text[i+1]); simple >= 0 {
				code, length = rune("\\'\"\a\b\f\n\r\t\v"[simple]), 1
			}
			if !utf8.ValidRune(code) {
				ast.Fail(i, "a string cannot hold %U, which is no Unicode character; write the character itself", code)
			}
			if length > 0 {
				r, i = code, i+length
			}
		}
		if w.bytes {
			out = append(out, byte(r))
		} else {
			out = utf8.AppendRune(out, r)
		}
	}
	return string(out)
}
