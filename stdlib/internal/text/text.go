// Package text declares the modules json, csv, string and pprint.
package text

import (
	"embed"
	"io/fs"
	"strings"

	"go.starlark.net/starlark"

	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
	"nsstar/stdlib/show"
)

//go:embed python
var embedded embed.FS

// pythonFiles holds what is written in Python.
func pythonFiles() fs.FS {
	files, _ := fs.Sub(embedded, "python") // The name is valid.
	return files
}

// Modules returns this package's modules.
func Modules() []*object.Module {
	pprint := &object.Module{Name: "pprint", Doc: "`pprint`, `pp`, `pformat` and `PrettyPrinter`.", Python: pythonFiles()}
	return []*object.Module{jsonModule(), csvModule(), stringModule(), pprint}
}

func stringModule() *object.Module {
	const (
		lower, upper, digits = "abcdefghijklmnopqrstuvwxyz", "ABCDEFGHIJKLMNOPQRSTUVWXYZ", "0123456789"
		punctuation, space   = "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~", " \t\n\r\v\f"
	)
	set := func(name string, characters starlark.String, doc string) object.Member {
		return object.Const(name, characters, doc)
	}
	return &object.Module{Name: "string", Doc: "Sets of ASCII characters.", Members: []object.Member{
		set("ascii_lowercase", lower, "a to z."), set("ascii_uppercase", upper, "A to Z."), set("ascii_letters", lower+upper, "a to z, then A to Z."),
		set("digits", digits, "0 to 9."), set("octdigits", "01234567", "0 to 7."), set("hexdigits", digits+"abcdefABCDEF", "Hexadecimal digits."),
		set("punctuation", punctuation, "Punctuation."), set("whitespace", space, "White space."),
		set("printable", digits+lower+upper+punctuation+space, "Digits, letters, punctuation and white space."),
		object.Func("capwords", object.Rows{py.Text("s"), object.Arg("sep", object.Optional(object.String, "")).Default(starlark.None)}, func(in *object.Interp, args object.Args) (starlark.Value, error) {
			words, separator := strings.Fields(args.Text(0)), " "
			if args.Text(1) != "" {
				words, separator = strings.Split(args.Text(0), args.Text(1)), args.Text(1)
			}
			for i, word := range words {
				words[i] = show.Str(py.Call(in, py.Attr(in, starlark.String(word), "capitalize")))
			}
			return starlark.String(strings.Join(words, separator)), nil
		}, "Capitalizes each word."),
	}}
}
