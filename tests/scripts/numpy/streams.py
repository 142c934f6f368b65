"""numpy.random draws what numpy draws."""

import numpy as np
from numpy import random

print(random.rand())  # from the run's seed
random.seed(42)
print(random.rand(2, 2), random.random(), random.random_sample(2), random.randn(), random.randn(2), random.standard_normal(1))
print(random.uniform(), random.uniform(2, 3, size=2), random.uniform([0, 10], [1, 20]), random.uniform(0, [1, 9], (2, 2)))
print(random.exponential(0.5), random.exponential(scale=2, size=3), random.normal(10, 2), random.normal(size=(1, 2)))
print(random.poisson(3), random.poisson(500, 3), random.lognormal(), random.gamma(0.5, 2), random.gamma(3), random.rayleigh(2))
print(random.pareto(2), random.weibull(1.5), random.geometric(0.1, 3), random.geometric(0.5))
print(random.randint(10), random.randint(-5, 5, 4), random.randint(2**40), random.randint(1, 2))
for n, p in [(1, 0.5), (0, 0.5), (9, 0), (9, 1), (20, 0.9), (100, 0.4), (1000, 0.7), (10**6, 0.01)]:
    print(random.binomial(n, p, 3), random.binomial(n, p, 2000).sum())
print(random.choice(5), random.choice([64, 1500], 4, p=[0.7, 0.3]), random.choice(["a", "b", "c"]), random.choice([0.5, 2]))
print(random.choice(6, 3, replace=False), random.choice(4, (1, 2), False, [0.1, 0.2, 0.3, 0.4]), *random.choice(["a", "b"], 2))
items, rows = list("abcde"), np.arange(6).reshape(3, 2)
random.shuffle(items)
random.shuffle(rows)
print(items, rows, random.permutation(4), random.permutation([1.5, 2, 3]))

own = random.RandomState(7)
print(own.rand(), own.exponential(1, 2), random.RandomState([1, 2]).randint(100), random.rand())

for seed in [0, 12345, 2**70 + 1, [1, 2, 3, 4, 5]]:
    print(random.default_rng(seed).random())
rng = random.default_rng(7)
print(rng.uniform(1, 2), rng.exponential(2), rng.normal(5, 2), rng.poisson(4), rng.poisson(90), rng.pareto(2), rng.weibull(2))
print(rng.integers(10, size=3), rng.integers(1, 6, endpoint=True), rng.integers(2**32), rng.integers(2**50), rng.integers(1))
print(rng.gamma(0.4), rng.gamma(4, 2), rng.lognormal(), rng.rayleigh(), rng.geometric(0.01, 2), rng.geometric(0.6))
print(rng.binomial(0, 0.5), rng.binomial(5, 0), rng.binomial(5, 1), rng.binomial(10, 0.3), rng.binomial(900, 0.6, 500).sum())
print(rng.choice(["a", "b", "c"]), rng.choice(3, 4, p=[0.2, 0.3, 0.5]), rng.choice(9, 7, replace=False), rng.choice(20000, 500, replace=False)[:3])
rng.shuffle(items)
print(items, rng.permutation(5), rng.choice(3, 2, replace=False, p=[0.2, 0.3, 0.5]))
# Enough draws to reach every layer of the ziggurats, and the tails.
for values in [rng.exponential(size=100000), rng.standard_normal(100000)]:
    print(values.min(), values.max(), values.std(), values[-1])

for attempt in [
    lambda: random.exponential(-1),
    lambda: random.poisson(-1, 2),
    lambda: random.randint(3, 3),
    lambda: random.seed(-1),
    lambda: random.choice([]),
    lambda: random.choice(2, p=[0.5, 0.6]),
    lambda: random.choice(2, 3, replace=False),
    lambda: random.normal([1, 2], 1, 3),
]:
    try:
        print("no error:", attempt())
    except ValueError:
        print("ValueError")
