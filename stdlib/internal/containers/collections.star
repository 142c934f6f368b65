"""The subclasses of dict, and named tuples. A look-up that finds its key stays in Go."""

_itemgetter = import_("operator").itemgetter

def _keys(self):
    return iter(_plain(self))

def _from_keys(cls, iterable, value = None):
    return cls(dict.fromkeys(iterable, value))

def _union(self, other):
    result = self.copy()
    result.update(other)
    return result

def _defaultdict_init(self, default_factory = None, *args, **kwargs):
    if default_factory != None and not callable(default_factory):
        raise_(TypeError("first argument must be callable or None"))
    self.default_factory = default_factory
    _plain(self).update(*args, **kwargs)

def _defaultdict_missing(self, key):
    if self.default_factory == None:
        raise_(KeyError(key))
    value = self.default_factory()
    self[key] = value
    return value

defaultdict = class_(
    "defaultdict",
    dict,
    __init__ = _defaultdict_init,
    __missing__ = _defaultdict_missing,
    __iter__ = _keys,
    __or__ = _union,
    __repr__ = lambda self: "%s(%r, %r)" % (type(self).__name__, self.default_factory, _plain(self)),
    copy = lambda self: type(self)(self.default_factory, self),
)

def _described(self, entries):
    return "%s(%s)" % (type(self).__name__, repr(entries) if entries else "")

def _ordered_eq(self, other):
    if isinstance(other, OrderedDict):
        return list(self.items()) == list(other.items())
    return _plain(self) == _plain(other)

OrderedDict = class_(
    "OrderedDict",
    dict,
    __iter__ = _keys,
    __or__ = _union,
    __eq__ = _ordered_eq,
    __ne__ = lambda self, other: not _ordered_eq(self, other),
    __repr__ = lambda self: _described(self, _plain(self)),
    copy = lambda self: type(self)(self),
    fromkeys = classmethod(_from_keys),
    move_to_end = lambda self, key, last = True: _move_to_end(self, key, last),
    popitem = lambda self, last = True: _pop_item(self, last),
)

def _tally(sign):
    def tally(self, iterable = None, **kwargs):
        counts = _plain(self)
        for source in (() if iterable == None else iterable, kwargs):
            if hasattr(source, "keys"):
                for key, count in source.items():
                    counts[key] = counts.get(key, 0) + sign * count
            else:
                _count(counts, source, sign)

    return tally

def _combine(operation):
    def combine(self, other):
        if not isinstance(other, Counter):
            return NotImplemented
        counts = {key: operation(self[key], other[key]) for key in _plain(self) | _plain(other)}
        return Counter({key: count for key, count in counts.items() if count > 0})

    return combine

def _in_place(method):
    def apply(self, other):
        result = method(self, Counter(other))
        self.clear()
        self.update(result)
        return self

    return apply

def _most_common(self, n = None):
    ranked = sorted(self.items(), key = _itemgetter(1), reverse = True)
    return ranked if n == None else ranked[:max(n, 0)]

def _same_counts(self, other):
    if not isinstance(other, Counter):
        return _plain(self) == _plain(other)
    return all([self[key] == other[key] for key in _plain(self) | _plain(other)])

Counter = class_(
    "Counter",
    dict,
    __init__ = _tally(1),
    __missing__ = lambda self, key: 0,
    __iter__ = _keys,
    __delitem__ = lambda self, key: self.pop(key, None),
    __eq__ = _same_counts,
    __ne__ = lambda self, other: not _same_counts(self, other),
    __le__ = lambda self, other: all([self[key] <= other[key] for key in _plain(self) | _plain(other)]) if isinstance(other, Counter) else NotImplemented,
    __lt__ = lambda self, other: self <= other and self != other,
    __ge__ = lambda self, other: other <= self if isinstance(other, Counter) else NotImplemented,
    __gt__ = lambda self, other: self >= other and self != other,
    __repr__ = lambda self: _described(self, dict(self.most_common())),
    __add__ = _combine(lambda a, b: a + b),
    __sub__ = _combine(lambda a, b: a - b),
    __or__ = _combine(max),
    __and__ = _combine(min),
    __pos__ = lambda self: self + Counter(),
    __neg__ = lambda self: Counter() - self,
    copy = lambda self: type(self)(self),
    elements = lambda self: iter([key for key, count in self.items() for _ in range(count)]),
    most_common = _most_common,
    subtract = _tally(-1),
    total = lambda self: sum(self.values()),
    update = _tally(1),
)
[setattr(Counter, "__i%s__" % name, _in_place(getattr(Counter, "__%s__" % name))) for name in ("add", "sub", "or", "and")]

_KEYWORDS = """False None True and as assert async await break class continue def del elif else except finally
for from global if import in is lambda nonlocal not or pass raise return try while with yield""".split()

_Tuple = class_(
    "tuple",
    tuple,
    __new__ = _new_record,
    __repr__ = lambda self: "%s(%s)" % (type(self).__name__, ", ".join(["%s=%r" % pair for pair in zip(self._fields, self)])),
)

def _make(cls, iterable):
    items = tuple(iterable)
    if len(items) != len(cls._fields):
        raise_(TypeError("Expected %d arguments, got %d" % (len(cls._fields), len(items))))
    return _Tuple.__new__(cls, *items)

def _define_fields(cls, names, defaults):
    """Makes a subclass of _Tuple a named tuple."""
    for i, name in enumerate(names):
        if not name.isidentifier() or name.startswith("_") or name in names[:i] or name in _KEYWORDS:
            raise_(ValueError("field names must be distinct identifiers that are not keywords and do not start with an underscore: %r" % name))
        setattr(cls, name, property(_field_getter(i)))
    cls._fields = tuple(names)
    cls._field_defaults = defaults
    cls.__match_args__ = cls._fields
    cls._make = classmethod(_make)
    cls._asdict = lambda self: dict(zip(names, self))
    cls._replace = lambda self, **changes: _Tuple.__new__(type(self), **(self._asdict() | changes))
    return cls

def namedtuple(typename, field_names, *, defaults = None):
    names = field_names.replace(",", " ").split() if isinstance(field_names, str) else list(field_names)
    defaults = list(defaults or ())
    if len(defaults) > len(names):
        raise_(TypeError("Got more default values than field names"))
    return _define_fields(class_(typename, _Tuple), names, dict(zip(names[len(names) - len(defaults):], defaults)))
