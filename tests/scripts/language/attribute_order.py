"""An instance's attributes come in the order in which it got them, and __slots__ admits no others."""
import copy
from dataclasses import dataclass, fields


class Node:
    def __init__(self, *names):
        for name in names:
            setattr(self, name, len(name))


for names in ["a b c", "c a", "b c a d", "a c"] * 2:
    node = Node(*names.split())
    node.e = 0
    print(list(vars(copy.copy(node))), end=" ")
    del node.a
    node.a = 1
    print(list(vars(node)))


class Point:
    __slots__ = ("x", "__y")

    def __init__(self):
        self.x = self.__y = 0


class Labelled(Point):
    pass


@dataclass(slots=True)
class Hop:
    at: Node
    count: int = 0
    after: "Hop" = None


for thing in Point(), Labelled(), Hop(None):
    try:
        thing.label = "new"
    except AttributeError as error:
        print(error)
    print(hasattr(thing, "__dict__"))
print([field.type for field in fields(Hop)])


class Moved:
    __module__ = "elsewhere"


print(Moved, Moved.__module__)
