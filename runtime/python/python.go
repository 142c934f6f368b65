// Package python translates Python 3 to Starlark.
//
// The translation is the script's own text wherever Starlark can say the same
// thing, comments included. Elsewhere it calls builtins that stand in for
// Python's keywords, such as class_, yield_ and try_. The package knows nothing
// of the simulator, nor how those builtins work.
package python

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"nsstar/runtime/python/internal/ast"
	"nsstar/runtime/python/internal/emit"
	"nsstar/runtime/python/internal/lower"
	"nsstar/runtime/python/internal/parse"
)

// A Library tells the translation which builtins and modules exist.
type Library = lower.Library

// An Export is a name that "from module import *" binds.
type Export = lower.Export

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
	// Exports is what "import *" takes from the file.
	Exports []Export
	// Methods maps each function that was a method to a name like "Port.put".
	Methods map[string]string

	source *ast.Source
	output *emit.Output
}

// Origin returns the place in the Python file that a place in Text stands for.
// Lines and columns count from 1, columns in characters.
func (t *Translation) Origin(line, column int) (int, int) {
	return t.source.Position(t.output.Origin(t.output.Offset(line, column)))
}

// An Error says why a file cannot be translated: it is not valid Python, or it
// uses something that has no translation.
type Error struct {
	Filename     string
	Line, Column int
	Message      string
}

func (e *Error) Error() string {
	return fmt.Sprintf("%s:%d:%d: %s", e.Filename, e.Line, e.Column, e.Message)
}

// Translate translates the Python file source. Its error is an *Error.
func Translate(filename string, source []byte, options Options) (*Translation, error) {
	t := &Translation{}
	if fault := t.fill(source, options); fault != nil {
		line, column := t.source.Position(fault.Offset)
		return nil, &Error{Filename: filename, Line: line, Column: column, Message: fault.Message}
	}
	return t, nil
}

func (t *Translation) fill(source []byte, options Options) (fault *ast.Error) {
	defer ast.Catch(&fault)
	t.decode(source)
	file := parse.File(t.source)
	result := lower.File(file, options.Library, options.Imported)
	t.output = emit.File(file)
	t.Text, t.Exports, t.Methods = string(t.output.Text), result.Exports, result.Methods
	return nil
}

// decode reads UTF-8, or what a byte-order mark announces, with any line ends.
func (t *Translation) decode(source []byte) {
	text, _, _ := transform.Bytes(unicode.BOMOverride(encoding.Nop.NewDecoder()), source) // these decoders cannot fail
	text = bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
	t.source = ast.NewSource([]rune(strings.ReplaceAll(string(text), "\r", "\n")))
	if !utf8.Valid(text) {
		ast.Fail(slices.Index(t.source.Text, utf8.RuneError), "this is not UTF-8 text; save the file as UTF-8")
	}
	if at := slices.Index(t.source.Text, 0); at >= 0 {
		ast.Fail(at, "this is not a text file: it holds a null byte")
	}
}
