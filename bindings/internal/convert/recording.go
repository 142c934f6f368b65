package convert

import (
	"go.starlark.net/starlark"

	"nsstar/bindings/internal/view"
	"nsstar/stdlib/object"
)

// RecordingRow is a view.DictRow for a defaultdict that a component fills. A script
// that keeps the dict, and assigns another after a warm-up, keeps the earlier entries.
func RecordingRow[T any, P Built[T]](name string, data func(in *object.Interp, p *T) view.Mapping, doc string) object.Row {
	open := func(self *object.Object, p *T) *view.Dict {
		shown := shownOf(P(p))
		if shown.recordings == nil {
			shown.recordings = map[string]*view.Dict{}
		}
		if shown.recordings[name] == nil {
			shown.recordings[name] = view.NewDict(self.Interp(), data(self.Interp(), p))
		}
		return shown.recordings[name]
	}
	return object.Property(name, object.Any.Named("dict"),
		func(self *object.Object, p *T) starlark.Value { return open(self, p) },
		func(self *object.Object, p *T, v starlark.Value) error {
			if _, ok := v.(starlark.IterableMapping); !ok {
				return object.WrongType(v, "a dict")
			}
			old := open(self, p)
			if v == starlark.Value(old) {
				return nil
			}
			old.Detach()
			delete(shownOf(P(p)).recordings, name)
			return open(self, p).Replace(v)
		}, doc)
}
