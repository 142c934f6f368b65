"""Print values.txt: function, arguments and the C library's result.

usage: python record.py [ROWS_PER_FUNCTION] > values.txt
"""

import math
import random
import sys

random.seed(1)
for _ in range(int(sys.argv[1]) if sys.argv[1:] else 40):
    wide = math.exp(random.uniform(-700, 700))
    angle = random.uniform(-50, 50)
    for name, *args in (
        ("log", random.choice([wide, random.random(), 1 + random.random() / 1e3])),
        ("log2", wide),
        ("exp", random.uniform(-700, 700)),
        ("pow", random.uniform(0, 30), random.uniform(-100, 100)),
        ("sin", angle),
        ("cos", angle),
        ("tan", angle),
    ):
        print(name, args[0], args[-1], getattr(math, str(name))(*args))
