"""Print streams.json: for each case, the first 3 and the last of 1000 draws after seed 7.

usage: python record.py > streams.json
"""

import json
import random
from collections.abc import Callable
from typing import Any

import numpy as np

r = random.Random()
n = np.random.RandomState()


def shuffled(shuffle: Callable[[Any], None]) -> list[int]:
    items = list(range(6))
    shuffle(items)
    return items


def after(seed: Any) -> float:
    return random.Random(seed).random()


CASES: dict[str, Callable[[], Any]] = {
    "seeds": lambda: [after(s) for s in (0, -5, 2**40, 10**30, "", "né", 2.5, -0.1, 1e300)],
    "random": lambda: r.random(),
    "bits": lambda: [r.getrandbits(k) for k in (0, 1, 32, 33, 50)] + [r.getrandbits(100) >> 60],
    "randint": lambda: [
        r.randint(1, 6),
        r.randrange(1),
        r.randrange(2**40),
        r.randrange(10**30) >> 60,
    ],
    "shuffle": lambda: shuffled(r.shuffle),
    "sample": lambda: r.sample(range(21), 3) + r.sample(range(22), 3) + r.sample(range(85), 6),
    "choices": lambda: r.choices(range(3), cum_weights=[1, 1.5, 4]),
    "uniform": lambda: r.uniform(0.1, 7),
    "expovariate": lambda: r.expovariate(0.3),
    "triangular": lambda: r.triangular(1, 5, 2),
    "gauss": lambda: r.gauss(1, 2),
    "normalvariate": lambda: r.normalvariate(1, 2),
    "lognormvariate": lambda: r.lognormvariate(1, 2),
    "paretovariate": lambda: r.paretovariate(1.5),
    "weibullvariate": lambda: r.weibullvariate(2, 1.5),
    "gammavariate": lambda: [r.gammavariate(a, 2) for a in (0.4, 1, 3.5)],
    "betavariate": lambda: r.betavariate(2, 0.5),
    "vonmisesvariate": lambda: r.vonmisesvariate(1, 4),
    "binomialvariate": lambda: [r.binomialvariate(*a) for a in ((1, 0.5), (20, 0.1), (500, 0.7))],
    "np.seeds": lambda: np.random.RandomState([1, 2]).rand(),
    "np.rand": lambda: n.rand(),
    "np.randint": lambda: [n.randint(3, 10), n.randint(0, 1), n.randint(0, 2**40)],
    "np.shuffle": lambda: shuffled(n.shuffle),
    "np.choice": lambda: [
        *n.choice(3, 2, p=[0.2, 0.5, 0.3]),
        *n.choice(3, 3, replace=False, p=[0.2, 0.5, 0.3]),
        *n.choice(5, 2, replace=False),
    ],
    "np.uniform": lambda: n.uniform(0.1, 7),
    "np.exponential": lambda: n.exponential(0.3),
    "np.normal": lambda: n.normal(1, 2),
    "np.lognormal": lambda: n.lognormal(1, 2),
    "np.pareto": lambda: n.pareto(1.5),
    "np.weibull": lambda: n.weibull(1.5),
    "np.gamma": lambda: [n.gamma(a, 2) for a in (0.4, 1, 3.5)],
    "np.geometric": lambda: [n.geometric(p) for p in (0.1, 0.6)],
    "np.poisson": lambda: [n.poisson(mean) for mean in (0, 3, 10, 400)],
}

rows = []
for name, draw in CASES.items():
    r.seed(7)
    n.seed(7)
    draws = [np.atleast_1d(draw()).astype(float).tolist() for _ in range(1000)]
    rows.append(f"{json.dumps(name)}: {json.dumps(draws[:3] + draws[-1:])}")
print("{\n" + ",\n".join(rows) + "\n}")
