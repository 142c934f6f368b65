package row

import (
	"go.starlark.net/starlark"

	"nsstar/bindings/internal/convert"
	"nsstar/bindings/internal/view"
	"nsstar/elements"
	"nsstar/stdlib/object"
)

// Recording is a view.DictRow for a defaultdict that a component fills. A script
// that keeps the dict, and assigns another after a warm-up, keeps the earlier entries.
// divert is then called, and has the component fill the one that [Assigned] returns.
func Recording[T any, P convert.Built[T]](name string, data func(in *object.Interp, p *T) view.Mapping,
	divert func(in *object.Interp, p *T), doc string,
) object.Row {
	get := func(self *object.Object, p *T) starlark.Value {
		shown := shownOf(P(p))
		if own := shown.assigned[name]; own != nil {
			return own
		}
		if shown.recordings == nil {
			shown.recordings, shown.assigned = map[string]*view.Dict{}, map[string]starlark.Value{}
		}
		if shown.recordings[name] == nil {
			shown.recordings[name] = view.NewDict(self.Interp(), data(self.Interp(), p))
		}
		return shown.recordings[name]
	}
	return object.Property(name, object.Any.Named("dict"), get, func(self *object.Object, p *T, v starlark.Value) error {
		in, shown := self.Interp(), shownOf(P(p))
		if keys, _ := in.LookupAttr(v, "keys"); keys == nil {
			return object.WrongType(v, "a dict")
		}
		if v == get(self, p) {
			return nil
		}
		if shown.assigned[name] == nil {
			shown.recordings[name].Detach()
			if err := view.NewDict(in, data(in, p)).Clear(); err != nil {
				return err
			}
		}
		shown.assigned[name] = v
		divert(in, p)
		return nil
	}, doc)
}

// Assigned returns the dict that a script has put in the place of a recording, or nil.
func Assigned(c elements.Component, name string) starlark.Value { return shownOf(c).assigned[name] }

// ListIn returns the list for a key in a script's dict, which it adds if need be.
func ListIn(in *object.Interp, dict, key starlark.Value) starlark.Value {
	if list := convert.Must(convert.CallMethod(in, dict, "get", key)); list != starlark.None {
		return list
	}
	list := starlark.Value(starlark.NewList(nil))
	if factory, _ := in.LookupAttr(dict, "default_factory"); factory != nil && factory != starlark.None {
		list = convert.Must(in.Call(factory))
	}
	return convert.Must(convert.CallMethod(in, dict, "setdefault", key, list))
}
