"""Print glibc.txt: function, range of arguments, and a checksum of CPython's results on x86-64 with glibc 2.36.

usage: python glibc.py > glibc.txt
"""

import math
import struct
import zlib

RANGES = {
    "log": [(0, 1), (0.9, 1.1), (0, 1e300), (0, 1e-308)],
    "log2": [(0, 2), (0, 1e9)],
    "log10": [(0, 2), (0, 1e9), (0, 1e-308)],
    "log1p": [(-1, 2), (0, 1e17), (-1e-8, 1e-8), (1 - 1e-5, 1 + 1e-5)],
    "expm1": [(-2, 2), (-50, 709)],
    "exp": [(-5, 5), (-750, 709)],
    "exp2": [(-5, 5), (-1080, 1023)],
    "pow": [(0, 2), (0, 1e9)],
    "square": [(-100, 100)],
    "cbrt": [(-100, 100), (0, 1e-9)],
    "sin": [(-7, 7), (0, 1e8)],
    "cos": [(-7, 7), (0, 1e8)],
}


def spread(i: int, step: int) -> float:
    return (i * step % 2**64 >> 11) / 2**53


def result(name: str, x: float, y: float) -> float:
    return math.pow(x, y if name == "pow" else 2) if name in ("pow", "square") else float(getattr(math, name)(x))


for name, ranges in RANGES.items():
    for low, high in ranges:
        results = [
            result(name, low + (high - low) * spread(i, 0x9E3779B97F4A7C15), 8 * spread(i, 0x6A09E667F3BCC909) - 4)
            for i in range(1, 200_001)
        ]
        print(name, low, high, zlib.crc32(struct.pack(f"<{len(results)}d", *results)))
