"""Dataclasses. A class's __annotations__ holds each field's class or, for any other type, its text."""

MISSING = class_("_MISSING_TYPE")()
KW_ONLY = class_("KW_ONLY")
InitVar = class_("InitVar")
Field = class_("Field", __repr__ = lambda self: "Field(name=%r)" % self.name)
FrozenInstanceError = class_("FrozenInstanceError", AttributeError)

_repr = repr

def field(*, default = MISSING, default_factory = MISSING, init = True, repr = True, hash = None, compare = True, metadata = None, kw_only = MISSING):
    if not is_(default, MISSING) and not is_(default_factory, MISSING):
        raise_(ValueError("cannot specify both default and default_factory"))
    f = Field()
    f.name, f.default, f.default_factory, f.metadata = None, default, default_factory, metadata or {}
    f.init, f.repr, f.hash, f.compare, f.kw_only = init, repr, hash, compare, kw_only
    return f

def _marker(annotation):
    """The name at the head of an annotation: ClassVar for typing.ClassVar[int]."""
    return str(annotation).strip("\"'").partition("[")[0].rpartition(".")[2]

def _own_field(cls, name, annotation, kw_only):
    f = getattr(cls, name, MISSING)
    if not isinstance(f, Field):
        f = field(default = f)
    elif is_(f.default, MISSING):
        delattr(cls, name)
    else:
        setattr(cls, name, f.default)
    if isinstance(f.default, (list, dict, set)):
        raise_(ValueError("mutable default %r for field %s is not allowed: use default_factory" % (type(f.default), name)))
    f.name, f.type, f._init_only = name, annotation, _marker(annotation) == "InitVar"
    if is_(f.kw_only, MISSING):
        f.kw_only = kw_only
    return f

def _collect(cls, kw_only):
    found = {}
    for base in reversed(cls.__mro__[1:]):
        found.update(base.__dict__.get("__dataclass_fields__", {}))
    for name, annotation in cls.__dict__.get("__annotations__", {}).items():
        if _marker(annotation) == "KW_ONLY":
            kw_only = True
        elif _marker(annotation) != "ClassVar":
            found[name] = _own_field(cls, name, annotation, kw_only)
    return found

def _check_defaults(positional):
    previous = None
    for f in positional:
        if not is_(f.default, MISSING) or not is_(f.default_factory, MISSING):
            previous = f
        elif previous != None:
            raise_(TypeError("non-default argument %r follows default argument %r" % (f.name, previous.name)))

def _tuple_text(owner, fields):
    return "(%s)" % "".join(["%s.%s, " % (owner, f.name) for f in fields])

def _init_text(cls, declared, frozen):
    positional, named, body = ["_self_"], [], []
    for n, f in enumerate(declared):
        value, param = f.name, f.name
        if not is_(f.default_factory, MISSING):
            made = "_fields_[%d].default_factory()" % n
            value, param = "%s if %s is _MISSING_ else %s" % (made, f.name, f.name) if f.init else made, f.name + "=_MISSING_"
        elif not is_(f.default, MISSING):
            value, param = f.name if f.init else None, "%s=_fields_[%d].default" % (f.name, n)
        elif not f.init:
            value = None
        if f.init:
            (named if f.kw_only else positional).append(param)
        if value != None and not f._init_only:
            body.append(("_store_(_self_, '%s', %s)" if frozen else "_self_.%s = %s") % (f.name, value))
    if hasattr(cls, "__post_init__"):
        body.append("_self_.__post_init__(%s)" % ", ".join([f.name for f in declared if f._init_only]))
    return "def __init__(%s): %s" % (", ".join(positional + (["*"] + named if named else [])), "; ".join(body) or "pass")

def _comparison_text(name, compared):
    sign = {"eq": "==", "lt": "<", "le": "<=", "gt": ">", "ge": ">="}[name]
    text = "def __%s__(a, b):\n  if type(a) is not type(b): return NotImplemented\n" % name
    for f in compared:
        verdict = "False" if name == "eq" else "x %s y" % sign
        text += "  x = a.%s; y = b.%s\n  if not (x == y or x is y): return %s\n" % (f.name, f.name, verdict)
    return text + "  return %s" % ("=" in sign)

def _methods(cls, declared, lines):
    """Compiles methods, which are then as quick as if the script had written them."""
    name = cls.__name__ if cls.__name__.isidentifier() else "dataclass"
    for f in declared:
        if not f.name.isidentifier():
            raise_(TypeError("Field names must be valid identifiers: %r" % f.name))
    scope = {"_fields_": declared, "_MISSING_": MISSING, "_store_": object.__setattr__}
    exec("class %s:\n " % name + "\n ".join(lines + ["pass"]), scope)
    return dict(scope[name].__dict__)

def _frozen_set(self, name, value):
    raise_(FrozenInstanceError("cannot assign to field %r" % name))

def _frozen_delete(self, name):
    raise_(FrozenInstanceError("cannot delete field %r" % name))

def dataclass(cls = None, *, init = True, repr = True, eq = True, order = False, unsafe_hash = False, frozen = False, match_args = True, kw_only = False, slots = False):
    def process(cls):
        own = cls.__dict__
        cls.__dataclass_fields__ = _collect(cls, kw_only)
        declared = list(cls.__dataclass_fields__.values())
        positional = [f for f in declared if f.init and not f.kw_only]
        stored = fields(cls)
        compared = [f for f in stored if f.compare]
        hashed = [f for f in stored if (f.compare if f.hash == None else f.hash)]
        shown = [f.name for f in stored if f.repr]
        lines = [_comparison_text(name, compared) for name in ["eq"] * eq + ["lt", "le", "gt", "ge"] * order]
        lines.append("def __hash__(a): return hash(%s)" % _tuple_text("a", hashed))
        if init:
            _check_defaults(positional)
            lines.append(_init_text(cls, declared, frozen))
        made = _methods(cls, declared, lines)
        hash_method = made.pop("__hash__")
        if repr:
            made["__repr__"] = lambda self: "%s(%s)" % (type(self).__qualname__, ", ".join([name + "=" + _repr(getattr(self, name)) for name in shown]))
        if frozen:
            made.update(__setattr__ = _frozen_set, __delattr__ = _frozen_delete)
        if slots:
            made["__slots__"] = tuple([f.name for f in stored])
        if match_args:
            made["__match_args__"] = tuple([f.name for f in positional])
        for name, member in made.items():
            if name not in own:
                setattr(cls, name, member)
        if own.get("__hash__") == None and (unsafe_hash or eq):
            cls.__hash__ = hash_method if unsafe_hash or frozen else None
        return cls

    return process if cls == None else process(cls)

def is_dataclass(obj):
    return hasattr(obj, "__dataclass_fields__")

def fields(class_or_instance):
    if not is_dataclass(class_or_instance):
        raise_(TypeError("must be called with a dataclass type or instance"))
    return tuple([f for f in class_or_instance.__dataclass_fields__.values() if not f._init_only])

def _unpacked(value, build):
    if is_dataclass(value) and not isinstance(value, type):
        return build([(f.name, _unpacked(getattr(value, f.name), build)) for f in fields(value)])
    if type(value) in (list, tuple):
        return type(value)([_unpacked(item, build) for item in value])
    if isinstance(value, dict):
        return {_unpacked(key, build): _unpacked(item, build) for key, item in value.items()}
    return import_("copy").deepcopy(value)

def asdict(obj, *, dict_factory = dict):
    fields(obj)
    return _unpacked(obj, dict_factory)

def astuple(obj):
    fields(obj)
    return _unpacked(obj, lambda pairs: tuple([value for _, value in pairs]))

def replace(obj, **changes):
    return type(obj)(**({f.name: getattr(obj, f.name) for f in fields(obj) if f.init} | changes))
