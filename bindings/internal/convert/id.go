package convert

import (
	"math"

	"go.starlark.net/starlark"

	"nsstar/elements"
	"nsstar/stdlib/hashed"
	"nsstar/stdlib/object"
	"nsstar/stdlib/show"
)

// ids holds the script values that opaque IDs stand for, such as tuples.
type ids struct {
	keys   hashed.Dict // each value's index in values
	values []starlark.Value
}

// ID converts the name of a flow, host, packet or element: any hashable value.
func ID() object.Converter[elements.ID] {
	return object.Converter[elements.ID]{
		Type: "id",
		From: func(at object.Site, v starlark.Value) (elements.ID, error) { return IDOf(at.In, v) },
		To:   func(at object.Site, id elements.ID) starlark.Value { return IDValue(at.In, id) },
	}
}

// IDOf returns the ID for a hashable value. Equal values have the same ID, but see [Twin].
func IDOf(in *object.Interp, v starlark.Value) (elements.ID, error) {
	switch v := v.(type) {
	case starlark.Int:
		if n, ok := v.Int64(); ok && n != math.MinInt64 {
			return elements.Number(int(n)), nil
		}
	case starlark.Float:
		if f := float64(v); f == math.Trunc(f) && math.Abs(f) < 1<<53 {
			return elements.Number(int(f)), nil
		}
	case starlark.String:
		return elements.Name(string(v)), nil
	case starlark.NoneType:
		return elements.NoID(), nil
	case object.Scalar:
		return IDOf(in, v.Unwrapped())
	}
	return RunOf(in).ids.opaque(v)
}

func (t *ids) opaque(v starlark.Value) (elements.ID, error) {
	index, found, err := t.keys.Get(v)
	if err != nil {
		return elements.ID{}, object.WrongType(v, "an id: a number, a string or another hashable value")
	}
	if !found {
		index = &opaqueID{id: elements.Opaque(len(t.values), show.Str(v))}
		t.values = append(t.values, v)
		err = t.keys.SetKey(v, index)
	}
	return index.(*opaqueID).id, err
}

type opaqueID struct {
	object.Opaque
	id elements.ID
}

// Twin returns the other ID of an equal value: that of 1 for True or for an
// IntEnum's member, and the other way round. It returns id if there is none.
func Twin(in *object.Interp, id elements.ID) elements.ID {
	v := IDValue(in, id)
	twin := object.Plain(v)
	if n, ok := object.AsNum(twin); ok && n.Int {
		twin = object.NumValue(n)
	}
	if twin.Type() == v.Type() {
		if known := Must(RunOf(in).ids.keys.Find(v)); known != nil {
			return known.(*opaqueID).id
		}
	}
	return Must(IDOf(in, twin))
}

func (r *Run) twin(id elements.ID) elements.ID {
	if len(r.ids.values) == 0 {
		return id
	}
	return Twin(r.In, id)
}

// IDValue returns the value that an ID was made from.
func IDValue(in *object.Interp, id elements.ID) starlark.Value {
	if n, ok := id.Number(); ok {
		return starlark.MakeInt(n)
	}
	if name, ok := id.Name(); ok {
		return starlark.String(name)
	}
	if key, ok := id.Opaque(); ok {
		return RunOf(in).ids.values[key]
	}
	return starlark.None
}
