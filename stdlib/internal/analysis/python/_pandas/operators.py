"""Arithmetic, comparison and logic, cell by cell."""

import operator

import numpy as np

from _pandas.cells import BOOL, FLOAT, INT, NAN, NUMERIC, OBJECT, STR, Cells, from_array, infer, missing, refuse

ARITHMETIC = ("add", "sub", "mul", "truediv", "floordiv", "mod", "pow")
LOGIC = ("and", "or", "xor")
COMPARISONS = ("eq", "ne", "lt", "le", "gt", "ge")


def combine(name, left, right):
    """Applies an operator to Cells of one length, or to Cells and one value."""
    function = getattr(operator, name + "_" if name in ("and", "or") else name)
    n = len(left if isinstance(left, Cells) else right)
    if left is None or right is None:
        if name not in ("eq", "ne"):
            raise TypeError(f"unsupported operand for {name}: None")
        return Cells([name == "ne"] * n, BOOL)
    left, right = [side if isinstance(side, Cells) else infer([side]) for side in (left, right)]
    kinds = {left.kind, right.kind}
    if name in LOGIC and kinds not in ({BOOL}, {INT}):
        raise TypeError(f"the operator '{name}' needs two masks: put each comparison in brackets, as in (a > 1) & (b > 1)")
    if kinds <= set(NUMERIC):
        if name in ("floordiv", "mod") and FLOAT not in kinds and 0 in right.values:
            a, b = left.array(), right.array()
            return from_array(np.where(b == 0, function(a * 1.0, b), function(a, b)))
        return from_array(function(left.array(), right.array()))
    pairs = zip(*[side.values if len(side) == n else list(side.values) * n for side in (left, right)])
    if name in COMPARISONS:
        return Cells([name == "ne" if missing(a) or missing(b) else bool(function(a, b)) for a, b in pairs], BOOL)
    if STR in kinds and (name, kinds) not in (("add", {STR}), ("mul", {STR, INT})):
        raise TypeError(f"the operator '{name}' does not apply to {left.kind} and {right.kind}")
    return Cells([NAN if missing(a) or missing(b) else function(a, b) for a, b in pairs], STR if STR in kinds else OBJECT)


def numeric(cells, name, function):
    if cells.kind not in NUMERIC:
        refuse(f"{name} of a column of {cells.kind}")
    return from_array(function(cells.array()))


def negative(cells):
    return numeric(cells, "the negative", np.logical_not if cells.kind == BOOL else np.negative)


def rounded(cells, decimals):
    if cells.kind == OBJECT and any(isinstance(v, float) and v == v for v in cells.values):
        refuse("round of a column of objects, which astype(float) converts,")
    return from_array(np.round(cells.array(), decimals)) if cells.kind in (INT, FLOAT) else cells


def replaced(cells, chosen, value):
    """The cells with value wherever chosen says so. Their kind widens to hold it."""
    if not any(chosen):
        return cells
    cells, value = cells.admit(value)
    return Cells([value if here else old for old, here in zip(cells.values, chosen)], cells.kind)


def clipped(cells, lower, upper):
    if lower is not None and upper is not None and lower > upper:
        lower, upper = upper, lower
    for name, limit in (("lt", lower), ("gt", upper)):
        if limit is not None:
            cells = replaced(cells, combine(name, cells, limit).values, limit)
    return cells
