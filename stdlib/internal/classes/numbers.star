"""The abstract kinds of number."""

def _kind(name, classes):
    return class_(name, __instancecheck__ = staticmethod(lambda value: isinstance(value, classes)))

Number = _kind("Number", (int, float))
Real = _kind("Real", (int, float))
Integral = _kind("Integral", int)
