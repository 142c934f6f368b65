package bindings

import (
	"go.starlark.net/starlark"

	"nsstar/bindings/internal/view"
	"nsstar/stdlib/object"
)

// A LiveDict is a dict whose entries are kept in Go.
type LiveDict = *view.Dict

// Variables returns a module's variables as a dict, changes to which are changes to them.
func Variables(in *object.Interp, module *object.Namespace) LiveDict {
	return view.NewDict(in, view.Mapping{
		Keys: func() (names []starlark.Value) {
			for _, name := range module.InOrder() {
				names = append(names, starlark.String(name))
			}
			return names
		},
		Find: func(key starlark.Value) (starlark.Value, error) {
			if name, ok := key.(starlark.String); ok {
				return module.Variable(string(name)), nil
			}
			return nil, nil
		},
		Set: func(key, value starlark.Value) error {
			name, err := object.String.From(object.Site{In: in}, key)
			if err == nil {
				module.Set(name, value)
			}
			return err
		},
	})
}
