"""The types of some built-in values, and a plain holder of attributes."""

NoneType = type(None)
FunctionType = type(lambda: None)
LambdaType = FunctionType
GeneratorType = type(generator(lambda: yield_())())

def MethodType(function, instance):
    return import_("functools").partial(function, instance)

def _init(self, **attributes):
    for name, value in attributes.items():
        setattr(self, name, value)

def _repr(self):
    name = "namespace" if type(self) == SimpleNamespace else type(self).__name__
    return "%s(%s)" % (name, ", ".join(["%s=%r" % pair for pair in vars(self).items()]))

SimpleNamespace = class_(
    "SimpleNamespace",
    __init__ = _init,
    __repr__ = _repr,
    __eq__ = lambda self, other: vars(self) == vars(other) if isinstance(other, SimpleNamespace) else NotImplemented,
)
