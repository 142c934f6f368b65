"""Classes that extend int, float, str and tuple, and keys that are equal to others."""

import copy
import csv
import json
import math
import sys
from collections import defaultdict, namedtuple
from enum import Enum, IntEnum, IntFlag, auto


class Priority(IntEnum):
    LOW = 0
    HIGH = 1

    def __str__(self):
        return self.name.lower()


class Kind(int, Enum):
    DATA = 1
    ACK = auto()


class Role(str, Enum):
    HOST = "host"
    SWITCH = "switch"


class Bits(IntFlag):
    SYN = 1
    ACK = 2


class Link(Enum):
    def __new__(cls, code, rate):
        member = object.__new__(cls)
        member._value_, member.rate = code, rate
        return member

    SLOW = "s", 10
    FAST = "f", 1000


queues = [[], []]
queues[Priority.HIGH].append("p")
queues[Priority.LOW] = ["q"]
print(queues, {1: "a"}[Priority.HIGH], {Priority.HIGH: "a"}.get(1), 1 in {Priority.HIGH}, Priority.LOW in {0}, 2 in {Priority.HIGH})
print(Kind.ACK, f"{Kind.ACK} {Priority.HIGH:02d} {Priority.LOW}", divmod(Kind.ACK, 2), repr(Kind.ACK), Kind.ACK + 1, 5 - Kind.ACK, Kind(2) is Kind.ACK, Kind.DATA < Kind.ACK)
print(Role.HOST, Role.HOST == "host", Role("switch"), Role.HOST.upper(), "a " + Role.HOST, ",".join(Role), {"host": 1}[Role.HOST])
print(json.dumps({Role.HOST: [Kind.ACK, Role.SWITCH], Priority.LOW: 0}), isinstance(Kind.ACK, int), isinstance(Role.HOST, str))
print(repr(Bits.SYN | Bits.ACK), Bits.SYN in Bits(3), Bits(3) & 2, ~Bits.SYN, Bits.ACK << 1, Link("f").rate, list(Link), bool(Priority.LOW))
csv.writer(sys.stdout, lineterminator="\n").writerow([Role.HOST, Kind.ACK])
counts = defaultdict(int)
counts[Priority.HIGH] += 1
counts[1] += 1
print(dict(counts), copy.deepcopy(Kind.ACK) is Kind.ACK)

Edge = namedtuple("Edge", "a b")
loads = {(1, 2): 5, Edge(3, 4): 6}
loads[Edge(1, 2)] += 1
loads[3, 4] += 1
print(loads, Edge(1, 2) in loads, loads.get((3, 4)), loads.pop(Edge(1, 2)), (4, 3) in loads)
nested = Edge([1], 2)
print(copy.deepcopy(nested), copy.deepcopy(nested).a is nested.a, copy.copy(nested).a is nested.a)


class Seconds(float):
    def __str__(self):
        return f"{self:.1f} s"


class Sequence(int):
    def __new__(cls, n):
        return super().__new__(cls, n % 8)

    def __add__(self, other):
        return Sequence(int(self) + other)


class Point(tuple):
    def __new__(cls, x, y):
        return super().__new__(cls, (x, y))


class Name(str):
    pass


t = Seconds(1.0)
print(t, f"{t}", [t], t + 1, 2 * t, t // 0.1, t**2, -t, round(t), math.sqrt(t), t < 2, t.is_integer(), max(t, 0.5), type(t + t))
print(Sequence(7) + 3, type(Sequence(7) + 3).__name__, 1 + Sequence(9), list(range(Sequence(10))), "%d" % Sequence(3), hash(Sequence(3)))
x, y = Point(1, 2)
print(x, y, Point(1, 2), Point(1, 2)[::-1], len(Point(1, 2)), Point(1, 2) + (3,), Point(1, 2) < (1, 3), 2 in Point(1, 2))
print(Name("ab"), [Name("ab")], Name("ab")[1], len(Name("ab")), Name("%d") % 3, list(Name("ab")), bool(Name("")), int(Name("12")))

source = target = "a"
print({source: 1, target: 2}, {1: "int", 1.0: "float", True: "bool"})

rounds = []
for n in (1, 2):
    rounds.append([lambda: i for i in range(n)])
print([[f() for f in made] for made in rounds])

header = bytes([0x45, 0, 255])
print(header[0] >> 4, header[-1] == 255, header[1:], "a".encode()[0], b"-".join([header, b"a"]))
