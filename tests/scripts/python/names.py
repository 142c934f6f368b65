"""Names that mean something to Starlark, or to the translation."""

import json
from math import pow

load, load_ = 0.5, "another"


def offered(load=load):
    return load * 2


class Link:
    def __init__(self, load):
        self.load = load

    def load_(self):
        return self.load


link = Link(load=0.25)
print(load, load_, offered(), offered(**{"load": 2}), link.load_(), vars(link), getattr(link, "load"), callable(json.load))
print(pow(2, 3), 2**3)


def source():
    yield 1


generator = source()
set, list, slice, isinstance, tuple = range(5)


def later():
    yield {*generator}


print(next(later()), [*"ab"], (*"c",))


def uses_max():
    return max(1, 2)


print(uses_max())
max = 7
sum = sum(x for x in [1, 2])
µ = 1
print(max, sum, μ)
