"""Moments and durations, each held as a number of microseconds."""

_operator = import_("operator")

_SECOND = 1000000
_DAY = 86400 * _SECOND

def _comparable():
    def comparison(holds):
        return lambda self, other: holds(self._ticks, other._ticks) if type(self) == type(other) else NotImplemented

    methods = {"__%s__" % name: comparison(getattr(_operator, name)) for name in ("eq", "lt", "le", "gt", "ge")}
    return methods | {"__hash__": lambda self: hash(self._ticks)}

def _fraction(microseconds):
    return ".%06d" % microseconds if microseconds else ""

def _delta_init(self, days = 0, seconds = 0, microseconds = 0, milliseconds = 0, minutes = 0, hours = 0, weeks = 0):
    self._ticks = round((weeks * 7 + days) * _DAY + (hours * 3600 + minutes * 60 + seconds) * _SECOND + milliseconds * 1000 + microseconds)
    self.days = self._ticks // _DAY
    self.seconds, self.microseconds = divmod(self._ticks % _DAY, _SECOND)

def _delta(ticks):
    return timedelta(microseconds = ticks)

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
    __mul__ = lambda self, factor: _delta(self._ticks * factor),
    __rmul__ = lambda self, factor: self * factor,
    __truediv__ = lambda self, other: self._ticks / other._ticks if isinstance(other, timedelta) else _delta(self._ticks / other),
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
    fromtimestamp = staticmethod(lambda timestamp: _moment(_local(round(timestamp * _SECOND)))),
    now = staticmethod(lambda: datetime.fromtimestamp(import_("time").time())),
    isoformat = lambda self, sep = "T": self.strftime("%F") + sep + self.strftime("%T") + _fraction(self.microsecond),
    strftime = lambda self, format: _strftime(self._ticks, format),
    weekday = lambda self: (self._ticks // _DAY + 3) % 7,
    **_comparable()
)
