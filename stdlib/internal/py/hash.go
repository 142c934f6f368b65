package py

import (
	"hash/fnv"

	"go.starlark.net/starlark"

	"nsstar/stdlib/internal/pyhash"
	"nsstar/stdlib/object"
)

// Hash is hash(v). It aborts if v has none.
func Hash(in *object.Interp, v starlark.Value) starlark.Value {
	_, err := v.Hash()
	Check(in, err)
	plain := repeatable(in, v)
	if _, isObject := v.(*object.Object); isObject {
		return plain
	}
	hash, _ := pyhash.Of(plain)
	return starlark.MakeInt64(hash)
}

// repeatable replaces what pyhash cannot hash by ints. Starlark's own hash of a
// long string changes from run to run.
func repeatable(in *object.Interp, v starlark.Value) starlark.Value {
	switch v := v.(type) {
	case starlark.Int, starlark.Float, starlark.Bool, starlark.NoneType:
		return v
	case starlark.Tuple:
		items := make(starlark.Tuple, len(v))
		for i, item := range v {
			items[i] = repeatable(in, item)
		}
		return items
	case *object.Object:
		if own := Special(in, v, "__hash__"); own != nil {
			return own
		}
		return starlark.MakeUint64(v.ID() >> 4)
	}
	if v.Type() == "frozenset" {
		total := starlark.MakeInt(0)
		for item := range Each(in, v) {
			total = total.Add(Hash(in, starlark.Tuple{item}).(starlark.Int))
		}
		return total
	}
	h := fnv.New64a()
	_, _ = h.Write([]byte(object.Str(v))) // A hash cannot fail.
	return starlark.MakeUint64(h.Sum64())
}
