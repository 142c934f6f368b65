"""Chained, starred and annotated assignments, slices, del and :=."""

a = b = c = []
a.append(1)
i = j = 0
(x, y), z = pair = (1, 2), 3
print(a, b is c, i, j, x, y, z, pair)


class Node:
    next = None


head = tail = Node()
tail.next = tail = Node()
print(head.next is tail)

first, *rest = [1, 2, 3]
*init, last = "abc"
p, (q, *r), *s, t = 1, (2, 3, 4), 5, 6, 7
[u, *v] = range(1)
one, = [1]
single = 1,
print(first, rest, init, last, p, q, r, s, t, u, v, one, single)
for key, *values in [(1, 2, 3), (4,)]:
    print(key, values)
print([(k, more) for k, *more in ["ab", "c"]], list(k for k, *_ in ["xy"]))
try:
    k, m, *n = [1]
except ValueError as error:
    print(error)

count: int = 5
later: list[int]
count += 1
type Pair[T] = tuple[T, T]

xs = list(range(10))
xs[1:3] = ["a"]
xs[::4] = "XYZ"
xs[:1] += [0]
del xs[0], xs[-1]
print(count, xs)
del xs[::2]
del xs[:1]
d = {"a": 1, "b": 2}
del d["a"]
head.label = 1
del head.label
print(xs, d, hasattr(head, "label"))
for container, key in ((d, "zz"), (xs, 9), ((1,), 0)):
    try:
        del container[key]
    except (KeyError, IndexError, TypeError) as e:
        print(type(e).__name__, e)
del count
try:
    print(count)
except NameError:
    print("count is gone")

if (n := len(xs)) > 1:
    print("length", n)
elif (m := n + 1) > 1:
    print("never")
stack = [0, 3, 2]
while (top := stack.pop()) > 0:
    if top == 3:
        continue
    print("top", top)
print([half for k in range(5) if (half := k / 2) >= 1], half, top)


def running(values):
    total = 0
    if values and (peak := max(values)) > 2:
        return [total := total + v for v in values], total, peak
    return any((big := v) > 1 for v in values), big


print(running([1, 2, 3]), running([1, 2]))
