package runtime

import (
	"bytes"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"nsstar/bindings"
	"nsstar/internal/ast"
	"nsstar/internal/suggest"
	"nsstar/runtime/internal/compile"
	"nsstar/runtime/internal/star"
	"nsstar/runtime/internal/vm"
	"nsstar/runtime/python"
	"nsstar/stdlib"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/show"
)

const (
	mainModule    = "__main__"
	maxScriptSize = 16 << 20
)

// A loader finds, compiles and runs the files of one run.
type loader struct {
	in       *object.Interp
	loaded   func(path string, source []byte)
	root     string // the script's folder
	builtins *object.Namespace
	names    []string // of builtins
	machine  *vm.Machine
	member   starlark.Value               // see compile.Options
	sources  map[string][]byte            // of the user's files, for error reports
	files    map[string]*object.Namespace // by real path
	running  map[*object.Namespace]bool
}

func newLoader() *loader {
	return &loader{
		sources: map[string][]byte{}, files: map[string]*object.Namespace{}, running: map[*object.Namespace]bool{},
	}
}

func (l *loader) start(root string) (err error) {
	l.root = root
	l.in.Files().BeforeChdir(l.anchor)
	stdlib.Install(l.in)
	*object.State[*loader](l.in) = l
	if l.machine, err = vm.New(l.in); err != nil {
		return err
	}
	params := object.Rows{object.Arg("module", object.Any), object.Arg("name", object.String)}
	l.member = l.in.Bind(object.Func("load", params, func(_ *object.Interp, args object.Args) (starlark.Value, error) {
		return l.load(args.At(0).(*object.Namespace), args.Text(1))
	}, ""))
	if l.builtins, err = l.in.Import("builtins"); err == nil {
		l.names = l.builtins.AttrNames()
	}
	return err
}

// anchor makes the paths of the script's folder and files absolute, so that they outlast a change of the working folder.
func (l *loader) anchor() {
	l.root = l.in.Files().Real(l.root)
	for path, module := range l.files {
		module.Set("__file__", starlark.String(filepath.ToSlash(path)))
	}
}

// Exec implements object.Loader.
func (l *loader) Exec(module *object.Namespace, source string) error {
	_, err := l.exec([]byte(source), false, compile.Options{Path: "<" + module.Name() + ">", Module: module})
	return err
}

// Define implements object.Loader.
func (l *loader) Define(module *object.Namespace, source string) error {
	_, err := l.exec([]byte(source), true, compile.Options{Path: "<builtin>", Module: module, Coroutines: true, Hidden: true})
	return err
}

// run runs one of the user's files as a module.
func (l *loader) run(module *object.Namespace, path string, source []byte) error {
	source, err := l.admit(path, source)
	if err != nil {
		return err
	}
	l.files[l.in.Files().Real(path)] = module
	module.Set("__file__", starlark.String(path))
	if isPython(path) && module.Name() == mainModule {
		l.warnOfCopies()
	}
	l.running[module] = true
	defer delete(l.running, module)
	_, err = l.exec(source, isPython(path), compile.Options{Path: path, Module: module})
	return err
}

// admit checks and decodes one of the user's files, and keeps it for error reports.
func (l *loader) admit(path string, source []byte) ([]byte, error) {
	if len(source) > maxScriptSize {
		return nil, raise.Limitf("%s is larger than %s, the limit for a script", path, show.Size(maxScriptSize))
	}
	// The table must be kept from the start for a script that asks for it after the run. Others do not pay for one.
	if bytes.Contains(source, []byte(bindings.FlowStats)) {
		bindings.KeepFlowTables(l.in)
	}
	if l.loaded != nil {
		l.loaded(path, source)
	}
	l.sources[path] = decode(source)
	return l.sources[path], checkText(path, l.sources[path])
}

// decode returns UTF-8 with plain line ends, following a byte-order mark if there is one.
func decode(source []byte) []byte {
	text, _, _ := transform.Bytes(unicode.BOMOverride(encoding.Nop.NewDecoder()), source) // These decoders cannot fail.
	return bytes.ReplaceAll(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
}

func checkText(path string, source []byte) error {
	line, column := int32(1), int32(1)
	for len(source) > 0 {
		r, size := utf8.DecodeRune(source)
		if r == 0 || r == utf8.RuneError && size == 1 {
			return syntax.Error{Pos: syntax.MakePosition(&path, line, column), Msg: "this is not UTF-8 text; save the file as UTF-8"}
		}
		if column++; r == '\n' {
			line, column = line+1, 1
		}
		source = source[size:]
	}
	return nil
}

func isPython(path string) bool { return strings.EqualFold(filepath.Ext(path), ".py") }

// exec compiles and runs Python or Starlark.
func (l *loader) exec(source []byte, isPython bool, opts compile.Options) (_ starlark.Value, err error) {
	var file *ast.File
	if isPython {
		file, err = python.Parse(opts.Path, source, library{l})
	} else {
		file, err = star.Parse(opts.Path, source)
		opts.Coroutines, opts.Predeclared = true, slices.Concat(opts.Module.AttrNames(), l.names, starlark.Universe.Keys())
	}
	if err != nil {
		return nil, err
	}
	if l.running[opts.Module] && opts.Module.Name() == mainModule && !opts.Result {
		l.checkAhead(file, opts.Path)
	}
	opts.Builtin, opts.Member = l.builtins.Original, l.member
	proto, err := compile.File(file, opts)
	if err != nil {
		return nil, err
	}
	return l.machine.Run(proto)
}

// load is one name of a load statement.
func (l *loader) load(module *object.Namespace, name string) (starlark.Value, error) {
	if v, err := l.in.LookupAttr(module, name); v != nil || err != nil {
		return v, err
	}
	if sub, err := l.Find(module.Name() + "." + name); sub != nil || err != nil {
		return sub, err
	}
	hint := suggest.DidYouLookFor(name, module.AttrNames())
	if l.running[module] {
		hint = ", which has not run that far yet: the two files load each other"
	}
	return nil, raise.ImportError.Errorf("cannot import name '%s' from '%s'%s", name, module.Name(), hint)
}
