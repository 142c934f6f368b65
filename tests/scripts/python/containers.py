"""Displays, comprehensions, generator expressions and calls."""

import itertools

xs, d = [1, 2], {"a": 1}
print({3, 1, 2}, {x % 2 for x in range(5)}, {*xs, 0}, [*xs, 9, *"ab"], (*xs, 3), {**d, "b": 2, **{"a": 3}})
values = *xs, 4
for v in *xs, 5:
    print(v, end=" ")
print(values, [*xs] is xs)


def show(*args, **kwargs):
    print(args, kwargs)


show(*xs, 3, *xs, k=1, **d, **{"z": 0})
show(*xs, k=2)
show(k=2, *xs)
show(**d, last=1)


def kinds(a, b=2, /, c=3, *, d, e: int = 5) -> tuple:
    return a, b, c, d, e


print(kinds(1, d=4), (lambda a, /, b: a - b)(3, b=1))

seen = []


def spy(x):
    seen.append(x)
    return x


print(any(spy(x) > 1 for x in range(9)), all(spy(x) for x in [1, 0, 2]), seen)
squares = (x * x for x in itertools.count() if x % 2 if x > 1)
print(next(squares), next(squares), next((x for x in xs if x > 5), None))
pairs = ((i, j) for i in range(3) if i for j in itertools.count(i) if j != 2)
print(list(itertools.islice(pairs, 3)))
print(list(zip((k + str(v) for k, v in d.items()), (a + b + i for i, (a, b) in enumerate([(1, 2)])))))
once = (x for x in xs)
xs = [7]
print(list(once), list(once))
print(sum(x for x in xs), max((x for x in [1, 3]), default=0), ", ".join(str(x) for x in range(3)))
print(sorted({k: v for k, v in zip("ba", [1, 2])}.items()), dict((k, 0) for k in "xy"))


class Grid:
    def __getitem__(self, key):
        return key

    def __setitem__(self, key, value):
        print("set", key, value)

    def __delitem__(self, key):
        print("del", key)


g = Grid()
print(g[1:2, ::3], g[:, 0], g[1,], g[2:], g[*xs])
g[:, 1] = 0
del g[1:3]
