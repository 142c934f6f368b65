"""Reductions, statistics and linear algebra."""

import numpy as np

x = np.array([4.0, 1.5, 9.25, 1.5, 7.0, -2.0])
m = np.array([[1, 7, 3], [4, 5, 0]])
for name in "sum prod mean var std median min max argmin argmax ptp any all count_nonzero cumsum cumprod average".split():
    f = getattr(np, name)
    print(name, f(x), f([2, 8]), f(m), f(m, axis=0), f(m, axis=-1), f(m > 3) if name != "ptp" else "")
print(x.mean(), m.sum(axis=1, keepdims=True), m.max(keepdims=True), x.std(ddof=1), np.sum([]), np.mean([]), np.median([]))
print(np.average(x, weights=range(6)), np.average(m, axis=0, weights=[1, 3]), np.average(m, weights=m))

gaps = [1.0, np.nan, 4.0, 2.0]
print(np.max(gaps), np.argmax(gaps), np.sort(gaps), np.median(gaps), np.percentile(gaps, 10))
print(np.nansum(gaps), np.nanmean(gaps), np.nanstd(gaps), np.nanmedian(gaps), np.nanmin(gaps), np.nanmax(gaps))

# Only numpy's order of addition gives these digits.
np.random.seed(3)
for n in [7, 8, 129, 1000, 20001]:
    values = np.random.rand(n) * 2.0**50
    print(int(values.sum() * 8), int(np.column_stack([values, values]).sum(axis=0)[0] * 8))

print(np.percentile(x, 95), np.percentile(x, [0, 25, 50, 100]), np.quantile(m, 0.3, axis=1), np.percentile(m, [10, 90], axis=0))
for method in ["lower", "higher", "nearest", "midpoint"]:
    print(np.percentile(m, [30, 50], method=method))
print(np.diff(x), np.diff(m, axis=0), np.diff(x, 2), np.diff([3, 5], prepend=0), np.diff([1]), np.trapezoid(x, dx=2), np.trapezoid([1, 3], [0, 4]))
print(np.sort(x), np.sort(m, axis=0), np.sort(m, axis=None), np.argsort(x, kind="stable"), np.unique(x, return_counts=True))
print(np.unique([5, 2, 5], return_index=True, return_inverse=True), np.bincount([1, 1, 3]), np.bincount([0, 0], weights=[0.5, 1]))
print(np.searchsorted([1, 2, 2, 3], 2), np.searchsorted([1, 2, 2, 3], [2, 0.5], side="right"), np.digitize(x, [0, 4, 8]))

print(np.histogram(x, bins=3), np.histogram(x, [0, 1.5, 7]), np.histogram([2, 2], 2), np.histogram([], 2), sep="\n")
print(np.histogram(x, 4, range=(0, 8), density=True), np.histogram(x, 2, weights=x), sep="\n")
for values in [np.random.exponential(2, 500), np.random.pareto(1, 300), np.random.poisson(2, 5000)]:
    print([len(np.histogram(values, rule)[0]) for rule in ["auto", "fd", "sturges", "sqrt", "rice", "scott"]])

print(np.interp([-1, 0.5, 2, 9], [0, 1, 2], [10, 20, 0], right=5))
print([np.convolve(x, np.ones(4) / 4, mode) for mode in ["full", "same", "valid"]], np.convolve([1, 2], [1, 1, 1]))
print(np.cov(x), np.cov(x, x * x), np.corrcoef(x, x * x), np.polyfit(x, x * x, 1), np.polyval([2, 0, 1], [1, 2]), sep="\n")

p = np.array([[0.9, 0.1], [0.5, 0.5]])
print(np.linalg.solve(p, [1, 2]), np.linalg.inv(p), np.linalg.det(p), np.linalg.matrix_power(p, 20), np.linalg.norm([3, 4]), sep="\n")
print(np.dot([1, 0], p), p.dot(2), np.outer([1, 2], [3, 4]), np.trace(m))
try:
    np.linalg.solve([[1, 2], [2, 4]], [1, 1])
except np.linalg.LinAlgError as error:
    print(error)
