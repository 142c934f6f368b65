"""Print values.txt: function, arguments and the correctly rounded result, by mpmath.

usage: python record.py [ROWS_PER_FUNCTION] > values.txt
"""

import math
import random
import sys

import mpmath

mpmath.mp.prec = 200

random.seed(1)
for _ in range(int(sys.argv[1]) if sys.argv[1:] else 20):
    wide = math.exp(random.uniform(-700, 700))
    angle = random.uniform(-50, 50)
    unit, small = random.uniform(-1, 1), random.uniform(-1, 1) * 10 ** random.uniform(-9, 2)
    for name, *args in (
        ("tan", angle),
        ("sin", wide),
        ("asin", unit),
        ("acos", unit),
        ("atan", small),
        ("atan2", angle, small),
        ("hypot", angle, unit),
        ("sinh", small),
        ("cosh", small),
        ("tanh", small),
        ("asinh", small),
        ("acosh", 1 + abs(small)),
        ("atanh", unit),
        ("erf", angle / 10),
        ("erfc", 12 * unit + 10),
        ("gamma", angle),
        ("loggamma", abs(angle)),
    ):
        print(name, args[0], args[-1], float(getattr(mpmath, str(name))(*args)))
