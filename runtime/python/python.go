// Package python translates Python 3 to Starlark.
//
// The translation is the script's own text wherever Starlark can say the same
// thing, comments included. Elsewhere it calls builtins that stand in for
// Python's keywords, such as class_, yield_ and try_. The package knows nothing
// of the simulator, nor how those builtins work.
package python

import (
	"bytes"

	"go.starlark.net/syntax"

	"nsstar/runtime/python/internal/ast"
	"nsstar/runtime/python/internal/emit"
	"nsstar/runtime/python/internal/lower"
	"nsstar/runtime/python/internal/parse"
)

// A Library tells the translation which builtins and modules exist.
type Library = lower.Library

// Options describe the surroundings of a file.
type Options struct {
	Library Library
	// Imported says that other files import this one, and so may want any of the
	// names that it takes in with "import *".
	Imported bool
}

// A Translation is a Python file in Starlark.
type Translation struct {
	// Text is the Starlark.
	Text string

	filename string
	names    lower.Result
	source   *ast.Source
	output   *emit.Output
}

// Origin returns the place in the Python file that a place in Text stands for.
// Lines and columns count from 1, columns in characters.
func (t *Translation) Origin(line, column int) syntax.Position {
	return t.position(t.output.Origin(t.output.Offset(line, column)))
}

func (t *Translation) position(offset int) syntax.Position {
	line, column := t.source.Position(offset)
	return syntax.MakePosition(&t.filename, int32(line), int32(column))
}

// Translate translates source, which is UTF-8 with line feeds for line ends. If
// that is not valid Python, or uses something that has no translation, the error
// is a syntax.Error.
func Translate(filename string, source []byte, options Options) (*Translation, error) {
	t := &Translation{filename: filename, source: ast.NewSource(bytes.Runes(source))}
	if fault := t.fill(options); fault != nil {
		return nil, syntax.Error{Pos: t.position(fault.Offset), Msg: fault.Message}
	}
	return t, nil
}

func (t *Translation) fill(options Options) (fault *ast.Error) {
	defer ast.Catch(&fault)
	file := parse.File(t.source)
	t.names = lower.File(file, options.Library, options.Imported)
	t.output = emit.File(file)
	t.Text = string(t.output.Text)
	return nil
}
