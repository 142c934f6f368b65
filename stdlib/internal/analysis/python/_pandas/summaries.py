"""What reduces a column to one value. Missing values are left out."""

import math

import numpy as np

from _pandas.cells import BOOL, FLOAT, INT, NAN, NUMERIC, OBJECT, STR, Cells, infer, refuse

NAMES = ("count", "sum", "prod", "mean", "median", "min", "max", "std", "var", "sem", "nunique", "any", "all")


def numbers(cells, name):
    if cells.kind == STR:
        raise TypeError(f"Cannot perform reduction '{name}' with string dtype")
    if cells.kind == OBJECT and any(isinstance(v, str) for v in cells.values):
        raise TypeError(f"Could not convert strings to numeric for '{name}'")
    return cells.cast(FLOAT)


def _zeroed(cells):
    return np.where(np.isnan(cells.array()), 0.0, cells.array())


def summarise(cells, name, ddof=1, q=0.5):
    """The value that a Series gives."""
    present = cells.present()
    n = len(present)
    if name in ("count", "size", "nunique"):
        return np.int64(n) if name == "count" else len(cells) if name == "size" else len(set(present))
    if name in ("any", "all"):
        return np.bool_((any if name == "any" else all)(present))
    if name in ("min", "max", "first", "last"):
        if not n:
            return np.float64(NAN) if len(cells) and cells.kind == FLOAT else NAN
        value = min(present) if name == "min" else max(present) if name == "max" else present[-(name == "last")]
        return Cells([value], cells.kind).at(0)
    if name in ("sum", "prod"):
        return _total(cells, present, name)
    cells = numbers(cells, name)
    if not n:
        return np.float64(NAN) if name == "quantile" or len(cells) and name != "mean" else NAN
    if name == "median":
        return np.median(cells.present())
    if name == "quantile":
        return np.quantile(cells.present(), q)
    mean = _zeroed(cells).sum() / n
    if name == "mean":
        return mean
    squares = np.where(np.isnan(cells.array()), 0.0, (mean - cells.array()) ** 2)
    variance = squares.sum() / (n - ddof) if n > ddof else np.float64(NAN)
    return variance if name == "var" else np.sqrt(variance) if name == "std" else np.sqrt(variance) / np.sqrt(n)


def _total(cells, present, name):
    if cells.kind in NUMERIC:
        if name == "prod":
            return np.prod(np.array(present, dtype=cells.kind))
        return (_zeroed(cells) if cells.kind == FLOAT else cells.array()).sum()
    if name == "prod":
        refuse("prod of strings or objects")
    total = present[0] if present else "" if cells.kind == STR else 0
    for value in present[1:]:
        total = total + value
    return total


def summarise_groups(cells, groups, name, ddof=1, q=0.5):
    """The cells that groupby gives. It adds in its own way, which can change the last digit."""
    if cells.kind == OBJECT and name not in ("count", "size", "nunique", "any", "all"):
        if name in ("std", "sem", "quantile"):
            refuse(f"{name} of groups of a column of objects, which astype(float) converts,")
        return Cells([summarise(cells.take(group), name, ddof) for group in groups], OBJECT)
    if name in ("mean", "median", "std", "var", "sem", "quantile") or name == "sum" and cells.kind == FLOAT:
        cells = numbers(cells, name)
        if name in ("sum", "mean") and _in_runs(cells, groups):
            values = cells.array()
            totals = [values[group[0]] + values[group[0] + 1 : group[-1] + 1].sum() for group in groups]
            return Cells([float(total) / (len(group) if name == "mean" else 1) for total, group in zip(totals, groups)], FLOAT)
        return Cells([_of_floats(cells.take(group).present(), name, ddof, q) for group in groups], FLOAT)
    kind = INT if name in ("count", "size", "nunique") else BOOL if name in ("any", "all") else cells.kind
    if kind == BOOL and name in ("sum", "prod"):
        kind = INT
    return infer([summarise(cells.take(group), name) for group in groups]).cast(kind)


def _in_runs(cells, groups):
    """Whether the rows are in the order of their groups, with no value missing. pandas then has numpy add them."""
    rows = [row for group in groups for row in group]
    return rows == list(range(len(cells) - len(rows), len(cells))) and not any(cells.gaps())


def _of_floats(values, name, ddof, q):
    n = len(values)
    if name == "sum":
        return _compensated(values)
    if not n:
        return NAN
    if name == "mean":
        return _compensated(values) / n
    if name == "median":
        return float(np.median(values))
    if name == "quantile":
        values, place = sorted(values), q * (n - 1)
        low, fraction = values[int(place)], place % 1
        return low + (values[int(place) + 1] - low) * fraction if fraction else low
    mean = squares = 0.0
    for seen, value in enumerate(values, 1):  # Welford's method
        before = mean
        mean += (value - before) / seen
        squares += (value - mean) * (value - before)
    variance = squares / (n - ddof) if n > ddof else NAN
    return variance if name == "var" else math.sqrt(variance if name == "std" else variance / n)


def added(total, lost, value):
    """A step of Kahan's sum: the new total, and what it has lost."""
    term = value - lost
    after = total + term
    lost = after - total - term
    return after, lost if lost == lost else 0.0


def _compensated(values):
    total = lost = 0.0
    for value in values:
        total, lost = added(total, lost, value)
    return total


def compensated_sums(cells):
    """cumsum as groups have it."""
    if cells.kind != FLOAT:
        return running(cells, "cumsum")
    sums, total, lost = [], 0.0, 0.0
    for value in cells.values:
        if value == value:
            total, lost = added(total, lost, value)
        sums.append(total if value == value else NAN)
    return Cells(sums, FLOAT)


def check_fractions(fractions):
    if not all(0 <= q <= 1 for q in fractions):
        raise ValueError("percentiles should all be in the interval [0, 1]")


def description(cells, percentiles):
    """The labels and the cells of describe."""
    if cells.kind not in (INT, FLOAT):
        counts = tally(cells.present())
        top = max(counts, key=counts.get, default=NAN)
        values = [summarise(cells, "count"), len(counts), np.bool_(top) if counts and cells.kind == BOOL else top, np.int64(counts[top]) if counts else NAN]
        return ["count", "unique", "top", "freq"], infer(values) if counts else Cells(values, OBJECT)
    fractions = [0.25, 0.5, 0.75] if percentiles is None else sorted(percentiles)
    check_fractions(fractions)
    if len(set(fractions)) < len(fractions):
        raise ValueError("percentiles cannot contain duplicates")
    if any(abs(1000 * q - round(1000 * q)) > 1e-9 and 0.001 < q < 0.999 for q in fractions):
        refuse("a percentile such as 33.33 in describe, rather than in quantile,")
    values = [summarise(cells, name) for name in ("count", "mean", "std", "min")]
    values += list(np.quantile(cells.cast(FLOAT).present() or [NAN], fractions)) + [summarise(cells, "max")]
    return ["count", "mean", "std", "min", *[f"{100 * q:.10g}%" for q in fractions], "max"], infer(values).cast(FLOAT)


def tally(values):
    counts = {}
    for value in values:
        counts[value] = counts.get(value, 0) + 1
    return counts


def running(cells, name):
    """cumsum, cummax or cummin."""
    if cells.kind not in NUMERIC and (name != "cumsum" or cells.kind == STR):
        refuse(f"{name} of strings or objects")
    if name == "cumsum" and cells.kind == BOOL:
        cells = cells.cast(INT)
    step = {"cumsum": lambda a, b: a + b, "cummax": max, "cummin": min}[name]
    values, so_far = [], None
    for value in cells.values:
        if value == value:
            value = so_far = value if so_far is None else step(so_far, value)
        values.append(value)
    return Cells(values, cells.kind)


def shifted(cells, periods):
    n = len(cells)
    return cells.gather([i - periods if 0 <= i - periods < n else None for i in range(n)])


def differences(cells, periods):
    if cells.kind not in (INT, FLOAT):
        refuse(f"diff of a column of {cells.kind}")
    values, n = cells.values, len(cells)
    return Cells([float(values[i] - values[i - periods]) if 0 <= i - periods < n else NAN for i in range(n)], FLOAT)
