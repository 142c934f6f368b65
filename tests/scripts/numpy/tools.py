"""Grids, text files and seeds for independent streams."""

import io

import numpy as np

a = np.arange(7)
print(np.array_split(a, 3), np.split(a, [2, -1, 9]), np.split(np.arange(4).reshape(2, 2), 2, axis=1), np.array_split(a[:1], 2))
print(np.meshgrid([1, 2, 3], [0.5, 1.5]), np.meshgrid([1, 2], [3], indexing="ij"), np.argwhere(np.eye(2)), np.argwhere(a > 4))
print(np.vectorize(lambda x, y: 0 if x < 1 else x / y)([0, 3], 2), np.vectorize(max)([[1], [5]], [2, 3]), np.vectorize(abs)(-2))
print(np.fabs([-1, 2]), np.radians(90), np.degrees([np.pi]), np.mean([1, 2, 2]).round(2))

for options in ({}, {"fmt": "%.1f", "delimiter": ",", "header": "a,b", "comments": ""}, {"fmt": ["%d", "%5.2f"], "footer": "x\ny"}):
    text = io.StringIO()
    np.savetxt(text, [[1, 2.5], [3, 4]], **options)
    print(text.getvalue())
np.savetxt("column.txt", a, fmt="%d", header="n")
print(np.loadtxt("column.txt"), np.loadtxt("column.txt", dtype=int))
table = "time,size,flow\n0.5, 100,1\n\n1.5,200,2 # late\n"
print(np.loadtxt(io.StringIO(table), delimiter=",", skiprows=1, usecols=(0, -1), unpack=True))
for fault in (
    lambda: np.loadtxt(io.StringIO(table), delimiter=","),
    lambda: np.loadtxt(io.StringIO("1 2\n3\n")),
    lambda: np.loadtxt(io.StringIO("1 2\n"), usecols=2),
    lambda: np.savetxt(io.StringIO(), np.zeros((1, 1, 1))),
    lambda: np.split(a, 2),
    lambda: np.random.triangular(1, 0, 2),
):
    try:
        fault()
    except ValueError:
        print("refused")

root = np.random.SeedSequence(42)
seeds = root.spawn(2) + root.spawn(1)
for seed in [root, *seeds, *seeds[1].spawn(2), *np.random.SeedSequence(2**200).spawn(1)]:
    print(np.random.default_rng(seed).random())
print(np.random.default_rng(1).triangular(1, 2, 5, 4), np.random.triangular(0, [0, 1], 1))
print(np.random.zipf(2, 20), np.random.zipf(1.2, 8), np.random.default_rng(2).zipf(1.3, 20))
