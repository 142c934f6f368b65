"""Operators that Starlark lacks or reads differently."""

calls = []


def note(x):
    calls.append(x)
    return x


print(2**10, -2**2, (-2)**2, 2**-1, 2**3**2, 2 * 3**2, -note(3)**note(2))
n = 3
n **= 2
table = {"k": [2]}
table[note("k")][note(0)] **= 5
print(n, table, calls)

calls.clear()
print(1 < n < 10, 1 < n <= 8, 0 <= n != 4 in [4], not 1 < 2 < 3, (1 < 2 < 3) == True)
print(note(1) < note(2) < note(3) < note(0) < note(9), calls)

a, b = [], []
alias = a
print(a is b, a is alias, a is not b, a is None, a is not None, None is None, (n > 1) is True, 1 is not True)
print(a is alias is not b)


class Matrix:
    def __init__(self, value):
        self.value = value

    def __matmul__(self, other):
        return Matrix(self.value * 10 + other.value)

    def __eq__(self, other):
        return self.value == other.value


m = Matrix(1) @ Matrix(2)
m @= Matrix(3)
print(m.value, m is None, m is not None)
print(3 in{1, 3}, not{1}, 1if n else 2, ... is Ellipsis)
