"""How arrays print."""

import numpy as np

for a in [
    np.array([]),
    np.zeros((0, 3)),
    np.array([1.0, 2.5, -0.0]),
    np.array([0.1 + 0.2, 1 / 3, 100]),
    np.array([1e-5, 1.25]),
    np.array([1, 2000.5]),
    np.array([1e8, 1e-100, -3]),
    np.array([np.nan, -np.inf, 1.5]),
    np.array([np.nan, np.inf]),
    np.array([np.nan, 1e10]),
    np.array([True, True]),
    np.array([-10, 5]),
    np.arange(40) * 37,
    np.linspace(0, 1, 23),
    np.arange(2000),
    np.arange(1200).reshape(30, 40) / 8,
    np.arange(60).reshape(2, 30) > 20,
    np.arange(12).reshape(2, 2, 3),
]:
    print(a)
    print([a])

np.random.seed(5)
for i in range(40):
    a = np.random.randn(np.random.randint(1, 4), np.random.randint(1, 14)) * 10.0 ** np.random.randint(-6, 9)
    a = a.round(np.random.randint(0, 9))
    print(repr(a) if i % 2 else a)

np.set_printoptions(precision=3, suppress=True, linewidth=30, threshold=10, edgeitems=2)
print(np.array([1e-9, 1234.56789]), np.arange(11), np.arange(10) / 7, f"{np.ones(2)}", sep="\n")
