"""Identifiers. They leave the stream of the module random alone, as Python's do."""

_int = int

def _init(self, hex = None, *, int = None):
    if (hex == None) == (int == None):
        raise_(TypeError("UUID() takes either hex or int"))
    self.hex = "%032x" % int if hex == None else hex.strip("{}").replace("-", "").lower()
    if len(self.hex) != 32:
        raise_(ValueError("a UUID has 32 hexadecimal digits"))
    self.int = _int(self.hex, 16)

UUID = class_(
    "UUID",
    __init__ = _init,
    __str__ = lambda self: "-".join([self.hex[start:stop] for start, stop in ((0, 8), (8, 12), (12, 16), (16, 20), (20, 32))]),
    __repr__ = lambda self: "UUID('%s')" % self,
    __eq__ = lambda self, other: isinstance(other, UUID) and self.int == other.int,
    __lt__ = lambda self, other: self.int < other.int,
    __hash__ = lambda self: hash(self.int),
    __int__ = lambda self: self.int,
    bytes = property(lambda self: self.int.to_bytes(16)),
)

def _random(version):
    bits = (_fresh() << 126 | _fresh() << 63 | _fresh()) % (1 << 128)
    version_at, variant_at = 76, 62  # the positions of RFC 9562's fields
    return UUID(int = bits & ~(15 << version_at | 3 << variant_at) | version << version_at | 2 << variant_at)

def uuid1():
    return _random(1)  # The clock and the machine's address would keep a run from repeating.

def uuid4():
    return _random(4)
