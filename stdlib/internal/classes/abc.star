"""Abstract classes."""

def abstractmethod(function):
    setattr(function, "__isabstractmethod__", True)
    return function

def abstractproperty(function):
    return property(abstractmethod(function))

def _is_abstract(member):
    function = getattr(member, "fget", None) or getattr(member, "__func__", member)
    return is_(getattr(function, "__isabstractmethod__", False), True)

def _init_subclass(cls, **kwargs):
    super(ABC, cls).__init_subclass__(**kwargs)
    cls.__abstractmethods__ = [name for name in dir(cls) if _is_abstract(getattr(cls, name, None))]

def _new(cls, *args, **kwargs):
    missing = cls.__abstractmethods__
    if missing:
        raise_(TypeError("Can't instantiate abstract class %s without an implementation for abstract method%s %s" % (
            cls.__name__,
            "s" if len(missing) > 1 else "",
            ", ".join(map(repr, missing)),
        )))
    return object.__new__(cls)

ABC = class_("ABC", __abstractmethods__ = [], __init_subclass__ = _init_subclass, __new__ = _new)
