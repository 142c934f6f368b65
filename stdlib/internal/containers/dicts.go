package containers

import (
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"nsstar/stdlib/hashed"
	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/unboxed"
)

// The inner loops of Counter and OrderedDict.

func mappingArg() object.Row {
	return object.Arg("mapping", object.Converter[*hashed.Dict]{Type: "dict", From: func(_ object.Site, v starlark.Value) (*hashed.Dict, error) {
		if d, ok := py.AsDict(v); ok {
			return d, nil
		}
		return nil, object.WrongType(v, "a dict")
	}})
}

// count adds a step to the count of each key.
func count(in *object.Interp, args object.Args) (starlark.Value, error) {
	counts, step := object.Get[*hashed.Dict](args, 0), args.At(2)
	for key := range py.Each(in, args.At(1)) {
		if place, _, sure := counts.Peek(unboxed.Of(key)); sure && place != nil {
			if n, by := unboxed.Of(*place), unboxed.Of(step); n.IsInt() && by.IsInt() {
				*place = starlark.MakeInt64(n.Int() + by.Int())
				continue
			}
		}
		total := step
		if before := py.Lookup(in, counts, key); before != nil {
			total = py.Binary(in, syntax.PLUS, before, step)
		}
		py.Check(in, counts.SetKey(key, total))
	}
	return nil, nil
}

func moveToEnd(_ *object.Interp, args object.Args) (starlark.Value, error) {
	return nil, move(object.Get[*hashed.Dict](args, 0), args.At(1), args.Bool(2))
}

func quickMoveToEnd(in *object.Interp, mapping, key, last unboxed.Value) (v unboxed.Value) {
	if d, ok := py.AsDict(mapping.Box()); ok && last.IsBool() {
		py.Check(in, move(d, in.Box(key), last.Bool()))
		return unboxed.None
	}
	return v
}

func move(d *hashed.Dict, key starlark.Value, last bool) error {
	v, found, err := d.Delete(key)
	switch {
	case err != nil:
		return err
	case !found:
		return raise.KeyError.With(key)
	case last:
		return d.SetKey(key, v)
	}
	others := d.Clone()
	if err := d.Clear(); err != nil {
		return err
	}
	if err := d.SetKey(key, v); err != nil {
		return err
	}
	return d.Merge(others)
}
