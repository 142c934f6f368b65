"""Products of variables, whose types the text does not show."""


class Scaled:
    def __mul__(self, other):
        return "left", other

    def __rmul__(self, other):
        return "right", other

    def __imul__(self, other):
        return "in place", other


def times(x, y):
    return x * y


for count in 9, 2, 0, -20:
    print([times(x, count) for x in ([1], (1,), "ab", b"a", 3, 0.5, Scaled())])
    print([times(count, x) for x in ([1], (1,), "ab", b"a", 30, 0.5, Scaled())])
print(times(True, 20), times(2**70, 2**70), times(Scaled(), [1]), times("a", Scaled()))
for x, y in ([1], [2]), ("a", 0.5), (None, 20), (0.5, "a"):
    try:
        times(x, y)
    except TypeError:
        print("TypeError")

n = 10
items = alias = [0]
scaled = Scaled()
items *= n
scaled *= n
print(alias, scaled, slice(1, slice(2)))
print("banana".replace("an", "_"), "banana".replace("a", "", 2), "µs".replace("", "-"), "aa".replace("a", "b", 0))
