"""Loops with else, match, assert, and scopes."""

from dataclasses import dataclass
from enum import Enum

for limit in (2, 9):
    for i in range(4):
        for j in range(2):
            if j:
                break
        else:
            print("never")
        if i == limit: break
    else:
        print("no break below", limit)
        continue
    print("broke at", i)
n = 0
while n < 2: n += 1
else: print("while ended", n)

assert n == 2
assert n, print("the message is not evaluated")
for check in (lambda: n > 5, lambda: n):
    try:
        assert check(), f"n is {n}"
        assert not n
    except AssertionError as e:
        print("assert:", e.args)


@dataclass
class Point:
    x: int
    y: int


class Kind(Enum):
    DATA = 1
    ACK = 2


def describe(value):
    match value:
        case None | True:
            return "singleton"
        case 0 | -1 | "zero" as small:
            return f"small {small}"
        case Kind.ACK:
            return "ack"
        case int(n) if n > 100:
            return f"big {n}"
        case []:
            return "empty"
        case [x] | (x, None):
            return f"one {x}"
        case [first, *middle, last]:
            return f"{first} {middle} {last}"
        case {"op": op, **rest}:
            return f"{op} {rest}"
        case Point(0, y=0):
            return "origin"
        case Point(x, y) if x == y:
            return f"diagonal {x}"
        case str():
            return "text"
        case other:
            return f"other {other}"


for value in (None, 1, -1, Kind.ACK, 200, (), [5], [6, None], (1, 2, 3, 4), {"op": "+", "n": 1}, "ab",
              Point(0, 0), Point(2, 2), Point(1, 2)):
    print(describe(value))
match = case = type = 1
print(match, case, type)

total = 0


def add(n):
    global total, fresh
    total += n
    fresh = total


def counter():
    count = 0

    def step():
        nonlocal count
        count += 1
        return count
    return step


add(2); add(3)
step = counter()
print(total, fresh, step(), step(), counter()())
if __name__ == "__main__":
    print("main")
