"""Names for annotations. A class serves for most: it can be indexed, joined with | and extended."""

TYPE_CHECKING = False

List, Dict, Set, FrozenSet, Tuple, Type, Text = list, dict, set, frozenset, tuple, type, str

_PLACEHOLDERS = """Annotated Any AnyStr BinaryIO ClassVar Concatenate ContextManager Final Generic IO Literal LiteralString
    Never NoReturn NotRequired Optional Protocol Required Self SupportsFloat SupportsInt TextIO TypeAlias TypeGuard Union Unpack""".split()
_CONTAINERS = {"Counter": "Counter", "DefaultDict": "defaultdict", "Deque": "deque", "OrderedDict": "OrderedDict"}
_made = {}

__all__ = _PLACEHOLDERS + list(_CONTAINERS) + """TYPE_CHECKING List Dict Set FrozenSet Tuple Type Text TypeVar ParamSpec NewType
    cast final overload override no_type_check NamedTuple TypedDict
    Callable Generator Iterable Iterator Mapping MutableMapping Sequence""".split()

def __getattr__(name):
    if name in _PLACEHOLDERS:
        return _made.setdefault(name, class_(name))
    if name in _CONTAINERS:
        return getattr(import_("collections"), _CONTAINERS[name])
    if name.startswith("_") or not hasattr(import_("collections.abc"), name):
        raise_(AttributeError("module 'typing' has no attribute %r" % name))
    return getattr(import_("collections.abc"), name)

def TypeVar(name, *constraints, **options):
    return class_(name)

ParamSpec = TypeVar

def NewType(name, supertype):
    return lambda value: value

def cast(typ, value):
    return value

def final(definition):
    return definition

overload, override, no_type_check = final, final, final

_collections = import_("collections")

def _init_named_tuple(cls):
    own = cls.__dict__
    if NamedTuple in cls.__bases__:
        names = list(own.get("__annotations__", {}))
        _collections._define_fields(cls, names, {name: own[name] for name in names if name in own})

def _new_named_tuple(cls, *args, **kwargs):
    if cls == NamedTuple:
        return _collections.namedtuple(args[0], [name for name, _ in args[1]])
    return _collections._Tuple.__new__(cls, *args, **kwargs)

NamedTuple = class_("NamedTuple", _collections._Tuple, __init_subclass__ = _init_named_tuple, __new__ = _new_named_tuple)

TypedDict = class_(
    "TypedDict",
    __init_subclass__ = lambda cls, total = True: None,
    __new__ = lambda cls, *args, **kwargs: dict if cls == TypedDict else dict(*args, **kwargs),
)
