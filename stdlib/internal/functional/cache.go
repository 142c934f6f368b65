package functional

import (
	"slices"

	"go.starlark.net/starlark"

	"nsstar/stdlib/hashed"
	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
	"nsstar/stdlib/unboxed"
)

const unlimited = -1

// cache is a function under lru_cache.
type cache struct {
	fn           starlark.Value
	limit        int // or unlimited
	typed        bool
	results      *hashed.Dict // from the least to the most recently used
	hits, misses int
}

func cacheTable() *object.Table[cache] {
	limit := object.Optional(py.Count, unlimited)
	return &object.Table[cache]{
		Name: "_lru_cache_wrapper",
		New: func(_ *object.Object, args object.Args) (*cache, error) {
			return &cache{fn: args.At(0), limit: args.Int(1), typed: args.Bool(2), results: new(hashed.Dict)}, nil
		},
		Rows: object.Rows{
			object.Arg("function", object.Callable), object.Arg("maxsize", limit), py.Flag("typed", false),
			object.Method("__call__", object.Rows{object.Rest("args", ""), object.Keywords("kwargs", "")}, callCached, "").Quick(1, quickHit).Quick(2, quickHit),
			object.Method("__get__", py.Params("instance", "owner"), func(self *object.Object, _ *cache, args object.Args) (starlark.Value, error) {
				if instance := py.Given(args, 0); instance != nil {
					return &object.BoundMethod{Self: instance, Func: self}, nil
				}
				return self, nil
			}, ""),
			object.Method("cache_info", nil, func(_ *object.Object, c *cache, args object.Args) (starlark.Value, error) {
				return py.Record(args.In, "CacheInfo", "hits misses maxsize currsize",
					starlark.MakeInt(c.hits), starlark.MakeInt(c.misses), limit.To(object.Site{}, c.limit), starlark.MakeInt(c.results.Len())), nil
			}, ""),
			object.Method("cache_clear", nil, func(_ *object.Object, c *cache, _ object.Args) (starlark.Value, error) {
				c.hits, c.misses = 0, 0
				return nil, c.results.Clear()
			}, ""),
		},
	}
}

func (c *cache) key(args object.Args) starlark.Value {
	if len(args.Rest) == 1 && len(args.Keywords) == 0 {
		switch only := args.Rest[0]; only.(type) {
		case starlark.Int, starlark.String:
			return only
		}
	}
	key := append(slices.Clone(args.Rest), object.NotImplemented) // It sets the keywords apart.
	for _, pair := range args.Keywords {
		key = append(key, pair...)
	}
	if c.typed {
		for _, v := range key {
			key = append(key, args.In.TypeOf(v))
		}
	}
	return key
}

func callCached(_ *object.Object, c *cache, args object.Args) (starlark.Value, error) {
	key := c.key(args)
	if c.limit == unlimited {
		if result := py.Lookup(args.In, c.results, key); result != nil {
			c.hits++
			return result, nil
		}
	}
	result, found, err := c.results.Delete(key)
	if found {
		c.hits++
	} else if err == nil {
		c.misses++
		result, err = args.In.CallKw(c.fn, args.Rest, args.Keywords)
	}
	if err == nil {
		err = c.results.SetKey(key, result)
	}
	if err == nil && c.limit != unlimited && c.results.Len() > c.limit {
		c.results.PopItem(false)
	}
	return result, err
}

// quickHit finds the result for one or two arguments, in a cache that has no order to keep.
func quickHit(in *object.Interp, self, x, y unboxed.Value) (v unboxed.Value) {
	c := object.NativeOf[cache](self)
	if c == nil || c.limit != unlimited || c.typed || !x.IsInt() && !x.IsString() {
		return v
	}
	key := in.Box(x)
	if !y.Empty() {
		if !y.IsInt() && !y.IsString() {
			return v
		}
		tuple, items := unboxed.NewTuple(3)
		items[0], items[1], items[2], key = key, in.Box(y), object.NotImplemented, tuple.Ref()
	}
	if v = unboxed.Of(py.Lookup(in, c.results, key)); !v.Empty() {
		c.hits++
	}
	return v
}
