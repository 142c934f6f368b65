"""Classes, and decorators on them and on functions."""

import functools
from abc import ABCMeta, abstractmethod
from dataclasses import dataclass, field
from enum import IntEnum, auto
from typing import *

RATE = 10


def put(item):
    return f"global put {item}"


class Queue:
    """Holds things."""

    RATE = RATE * 2
    LIMIT = RATE + 1
    made = 0
    sizes = [n * RATE for n in range(LIMIT - 19)]

    def __init__(self, limit=LIMIT):
        Queue.made += 1
        self.__items = []
        self._limit = limit

    def put(self, item):
        self.__items.append(item)
        return put(item)

    add = put

    @property
    def limit(self):
        return self._limit

    @limit.setter
    def limit(self, value):
        self._limit = max(value, 1)

    @staticmethod
    def unit():
        return "packets"

    @classmethod
    def small(cls):
        return cls(1)

    def __len__(self):
        return len(self.__items)

    def __iter__(self):
        yield from self.__items

    def __repr__(self):
        return f"{__class__.__name__}/{type(self).__name__}({self.__items})"

    class Stats:
        drops = 0

        def __init__(self):
            super().__init__()
            self.seen = self.drops

    if RATE > 5:
        def speed(self): return "fast"
    else:
        def speed(self): return "slow"


class Logged:
    def put(self, item):
        try:
            return "logged " + super().put(item)
        finally:
            self.__items = "the mixin's own"


class Both(Logged, Queue):
    ...


q = Both.small()
q.limit = -4
print(q.put(1), q.add(2), q, len(q), list(q), q.limit, q.unit(), q.speed(), q._Logged__items)
print(Queue.made, Queue.RATE, Queue().limit, Queue.sizes, Queue.Stats().seen, Queue.__doc__, Queue.Stats.__name__)
print([c.__name__ for c in Both.__mro__])


class Queue(Queue):
    def unit(self):
        return super().unit() + " again"


class Queue(Queue):
    def unit(self):
        return super().unit() + " and again"


print(Queue().unit())


class Box(Generic[TypeVar("T")]):
    Items = Dict[str, Tuple[int, ...]]


def make(scale):
    class Scaled:
        factor = scale

        def apply(self, x):
            return x * scale * self.factor
    return Scaled


print(make(2)().apply(1), make(3)().apply(1))

registry = []


def register(label):
    def decorate(thing):
        registry.append(label)
        return thing
    return decorate


def twice(function):
    @functools.wraps(function)
    def wrapper(*args, **kwargs):
        return 2 * function(*args, **kwargs)
    return wrapper


@register("outer")
@twice
@register("inner")
def length(text):
    return len(text)


@register("class")
class Ordered:
    first = registry.append("first")

    @register("method")
    @twice
    def size(self):
        return 4

    second = registry.append("second")
    third = second


print(length("abc"), length.__name__, Ordered().size(), registry)


class Shape(metaclass=ABCMeta):
    def __init_subclass__(cls, sides=0):
        cls.sides = sides

    @abstractmethod
    def area(self): ...


class Square(Shape, sides=4):
    def area(self):
        return 1


try:
    Shape()
except TypeError:
    print("abstract", Square.sides, Square().area())


@dataclass(order=True)
class Job:
    priority: int  # lower goes first
    load: float = 0.5
    tags: list[str] = field(default_factory=list, compare=False)
    kind = "not a field"


class Hop(NamedTuple):
    node: str
    delay: float = 0.0


class State(IntEnum):
    IDLE = auto()
    BUSY = auto()
    START = IDLE


print(Job(2, load=0.9), Job(1) < Job(2), Job.kind, Hop("a"), list(State), State.BUSY.name)
