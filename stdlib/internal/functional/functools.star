"""The parts of functools that are not on a hot path."""

def update_wrapper(wrapper, wrapped):
    for name in ("__module__", "__name__", "__qualname__", "__doc__"):
        if hasattr(wrapped, name):
            setattr(wrapper, name, getattr(wrapped, name))
    setattr(wrapper, "__wrapped__", wrapped)
    return wrapper

def wraps(wrapped):
    return lambda wrapper: update_wrapper(wrapper, wrapped)

def lru_cache(maxsize = 128, typed = False):
    if callable(maxsize):
        return lru_cache()(maxsize)
    return lambda function: update_wrapper(_lru_cache_wrapper(function, maxsize, typed), function)

def cache(function):
    return lru_cache(None)(function)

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
