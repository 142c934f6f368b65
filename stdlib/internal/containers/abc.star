"""Abstract containers. Each decides for itself which values are its instances."""

def _abstract(name, test, *bases, **methods):
    return class_(name, __instancecheck__ = staticmethod(test), *bases, **methods)

def _succeeds(function):
    return lambda value: try_(lambda: function(value), TypeError)[1] == None

def _among(*classes):
    return lambda value: isinstance(value, classes)

_deque = import_("collections").deque
_generator = type(generator(lambda: yield_())())

Callable = _abstract("Callable", callable)
Hashable = _abstract("Hashable", _succeeds(hash))
Sized = _abstract("Sized", _succeeds(len))
Iterable = _abstract("Iterable", _succeeds(iter))
Container = _abstract("Container", lambda value: isinstance(value, Collection) or hasattr(value, "__contains__"))
Collection = _abstract("Collection", lambda value: isinstance(value, Sized) and isinstance(value, Iterable))
Iterator = _abstract(
    "Iterator",
    lambda value: isinstance(value, _generator) or hasattr(value, "__next__"),
    Iterable,
    __iter__ = lambda self: self,
)
Generator = _abstract("Generator", _among(_generator), Iterator)
Sequence = _abstract("Sequence", _among(list, tuple, str, bytes, range, _deque), Collection)
MutableSequence = _abstract("MutableSequence", _among(list, _deque), Sequence)
Set = _abstract("Set", _among(set, frozenset), Collection)
MutableSet = _abstract("MutableSet", _among(set), Set)

def _get(self, key, default = None):
    value, error = try_(lambda: self[key], KeyError)
    return value if error == None else default

Mapping = _abstract(
    "Mapping",
    _among(dict),
    Collection,
    __contains__ = lambda self, key: try_(lambda: self[key], KeyError)[1] == None,
    get = _get,
    keys = lambda self: [key for key in self],
    values = lambda self: [self[key] for key in self],
    items = lambda self: [(key, self[key]) for key in self],
)
MutableMapping = _abstract("MutableMapping", _among(dict), Mapping)
