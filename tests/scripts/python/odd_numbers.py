# NaN beside what is no number, and instances of classes that extend int and float.
import enum
import math

nan = float("nan")
for other in None, "a", [], 1, True, 10**30:
    for compare in lambda: nan < other, lambda: other >= nan, lambda: nan != other, lambda: min(other, nan):
        try:
            print(compare(), end=" ")
        except TypeError:
            print("TypeError", end=" ")
    print("for", other)

class Level(enum.IntEnum):
    HIGH = 3

class Seconds(float):
    pass

for x in Level.HIGH, Seconds(2.5):
    print(divmod(7, x), divmod(7.5, x), divmod(x, 2), sum([0.1, x, 0.2]))

class Real:
    def __float__(self):
        return 2.5

print(math.floor(Real()), math.trunc(Seconds(2.5)), math.trunc(Level.HIGH))
try:
    math.trunc(Real())
except TypeError as error:
    print(error)
