"""The parts of functools that are not on a hot path."""

def update_wrapper(wrapper, wrapped):
    for name in ("__module__", "__name__", "__qualname__", "__doc__"):
        if hasattr(wrapped, name):
            setattr(wrapper, name, getattr(wrapped, name))
    setattr(wrapper, "__wrapped__", wrapped)
    return wrapper

def wraps(wrapped):
    return lambda wrapper: update_wrapper(wrapper, wrapped)

def _cached(function, maxsize, typed):
    results = {}  # from the least to the most recently used
    counts = [0, 0]  # hits, misses

    def wrapper(*args, **kwargs):
        key = (args, tuple(kwargs.items()))
        if typed:
            key += tuple([type(v) for v in args + tuple(kwargs.values())])
        if key in results:
            counts[0] += 1
            result = results.pop(key)
        else:
            counts[1] += 1
            result = function(*args, **kwargs)
        results[key] = result
        if maxsize != None and len(results) > maxsize:
            results.pop(next(iter(results)))
        return result

    def cache_info():
        info = import_("collections").namedtuple("CacheInfo", "hits misses maxsize currsize")
        return info(counts[0], counts[1], maxsize, len(results))

    def cache_clear():
        results.clear()
        counts[0], counts[1] = 0, 0

    setattr(wrapper, "cache_info", cache_info)
    setattr(wrapper, "cache_clear", cache_clear)
    return update_wrapper(wrapper, function)

def lru_cache(maxsize = 128, typed = False):
    if callable(maxsize):
        return _cached(maxsize, 128, typed)
    return lambda function: _cached(function, maxsize, typed)

def cache(function):
    return _cached(function, None, False)

def _cached_get(self, instance, owner = None):
    if instance == None:
        return self
    value = self.func(instance)
    object.__setattr__(instance, self.attrname, value)
    return value

cached_property = class_(
    "cached_property",
    __init__ = lambda self, func: setattr(self, "func", func),
    __set_name__ = lambda self, owner, name: setattr(self, "attrname", name),
    __get__ = _cached_get,
)

def cmp_to_key(compare):
    return class_(
        "KeyWrapper",
        __init__ = lambda self, obj: setattr(self, "obj", obj),
        __lt__ = lambda self, other: compare(self.obj, other.obj) < 0,
        __le__ = lambda self, other: compare(self.obj, other.obj) <= 0,
        __eq__ = lambda self, other: compare(self.obj, other.obj) == 0,
    )

# The orders (-1: below, 0: equal, 1: above) for which each comparison holds.
_HOLDS = {"__lt__": [-1], "__le__": [-1, 0], "__gt__": [1], "__ge__": [0, 1]}

def _derived(root, name):
    def compare(self, other):
        result = getattr(self, root)(other)
        if result == NotImplemented:
            return result
        possible = [order for order in (-1, 0, 1) if (order in _HOLDS[root]) == bool(result)]
        if len(possible) > 1:
            possible = [0] if self == other else [order for order in possible if order != 0]
        return possible[0] in _HOLDS[name]

    return compare

def total_ordering(cls):
    roots = [name for name in _HOLDS if hasattr(cls, name)]
    if not roots:
        raise_(ValueError("must define at least one ordering operation: < > <= >="))
    for name in _HOLDS:
        if name not in roots:
            setattr(cls, name, _derived(roots[0], name))
    return cls
