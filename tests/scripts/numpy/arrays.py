"""Making, indexing and combining arrays."""

import numpy as np

a = np.array([3, 1, 2])
m = np.arange(12).reshape(3, 4)
print(a, repr(a), a.dtype, a.shape, a.ndim, a.size, len(m), isinstance(a, np.ndarray))
print(np.array([1, 2.5]), np.array([True, 2]), np.array([1.9, -1.9], dtype=int), np.array(range(3), dtype="float64"))
print(np.array([None, 1], dtype=float), np.array([a, a * 2]), a.dtype == int, m.dtype != np.float64, repr(a.dtype))
print(np.zeros(2), np.ones((2, 2), dtype=int), np.full(3, 7), np.full_like(a, 2.9), np.zeros_like(a), np.zeros(2, bool))
print(np.arange(3), np.arange(1, 2, 0.1), np.arange(5, 0, -2), np.arange(0), np.arange(3.0), np.arange(0, 3, 0.5, dtype=int))
print(np.linspace(0, 1, 5), np.linspace(0, 1, 4, endpoint=False), np.linspace(2, 3, 1), np.logspace(0, 2, 3))
print(np.linspace(0, 10, 4, dtype=int), np.linspace(0, 1, 3, retstep=True)[1], np.fromiter((i * i for i in range(3)), float))
print(np.eye(2), np.eye(2, 3, 1), np.identity(2), np.diag([1, 2]), np.diag(m), np.diag(m, 1), np.diag([1], -1), sep="\n")

print("arithmetic")
print(a + 1, 1 - a, a * a, a / 2, 7 // a, -a % 2, a**2, 2**a, a**0.5, -a, abs(-a), [1, 1, 1] + a, a * [2], sep="\n")
f = np.array([-7.5, 7.5, 0.3])
print(f // 2, f % 2, f % -0.1, f // 0.1, f / 0, a // 0, np.array([2**62]) * 4, a << 2, a & 1, a ^ 1, ~a)
print(m + np.array([[10], [20], [30]]), m * np.arange(4), m.T, m @ m.T, m @ np.ones(4), a @ a, sep="\n")
print(a > 1, 2 >= a, a == [3, 0, 2], a != 1, (a > 1) & (a < 3), ~(a > 1), (a > 1) + (a > 2), (a > 1) * 2.5)
print(2 in a, 9 in a, bool(np.array([1])), a is None, sum(a), max(a), sorted(a.tolist()), [int(x) for x in a])

print("subscripts")
print(a[0], a[-1], a[1:], a[::-1], a[5:], a[[0, 0, 2]], a[a > 1], a[[True, False, True]], a[[]], a[:, None].shape)
print(m[1], m[1, 2], m[1][2], m[:, 0], m[1:, ::-2], m[[0, 2]], m[[0, 2], [1, 3]], m[:, [1, 3]], m[m % 5 == 0], sep="\n")
cube = np.arange(24).reshape(2, 3, 4)
print(cube[0, :, [1, 2]], cube[:, 1, [1, 2]], cube[[0, 1], :, [1, 2]], cube[:, m > 9], m[a > 1, 1:3], sep="\n")
for row in m[:2]:
    first, *rest = row
    print(first, len(rest))

print("assignment")
view, twin = m[1], m
view[0] = 99
view += 1
twin *= 2
m[0, :] = 0
m[m > 100] = -1
m[2, [0, 1]] = [7.9, 8.9]
m[:, 3] += 5
print(m)
b = np.arange(6.0)
b[1:] = b[:-1]
b /= 2
c, d = b.copy(), b.__deepcopy__({})
b.fill(1)
print(b, c, d, np.asarray(b) is b, np.array(b) is b)
np.fill_diagonal(m, 3)
a.sort()
print(m, a, a.astype(float), m.flatten()[:3], m.reshape(-1, 6).shape, m.tolist(), np.array([4]).item())

print("shapes")
print(np.concatenate([a, [0.5]]), np.append(a, 4), np.append([], 1), np.insert(a, 0, 9), np.delete(a, [0, -1]))
print(np.vstack([a, a]), np.hstack([a, a]), np.column_stack([a, a]), np.stack([a, a], axis=-1), np.delete(m, 1, 1), sep="\n")
print(np.repeat(a, 2), np.repeat(a, [0, 1, 2]), np.tile(a, (2, 2)), np.flip(m), np.flip(m, 1), np.roll(a, 1), a.take([2]), sep="\n")

print("functions")
x = np.array([0.25, 1.5, 2.5, -3.75])
for name in "abs sign square floor ceil trunc rint exp expm1 sin cos tan arctan tanh cbrt isnan isfinite".split():
    print(name, getattr(np, name)(x))
for name in "sqrt log log2 log10 log1p arcsin arccos".split():
    print(name, getattr(np, name)([0.0, 0.5, 1]))
print(np.sqrt(16), np.ceil(2.1), np.floor(a), np.round(x, 1), x.round(), np.round([15, 25], -1), np.round(2.675, 2))
print(np.maximum(x, 1), np.minimum(a, 2), np.clip(x, 0, 2), x.clip(min=0), np.where(x > 1, x, 0), np.where(x > 1))
print(np.isin(a, [2, 5]), np.isclose([1, 2], [1 + 1e-9, 3]), np.allclose(x, x), np.array_equal(a, [1, 2, 3]))
print(np.logical_and(a, a > 1), np.logical_not(a - 1), np.nan_to_num([np.nan, 1]), np.hypot(3, 4), np.flatnonzero(a - 2))

print("errors")
for attempt in [
    lambda: a[3],
    lambda: a[0, 0],
    lambda: a[1.0],
    lambda: a[[True]],
    lambda: a + np.ones(2),
    lambda: a.reshape(2, 2),
    lambda: bool(a),
    lambda: np.array([[1], [2, 3]]),
    lambda: np.array([1, [2]]),
    lambda: np.zeros(-1),
    lambda: np.max([]),
    lambda: a**-1,
    lambda: x & 1,
    lambda: a + "x",
    lambda: a.__iadd__(0.5),
    lambda: {a: 1},
]:
    try:
        print("no error:", attempt())
    except (IndexError, ValueError, TypeError) as error:
        print([kind.__name__ for kind in (IndexError, ValueError, TypeError) if isinstance(error, kind)])
