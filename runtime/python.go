package runtime

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"nsstar/runtime/python"
	"nsstar/stdlib/files"
	"nsstar/stdlib/object"
)

// Port writes the Starlark translation of the Python file opts.Path to opts.Stdout.
// It runs none of the user's code. A failure is an *Error.
func Port(ctx context.Context, opts Options) error {
	return perform(ctx, opts, func(l *loader) error {
		source, err := l.begin(opts)
		if err == nil {
			source, err = l.admit(opts.Path, source)
		}
		if err != nil {
			return err
		}
		translation, err := python.Translate(opts.Path, source, library{l})
		if err != nil {
			return err
		}
		_, err = l.in.Stdout.WriteString(translation)
		return err
	})
}

// warnOfCopies speaks up if Python would take ns.py or SimPy from beside the
// script: a user's changes to that copy have no effect here.
func (l *loader) warnOfCopies() {
	for _, name := range []string{"ns", "simpy"} {
		if folder := l.in.Files().Join(l.root, name); l.isFile(files.Under(folder, "__init__.py")) {
			l.in.Warn("the package %s is built in, so the folder %s is not used", name, folder)
		}
	}
}

// library tells the translator what a run can import, and runs no user's file to find out.
type library struct{ *loader }

func (l library) IsBuiltin(name string) bool {
	return slices.Contains(l.names, name) || starlark.Universe.Has(name)
}

func (l library) Provides(name, member string) bool {
	if !l.in.IsBuiltinModule(name) {
		return strings.HasPrefix(name, ".") || l.search(filepath.Join(strings.Split(name, ".")...)) != ""
	}
	if member == "" || l.in.MustWait(name+"."+member) {
		return true
	}
	module, err := l.in.Preview(name)
	if err != nil {
		return true // The script's own import will report this.
	}
	v, _ := l.in.LookupAttr(module, member)
	return v != nil
}

func (l library) Members(name string) ([]string, bool) {
	if !l.in.IsBuiltinModule(name) {
		return nil, false
	}
	module, err := l.in.Preview(name)
	if err != nil {
		return nil, false
	}
	names, err := module.PublicNames()
	return names, err == nil
}

// unshadowed leaves out the standard modules that a file beside a Python script
// replaces, as statistics.py would in Python.
func unshadowed(modules []*object.Module, opts Options) []*object.Module {
	if !isPython(opts.Path) {
		return modules
	}
	folder := filepath.Dir(files.Real(files.Under(opts.Dir, opts.Path)))
	return slices.DeleteFunc(modules, func(m *object.Module) bool {
		// CPython has these before it looks at any folder.
		early := []string{"abc", "builtins", "io", "itertools", "math", "os", "sys", "time"}
		file := m.Name + ".py"
		if strings.Contains(m.Name, ".") || slices.Contains(early, m.Name) || file == filepath.Base(opts.Path) {
			return false
		}
		_, err := os.Stat(filepath.Join(folder, file))
		return err == nil
	})
}
