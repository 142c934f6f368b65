"""Abstract classes."""

def abstractmethod(function):
    setattr(function, "__isabstractmethod__", True)
    return function

def abstractproperty(function):
    return property(abstractmethod(function))

def _is_abstract(member):
    function = getattr(member, "fget", None) or getattr(member, "__func__", member)
    return is_(getattr(function, "__isabstractmethod__", False), True)

# The abstract methods of each class, found when it is first called: a base's own
# __init_subclass__ need not pass the news of a subclass on.
_missing = {}

def _new(cls, *args, **kwargs):
    if cls not in _missing:
        _missing[cls] = [name for name in dir(cls) if _is_abstract(getattr(cls, name, None))]
    missing = _missing[cls]
    if missing:
        raise_(TypeError("Can't instantiate abstract class %s without an implementation for abstract method%s %s" % (
            cls.__name__,
            "s" if len(missing) > 1 else "",
            ", ".join(map(repr, missing)),
        )))
    return object.__new__(cls)

ABC = class_("ABC", __new__ = _new)
