"""Enumerations. Defining a subclass turns its plain attributes into members."""

_operator = import_("operator")

auto = class_("auto")

def _is_member(name, value):
    behaviour = ("function", "property", "classmethod", "staticmethod", "cached_property", "type")
    return not (name.startswith("_") and name.endswith("_")) and type(value).__name__ not in behaviour

def _instance(cls, name, value):
    arguments = value if isinstance(value, tuple) else (value,)
    if hasattr(cls, "_new_member_"):
        member = cls._new_member_(cls, *arguments)
        value = getattr(member, "_value_", value)
    elif cls._member_type_ == object:
        member = object.__new__(cls)
    else:
        value = cls._member_type_(value)
        member = cls._member_type_.__new__(cls, value)
    member.name, member.value, member._name_, member._value_ = name, value, name, value
    return member

def _find(cls, value):
    for member in cls.__members__.values():
        if member.value == value:
            return member
    return None

def _mix_in(cls):
    """Puts the methods of an enum before those of a base such as int."""
    cls.__new__ = _new
    for base in cls.__mro__:
        if base in (int, float, str, tuple):
            cls._member_type_ = base
    for name in ("__repr__", "__str__", "__format__", "__or__", "__and__", "__xor__", "__ror__", "__rand__", "__invert__", "__bool__"):
        owners = [base for base in cls.__mro__ if name in base.__dict__ and base not in (cls._member_type_, object)]
        if owners:
            setattr(cls, name, owners[0].__dict__[name])

def _init_subclass(cls):
    own = cls.__dict__
    if "__new__" in own:
        cls._new_member_ = own["__new__"]
    _mix_in(cls)
    if "__init__" in own:
        # Looking a member up calls __init__ again, so that must do nothing.
        cls._initialize_ = own["__init__"]
        cls.__init__ = lambda self, *args: None
    cls.__members__ = {}
    cls._combinations_ = {}
    values, numbered = [], {}
    for name, value in own.items():
        if not _is_member(name, value):
            continue
        if isinstance(value, auto):
            if value not in numbered:  # ALIAS = RED names the same auto() again
                numbered[value] = cls._generate_next_value_(name, 1, len(values), values)
            value = numbered[value]
        values.append(value)
        fresh = _instance(cls, name, value)
        member = _find(cls, fresh.value)
        if member == None:
            member = fresh
            member._initialize_(*(value if isinstance(value, tuple) else (value,)))
        cls.__members__[name] = member
        if name not in ("name", "value"):
            setattr(cls, name, member)

def _define(base, name, names, start):
    if isinstance(names, str):
        names = names.replace(",", " ").split()
    if isinstance(names, dict) or not all([isinstance(item, str) for item in names]):
        return class_(name, base, **dict(names))
    members = {}
    for member in names:
        members[member] = base._generate_next_value_(member, start, len(members), list(members.values()))
    return class_(name, base, **members)

def _new(cls, value, names = None, *, start = 1, module = None):
    if names != None:
        return _define(cls, value, names, start)
    member = value if isinstance(value, cls) else _find(cls, value)
    if member == None:
        member = cls._missing_(value)
    if member == None:
        raise_(ValueError("%r is not a valid %s" % (value, cls.__name__)))
    return member

Enum = class_(
    "Enum",
    __members__ = {},
    _member_type_ = object,
    __new__ = _new,
    __init_subclass__ = _init_subclass,
    __class_iter__ = lambda cls: [member for name, member in cls.__members__.items() if member.name == name],
    __class_getitem__ = lambda cls, name: cls.__members__[name],
    __repr__ = lambda self: "<%s.%s: %r>" % (type(self).__name__, self.name, self.value),
    __str__ = lambda self: "%s.%s" % (type(self).__name__, self.name),
    __format__ = lambda self, spec: format(str(self), spec),
    __copy__ = lambda self: self,
    _initialize_ = lambda self, *args: None,
    _missing_ = classmethod(lambda cls, value: None),
    _generate_next_value_ = staticmethod(lambda name, start, count, values: max(values) + 1 if values else start),
)

def _value(operand):
    return operand.value if isinstance(operand, Enum) else operand

# The members of these print as their values do.
_AS_VALUE = {"__str__": lambda self: str(self.value), "__format__": lambda self, spec: format(self.value, spec) if spec else str(self)}

IntEnum = class_("IntEnum", int, Enum, **_AS_VALUE)
StrEnum = class_("StrEnum", str, Enum, _generate_next_value_ = staticmethod(lambda name, *rest: name.lower()), **_AS_VALUE)

def _all_flags(cls):
    bits = 0
    for member in cls:
        bits |= member.value
    return bits

def _combination(cls, value):
    if not isinstance(value, int) or value & ~_all_flags(cls):
        return None
    if value not in cls._combinations_:
        name = "|".join([member.name for member in cls if member.value & value and member.value.bit_count() == 1])
        cls._combinations_[value] = _instance(cls, name or None, value)
    return cls._combinations_[value]

def _bitwise(apply):
    return lambda self, other: type(self)(apply(self.value, _value(other)))

Flag = class_(
    "Flag",
    Enum,
    __or__ = _bitwise(_operator.or_),
    __and__ = _bitwise(_operator.and_),
    __xor__ = _bitwise(_operator.xor),
    __ror__ = _bitwise(_operator.or_),
    __rand__ = _bitwise(_operator.and_),
    __invert__ = lambda self: type(self)(_all_flags(type(self)) & ~self.value),
    __bool__ = lambda self: self.value != 0,
    __iter__ = lambda self: iter([member for member in type(self) if member.value & self.value and member.value.bit_count() == 1]),
    __contains__ = lambda self, other: self.value & other.value == other.value,
    __repr__ = lambda self: Enum.__repr__(self) if self.name else "<%s: 0>" % type(self).__name__,
    __str__ = lambda self: Enum.__str__(self) if self.name else "%s(0)" % type(self).__name__,
    _missing_ = classmethod(_combination),
    _generate_next_value_ = staticmethod(lambda name, start, count, values: 1 << max(values).bit_length() if values else start),
)
IntFlag = class_("IntFlag", int, Flag, **_AS_VALUE)

def unique(cls):
    aliases = ["%s -> %s" % (name, member.name) for name, member in cls.__members__.items() if member.name != name]
    if aliases:
        raise_(ValueError("duplicate values found in %s: %s" % (cls.__name__, ", ".join(aliases))))
    return cls
