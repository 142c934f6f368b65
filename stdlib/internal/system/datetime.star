"""Moments and durations, each held as a number of microseconds."""

_operator = import_("operator")

_SECOND = 1000000
_DAY = 86400 * _SECOND
_UNITS = (1, 1000, _SECOND, 60 * _SECOND, 3600 * _SECOND, _DAY, 7 * _DAY)

def _comparable():
    def comparison(holds):
        return lambda self, other: holds(self._ticks, other._ticks) if type(self) == type(other) else NotImplemented

    methods = {"__%s__" % name: comparison(getattr(_operator, name)) for name in ("eq", "lt", "le", "gt", "ge")}
    return methods | {"__hash__": lambda self: hash(self._ticks)}

def _fraction(microseconds):
    return ".%06d" % microseconds if microseconds else ""

def _delta_init(self, days = 0, seconds = 0, microseconds = 0, milliseconds = 0, minutes = 0, hours = 0, weeks = 0):
    # Whole units and whole microseconds are added exactly, and only what is left of them is rounded.
    whole, left = 0, 0.0
    for amount, unit in zip((microseconds, milliseconds, seconds, minutes, hours, days, weeks), _UNITS):
        part = (amount - int(amount)) * unit
        whole, left = whole + int(amount) * unit + int(part), left + (part - int(part))
    self._ticks = whole - whole % 2 + round(left + whole % 2)
    self.days = self._ticks // _DAY
    self.seconds, self.microseconds = divmod(self._ticks % _DAY, _SECOND)

def _delta(ticks):
    return timedelta(microseconds = ticks)

def _scaled(delta, top, bottom):
    """delta * top / bottom, rounded once, halves to even."""
    ticks, rest = divmod(delta._ticks * top, bottom)
    return _delta(ticks + (2 * abs(rest) + ticks % 2 > abs(bottom)))

def _delta_str(self):
    days = "%d day%s, " % (self.days, "" if abs(self.days) == 1 else "s") if self.days else ""
    return days + "%d:%02d:%02d" % (self.seconds // 3600, self.seconds // 60 % 60, self.seconds % 60) + _fraction(self.microseconds)

def _delta_repr(self):
    parts = ["%s=%d" % (name, getattr(self, name)) for name in ("days", "seconds", "microseconds") if getattr(self, name)]
    return "datetime.timedelta(%s)" % (", ".join(parts) or "0")

timedelta = class_(
    "timedelta",
    __init__ = _delta_init,
    __str__ = _delta_str,
    __repr__ = _delta_repr,
    __bool__ = lambda self: self._ticks != 0,
    __neg__ = lambda self: _delta(-self._ticks),
    __add__ = lambda self, other: _delta(self._ticks + other._ticks) if isinstance(other, timedelta) else NotImplemented,
    __sub__ = lambda self, other: self + -other,
    __mul__ = lambda self, factor: _scaled(self, *factor.as_integer_ratio()),
    __rmul__ = lambda self, factor: self * factor,
    __truediv__ = lambda self, other: self._ticks / other._ticks if isinstance(other, timedelta) else _scaled(self, *other.as_integer_ratio()[::-1]),
    __floordiv__ = lambda self, other: self._ticks // other._ticks if isinstance(other, timedelta) else _delta(self._ticks // _operator.index(other)),
    __mod__ = lambda self, other: _delta(self._ticks % other._ticks),
    __abs__ = lambda self: _delta(abs(self._ticks)),
    total_seconds = lambda self: self._ticks / _SECOND,
    **_comparable()
)

def _fields(ticks):
    return [int(text) for text in _strftime(ticks, "%Y %m %d %H %M %S %f").split()]

def _moment_init(self, year, month, day, hour = 0, minute = 0, second = 0, microsecond = 0):
    given = [year, month, day, hour, minute, second, microsecond]
    self._ticks = _midnight(year, month, day) + (hour * 3600 + minute * 60 + second) * _SECOND + microsecond
    if _fields(self._ticks) != given:
        raise_(ValueError("there is no date and time %r" % (tuple(given),)))
    self.year, self.month, self.day, self.hour, self.minute, self.second, self.microsecond = given

def _moment(ticks):
    return datetime(*_fields(ticks))

def _moment_add(self, other):
    return _moment(self._ticks + other._ticks) if isinstance(other, timedelta) else NotImplemented

def _moment_repr(self):
    fields = _fields(self._ticks)
    while len(fields) > 5 and not fields[-1]:
        fields.pop()
    return "datetime.datetime%r" % (tuple(fields),)

datetime = class_(
    "datetime",
    __init__ = _moment_init,
    __str__ = lambda self: self.isoformat(" "),
    __repr__ = _moment_repr,
    __format__ = lambda self, spec: self.strftime(spec) if spec else str(self),
    __add__ = _moment_add,
    __radd__ = _moment_add,
    __sub__ = lambda self, other: _delta(self._ticks - other._ticks) if isinstance(other, datetime) else self + -other,
    fromtimestamp = staticmethod(lambda timestamp: _moment(_local(timedelta(seconds = timestamp)._ticks))),
    now = staticmethod(lambda: datetime.fromtimestamp(import_("time").time())),
    isoformat = lambda self, sep = "T": self.strftime("%F") + sep + self.strftime("%T") + _fraction(self.microsecond),
    strftime = lambda self, format: _strftime(self._ticks, format),
    weekday = lambda self: (self._ticks // _DAY + 3) % 7,
    **_comparable()
)
