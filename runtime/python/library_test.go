package python_test

import (
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"nsstar/runtime/internal/dialect"
	"nsstar/runtime/python"
	"nsstar/stdlib/object"
)

// library has every module but pandas, and a few builtins.
type library struct{}

func (library) IsBuiltin(name string) bool {
	return starlark.Universe.Has(name) || strings.HasSuffix(name, "Error") ||
		slices.Contains(strings.Fields(`Ellipsis Exception Interrupt ascii classmethod delattr format generator isinstance
			next open pow property slice staticmethod sum super dataclass __name__
			assert_ class_ del_ for_ global_ import_ import_all_ is_ is_sequence_ nonlocal_ raise_ try_ try_import_
			unbound_ unpack_ with_ yield_ yield_from_`), name)
}

func (library) Provides(module, member string) bool {
	return !strings.HasPrefix(module, "pandas") && member != "missing"
}

func (library) Members(module string) ([]string, bool) {
	return []string{"pi", "pow", "sqrt"}, module == "math"
}

func translate(source string) (*python.Translation, error) {
	return python.Translate("test.py", []byte(source), python.Options{Library: library{}})
}

// compile checks that the runtime accepts a translation.
func compile(t *python.Translation) error {
	file, err := t.Parse(object.FileOptions())
	if err != nil {
		return err
	}
	python.RestoreNames(file)
	_, err = dialect.Compile(file, dialect.Options{Lenient: true, IsMethod: func(string) bool { return false }, Names: t.FunctionNames(file)})
	return err
}
