"""The environment. What a script sets is seen by that script alone."""

_assigned = {}

def getenv(key, default = None):
    return _assigned[key] if key in _assigned else _getenv(key) or default

def _get(self, key):
    if key not in self:
        raise_(KeyError(key))
    return getenv(key)

def _set(self, key, value):
    if not isinstance(value, str):
        raise_(TypeError("str expected, not %s" % type(value).__name__))
    _assigned[key] = value

def _setdefault(self, key, value):
    if key not in self:
        self[key] = value
    return self[key]

environ = class_(
    "_Environ",
    __contains__ = lambda self, key: getenv(key) != None,
    __getitem__ = _get,
    __setitem__ = _set,
    __iter__ = lambda self: raise_(NotImplementedError("os.environ cannot be listed; ask for a variable by its name")),
    get = lambda self, key, default = None: getenv(key, default),
    setdefault = _setdefault,
)()

PathLike = class_("PathLike", __instancecheck__ = staticmethod(lambda value: hasattr(value, "__fspath__")))
