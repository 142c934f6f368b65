"""rolling and expanding."""

import math

from _pandas.cells import FLOAT, NAN, Cells, refuse
from _pandas.summaries import added, numbers


class Window:
    """It expands if it has no length. A value needs at least some numbers behind it."""

    def __init__(self, owner, length, least):
        if length is not None and not 0 <= least <= length:
            raise ValueError("min_periods must be from 0 to the window's length")
        self._owner, self._length, self._least = owner, length, least

    def _apply(self, name, slide):
        def one(cells):
            values = [value if math.isfinite(value) else None for value in numbers(cells, name).values]
            return Cells([result if n >= self._least else NAN for n, result in slide(values, name)], FLOAT)

        return self._owner._map(one)

    def _extremes(self, values, name):
        """For each window, how many numbers it has and the least or the greatest."""
        pick, results, inside, n = min if name == "min" else max, [], [], 0
        for i, value in enumerate(values):
            if self._length is not None:
                inside = [v for v in values[max(i + 1 - self._length, 0) : i + 1] if v is not None]
                n = len(inside)
            elif value is not None:
                inside, n = [pick([*inside, value])], n + 1
            results.append((n, pick(inside, default=NAN)))
        return results

    def _totals(self, values, name):
        """The same for the sum or the mean. As in pandas, one total follows the window, and is mended where it is plainly out."""
        if self._length is not None and self._length < 2:
            return [(n, x if n or name == "mean" else 0.0) for n, x in self._extremes(values, "min")]
        total = lost_in = lost_out = 0.0
        results, n, negative, last, repeats = [], 0, 0, NAN, 0
        for i, value in enumerate(values):
            old = values[i - self._length] if self._length and i >= self._length else None
            if old is not None:
                (total, lost_out), n, negative = added(total, lost_out, -old), n - 1, negative - (old < 0)
            if value is not None:
                (total, lost_in), n, negative = added(total, lost_in, value), n + 1, negative + (value < 0)
                last, repeats = value, repeats + 1 if value == last else 1
            if name == "sum":
                results.append((n, 0.0 if not n else last * n if repeats >= n else total))
            else:
                wrong_sign = negative == 0 and total < 0 or negative == n and total > 0
                results.append((n, NAN if not n else last if repeats >= n else 0.0 if wrong_sign else total / n))
        return results

    def sum(self):
        return self._apply("sum", self._totals)

    def mean(self):
        return self._apply("mean", self._totals)

    def min(self):
        return self._apply("min", self._extremes)

    def max(self):
        return self._apply("max", self._extremes)

    def __getattr__(self, name):
        refuse(f"{name!r} of a window")
