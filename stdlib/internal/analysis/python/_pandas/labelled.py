"""What a Series and a DataFrame have in common."""

import numpy as np
import pandas as pd

import _pandas
from _pandas import operators, summaries
from _pandas.cells import BOOL, Cells, is_list, kind_named, lacks, missing, refuse
from _pandas.index import Index, as_index
from _pandas.locators import ByLabel, ByPosition
from _pandas.windows import Window

# numpy's functions that keep the labels of their argument, and those that become its method.
_ELEMENTWISE = """abs absolute fabs negative square sign sqrt cbrt exp expm1 log log2 log10 log1p sin cos tan arcsin arccos
arctan arctan2 sinh cosh tanh radians degrees floor ceil trunc rint hypot isnan isinf isfinite logical_not logical_and
logical_or logical_xor add subtract multiply divide true_divide floor_divide mod remainder power pow minimum maximum equal
not_equal less less_equal greater greater_equal round around clip""".split()
_METHODS = "sum prod mean std var min max amin amax any all cumsum argmin argmax".split()
_UNMATCHED = "flip cumprod argsort repeat take transpose squeeze reshape".split()


def one_value(value, what):
    if is_list(value) or callable(value):
        refuse(f"{what} other than one value")
    return value


class Labelled:
    """A subclass has _index, and _map, _rows and _become, which make or replace its cells."""

    __hash__ = None

    loc = property(ByLabel)
    at = property(ByLabel)
    iloc = property(ByPosition)
    iat = property(ByPosition)
    plot = property(lambda self: _pandas.plotting.Plotter(self))
    empty = property(lambda self: self.size == 0)
    values = property(lambda self: self._export())

    @property
    def index(self):
        return self._index

    @index.setter
    def index(self, labels):
        labels = as_index(labels)
        if len(labels) != len(self):
            raise ValueError(f"Length mismatch: Expected axis has {len(self)} elements, new values have {len(labels)} elements")
        self._index = labels

    def __len__(self):
        return len(self._index)

    def __bool__(self):
        raise ValueError(f"The truth value of a {type(self).__name__} is ambiguous. Use a.empty, a.item(), a.any() or a.all().")

    def __getattr__(self, name):
        if not name.startswith("_") and name in self:
            return self[name]
        raise lacks(self, name)

    def __relabel__(self, name, result, operands, ddof):
        if name in _UNMATCHED or name in _METHODS and self.ndim == 2:
            refuse(f"np.{name} of a {type(self).__name__}")
        if name in _METHODS and self is operands[0]:
            method = getattr(self, {"amin": "min", "amax": "max"}.get(name, name))
            return method() if ddof is None else method(ddof=ddof)
        if name not in _ELEMENTWISE:
            return result
        if any(isinstance(other, Labelled) and not self._labelled_like(other) for other in operands):
            refuse(f"np.{name} of values with different labels")
        return self._holding(result, operands)

    def _result(self, result, inplace):
        if not inplace:
            return result
        self._become(result)

    def _take(self, positions, ignore_index=False):
        return self._rows(positions, Index(range(len(positions))) if ignore_index else self._index._take(positions))

    def get(self, key, default=None):
        try:
            return self[key]
        except KeyError:
            return default

    def copy(self, deep=True):
        return self._map(lambda cells: cells)

    def __copy__(self):
        return self.copy()

    def __deepcopy__(self, memo):
        return self.copy()

    def to_numpy(self):
        return self._export()

    def head(self, n=5):
        return self._take(range(len(self))[:n])

    def tail(self, n=5):
        return self._take(range(len(self))[-n:] if n else range(0))

    def sort_index(self, *, ascending=True, inplace=False):
        return self._result(self._take(self._index._sorted(ascending)), inplace)

    def astype(self, dtype):
        return self._map(lambda cells: cells.cast(kind_named(dtype)))

    def isna(self):
        return self._map(lambda cells: Cells(cells.gaps(), BOOL))

    def notna(self):
        return ~self.isna()

    isnull, notnull = isna, notna

    def fillna(self, value, *, inplace=False):
        one_value(value, "fillna with anything")
        filled = self._map(lambda cells: operators.replaced(cells, cells.gaps(), value))
        if inplace:
            self._become(filled)
        return self if inplace else filled

    def clip(self, lower=None, upper=None):
        lower, upper = one_value(lower, "a limit of clip"), one_value(upper, "a limit of clip")
        return self._map(lambda cells: operators.clipped(cells, lower, upper))

    def round(self, decimals=0):
        one_value(decimals, "round to decimals")
        return self._map(lambda cells: operators.rounded(cells, decimals))

    def abs(self):
        return self._map(lambda cells: operators.numeric(cells, "abs", np.abs))

    __round__, __abs__ = round, abs

    def __neg__(self):
        return self._map(operators.negative)

    def __invert__(self):
        return self._map(lambda cells: operators.numeric(cells, "~", lambda array: ~array))

    def cumsum(self):
        return self._map(lambda cells: summaries.running(cells, "cumsum"))

    def cummax(self):
        return self._map(lambda cells: summaries.running(cells, "cummax"))

    def cummin(self):
        return self._map(lambda cells: summaries.running(cells, "cummin"))

    def shift(self, periods=1):
        return self._map(lambda cells: summaries.shifted(cells, periods))

    def diff(self, periods=1):
        return self._map(lambda cells: summaries.differences(cells, periods))

    def rolling(self, window, min_periods=None):
        return Window(self, window, window if min_periods is None else min_periods)

    def expanding(self, min_periods=1):
        return Window(self, None, min_periods)

    def groupby(self, by=None, *, level=None, as_index=True, sort=True, dropna=True, observed=True):
        return _pandas.groups.group(self, by, level, as_index, sort, dropna)

    def to_csv(self, path_or_buf=None, *, sep=",", na_rep="", float_format=None, columns=None, header=True, index=True,
               index_label=None, mode="w", encoding="utf-8"):
        table = pd.DataFrame(self) if columns is None else self[list(columns)]
        return _pandas.files.write_csv(table, path_or_buf, sep, na_rep, float_format, header, index, index_label, mode, encoding)


def _operator(name, reflected):
    return lambda self, other: self._combine(name, other, reflected)


def _in_place(name):
    def method(self, other):
        result = self._combine(name, other, False)
        if not result._index._same(self._index):
            result = result.loc[self._index]
        self._become(result)
        return self

    return method


def _summary(name):
    if name in ("std", "var", "sem"):
        return lambda self, axis=0, *, ddof=1, numeric_only=False: self._summarise(name, axis, numeric_only, ddof)
    return lambda self, axis=0, *, numeric_only=False: self._summarise(name, axis, numeric_only, 1)


for _name in operators.ARITHMETIC + operators.LOGIC:
    setattr(Labelled, f"__{_name}__", _operator(_name, False))
    setattr(Labelled, f"__r{_name}__", _operator(_name, True))
    setattr(Labelled, f"__i{_name}__", _in_place(_name))
for _name in operators.COMPARISONS:
    setattr(Labelled, f"__{_name}__", _operator(_name, False))
for _name in summaries.NAMES:
    setattr(Labelled, _name, _summary(_name))


def isna(obj):
    if isinstance(obj, Labelled):
        return obj.isna()
    if isinstance(obj, (list, np.ndarray, Index)):
        return np.array([isna(value) for value in obj], dtype=bool)
    return missing(obj)


def notna(obj):
    gaps = isna(obj)
    return not gaps if isinstance(gaps, bool) else ~gaps


isnull, notnull = isna, notna
