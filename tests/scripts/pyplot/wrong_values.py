"""Any call of numpy or pyplot with odd arguments works or raises an exception."""
# nsstar only: it calls whatever nsstar's modules hold

import random
import sys

import matplotlib.pyplot as plt
import numpy as np

ROUNDS = int(sys.argv[1]) if sys.argv[1:] else 25
NAN, INF = float("nan"), float("inf")
KEYWORDS = "axis size dtype weights p color c s label yerr bins loc labels marker ls lw alpha range fmt xytext ncol bbox_to_anchor rotation".split()


def odd():
    return random.choice([
        None, True, 0, 1, 2, 3, -1, -7, 0.5, NAN, INF, -INF, 1e-320, "", "r", "C", "log", "auto", [], [[]], [0], [1, 2], [2, 1, 0],
        [NAN, 1], [-1.5, INF], (1, 2), [None], ["a", "b"], [[1, 2], [3, 4]], [[1], [2, 3]], {}, {"a": 1}, range(3), slice(None, None, -1),
        (slice(1), None, [0]), np.array([]), np.ones((2, 0)), np.array([True, False]), np.eye(2), np.arange(8).reshape(2, 2, 2), len,
    ])


def shake(make, skipped=""):
    calls = 0
    for name in dir(make()):
        for _ in range(0 if name in skipped.split() or name in ["__class__", "__init__"] else ROUNDS):
            try:
                keywords = {random.choice(KEYWORDS): odd() for _ in range(random.choice([0, 0, 1]))}
                str(getattr(make(), name)(*[odd() for _ in range(random.randrange(5))], **keywords))
                calls += 1
            except Exception:
                pass
        if plt.gcf().axes:
            plt.savefig("odd.svg")
        plt.close("all")
    return calls > 0


print(shake(lambda: np), shake(lambda: np.random), shake(lambda: np.linalg))
print(shake(lambda: np.arange(4.0)), shake(lambda: np.eye(2, dtype=int)), shake(lambda: np.ones((0, 2), dtype=bool)))
print(shake(plt.gca), shake(plt.gcf, "savefig show"), shake(lambda: plt, "savefig show rc"))
