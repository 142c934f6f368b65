"""One column, with a label for each value."""

import numpy as np
import pandas as pd

from _pandas import operators, printing, reshaping, summaries
from _pandas.arrays import export
from _pandas.cells import BOOL, FLOAT, INT, NAN, OBJECT, Cells, from_array, infer, is_list, kind_named, missing, refuse
from _pandas.index import Index, as_index, counting, union
from _pandas.labelled import Labelled


def cells_for(value, index, empty=OBJECT):
    """A column for an index: from a Series or dict by label, from a list, or from one value."""
    if isinstance(value, dict):
        value = Series(value)
    if isinstance(value, Series):
        return value._aligned(index)
    if isinstance(value, Labelled):
        refuse("a DataFrame as one column")
    if not is_list(value):
        one = infer([value])
        return Cells(one.values * len(index), one.kind)
    cells = listed(value, empty)
    if len(cells) != len(index):
        raise ValueError(f"Length of values ({len(cells)}) does not match length of index ({len(index)})")
    return cells


def listed(values, empty=OBJECT):
    if isinstance(values, (set, frozenset)):
        raise TypeError(f"'{type(values).__name__}' type is unordered")
    if isinstance(values, Index):
        return Cells(values.tolist(), values._flat().kind)
    return infer(values, INT if isinstance(values, range) else empty)


def function_name(function):
    return function if isinstance(function, str) else function.__name__


class Series(Labelled):
    __module__ = "pandas"
    ndim = 1

    def __init__(self, data=None, index=None, dtype=None, name=None):
        if isinstance(data, dict):
            data = Series._of(infer(data.values()), Index(data) if data else counting(0))
        if index is not None:
            index = as_index(index)
            cells = cells_for(NAN if data is None else data, index)
        elif isinstance(data, Series):
            cells, index = data._cells, data._index.copy()
        else:
            cells = listed([] if data is None else data if is_list(data) else [data])
            index = counting(len(cells))
        if dtype is not None:
            cells = _converted(data, cells, kind_named(dtype))
        if name is None and isinstance(data, (Series, Index)):
            name = data.name
        self._cells, self._index, self.name = cells, index, name

    @staticmethod
    def _of(cells, index, name=None):
        series = object.__new__(Series)
        series._cells, series._index, series.name = cells, index.copy(), name
        return series

    def _map(self, change):
        return Series._of(change(self._cells), self._index, self.name)

    def _rows(self, positions, index):
        return Series._of(self._cells.take(positions), index, self.name)

    def _become(self, other):
        self._cells, self._index = other._cells, other._index

    def _export(self):
        return export(self._cells)

    def _aligned(self, index):
        return self._cells if self._index._same(index) else self._cells.gather(self._index._positions_of(index))

    def _labelled_like(self, other):
        return other.ndim == 1 and self._index._same(other._index)

    def _holding(self, array, operands):
        shared = all(other.name == self.name for other in operands if isinstance(other, Series))
        return Series._of(from_array(array), self._index, self.name if shared else None)

    def _combine(self, name, other, reflected):
        mine, index, label = self._cells, self._index, self.name
        if isinstance(other, Series):
            if name in operators.COMPARISONS and not self._labelled_like(other):
                raise ValueError("Can only compare identically-labeled Series objects")
            index, label = union([index, other._index], sort=True), label if label == other.name else None
            mine, other = self._aligned(index), other._aligned(index)
        elif isinstance(other, Labelled):
            return NotImplemented
        elif is_list(other):
            other = cells_for(list(other), index)
        return Series._of(operators.combine(name, *((other, mine) if reflected else (mine, other))), index, label)

    def _summarise(self, name, axis, numeric_only, ddof):
        if axis not in (0, None, "index"):
            raise ValueError(f"No axis named {axis} for object type Series")
        return summaries.summarise(self._cells, name, ddof)

    dtype = dtypes = property(lambda self: self._cells.dtype())
    size = property(len)
    shape = property(lambda self: (len(self),))

    def __iter__(self):
        return iter(self._cells.values)

    def __reversed__(self):
        return (self[i] for i in reversed(range(len(self))))

    def __contains__(self, label):
        return label in self._index

    def _locator(self, key):
        is_positional = isinstance(key, slice) and all(end is None or isinstance(end, (int, np.integer)) for end in (key.start, key.stop))
        return self.iloc if is_positional else self.loc

    def __getitem__(self, key):
        return self._locator(key)[key]

    def __setitem__(self, key, value):
        self._locator(key)[key] = value

    def __setattr__(self, name, value):
        if name[0] != "_" and name not in ("name", "index") and name in self._index:
            self[name] = value
        else:
            object.__setattr__(self, name, value)

    def __repr__(self):
        return printing.show_series(self)

    def to_string(self, *, float_format=None, header=True, index=True):
        return printing.series_text(self, printing.Look(float_format=float_format, header=header, index=index))

    def hist(self, *, bins=10, grid=True, **options):
        return self.plot.hist(bins=bins, grid=grid, ylabel="", **options)

    def tolist(self):
        return list(self._cells.values)

    to_list = tolist

    def item(self):
        if len(self) != 1:
            raise ValueError("can only convert an array of size 1 to a Python scalar")
        return self._cells.values[0]

    def keys(self):
        return self._index

    def items(self):
        return zip(self._index, self._cells.values)

    def to_dict(self):
        return {label: value.item() if isinstance(value, np.generic) else value for label, value in self.items()}

    def to_frame(self, name=None):
        label = self.name if name is None else name
        return pd.DataFrame._of([self._cells], counting(1) if label is None else Index([label]), self._index)

    def rename(self, index):
        if callable(index) or isinstance(index, (dict, Series)):
            refuse("renaming the labels of a Series")
        return Series._of(self._cells, self._index, index)

    def reset_index(self, *, drop=False, name=None):
        return Series._of(self._cells, counting(len(self)), self.name) if drop else self.to_frame(name).reset_index()

    def unstack(self, level=-1, fill_value=None):
        return reshaping.unstack(self, level, fill_value)

    def dropna(self, *, inplace=False):
        return self._result(self[self.notna()], inplace)

    def sort_values(self, *, ascending=True, inplace=False, kind="quicksort", na_position="last", ignore_index=False):
        positions = self._cells.order(range(len(self)), ascending, {"first": True, "last": False}[na_position])
        return self._result(self._take(positions, ignore_index), inplace)

    def nlargest(self, n=5):
        return self.sort_values(ascending=False).head(max(n, 0))

    def nsmallest(self, n=5):
        return self.sort_values().head(max(n, 0))

    def map(self, func):
        if hasattr(type(func), "__missing__"):
            return self.map(lambda value: func[value])
        if isinstance(func, (dict, Series)):
            table = Series(func) if len(func) else Series([], dtype=float)
            return self._map(lambda cells: table._cells.gather(table._index._positions_of(Index._of([cells], [None]))))
        return self._map(lambda cells: infer(map(func, cells.values), cells.kind))

    def apply(self, func, args=(), **kwargs):
        if not callable(func):
            refuse("apply of anything but a function")
        result = self.map(lambda value: func(value, *args, **kwargs))
        if any(isinstance(value, Labelled) for value in result):
            refuse("apply of a function that returns a Series")
        return result

    def isin(self, values):
        if not is_list(values):
            raise TypeError("only list-like objects are allowed to be passed to isin()")
        wanted = {None if missing(value) else value for value in values}
        return self._map(lambda cells: Cells([key in wanted for key in cells.keys()], BOOL))

    def between(self, left, right):
        return (self >= left) & (self <= right)

    def unique(self):
        places = Index._of([self._cells], [None])._places()
        return export(self._cells.take([positions[0] for positions in places.values()]))

    def value_counts(self, normalize=False, sort=True, ascending=False):
        counts = summaries.tally(self._cells.present())
        index = Index._of([Cells(list(counts), self._cells.kind)], [self.name])
        result = Series._of(Cells(list(counts.values()), INT), index, "proportion" if normalize else "count")
        if sort:
            result = result.sort_values(ascending=ascending)
        return result / result.sum() if normalize else result

    def _extreme(self, choose):
        positions = [i for i, gap in enumerate(self._cells.gaps()) if not gap]
        if not positions:
            raise ValueError("there are no values, or all are missing")
        return choose(positions, key=self._cells.values.__getitem__)

    def argmin(self):
        return np.int64(self._extreme(min))

    def argmax(self):
        return np.int64(self._extreme(max))

    def idxmin(self):
        return self._index[self._extreme(min)]

    def idxmax(self):
        return self._index[self._extreme(max)]

    def quantile(self, q=0.5):
        if is_list(q):
            cells = infer([self.quantile(one) for one in q], FLOAT)
            return Series._of(cells.cast(OBJECT) if self._cells.kind == OBJECT else cells, Index([float(one) for one in q]), self.name)
        summaries.check_fractions([q])
        if self._cells.narrowed().kind == BOOL:
            refuse("quantile of bools")
        value = summaries.summarise(self._cells, "quantile", q=q)
        return float(value) if self._cells.kind == OBJECT else value

    def describe(self, percentiles=None):
        labels, cells = summaries.description(self._cells, percentiles)
        return Series._of(cells, Index(labels), self.name)

    def agg(self, func):
        if isinstance(func, (list, tuple)):
            return Series([self.agg(one) for one in func], [function_name(one) for one in func], name=self.name)
        if isinstance(func, dict):
            refuse("agg of a Series with a dict")
        return len(self) if func == "size" else getattr(self, func)() if isinstance(func, str) else func(self)

    aggregate = agg


def _converted(data, cells, kind):
    if kind in (OBJECT, "str") and isinstance(data, (list, tuple)):
        cells = Cells(list(data), OBJECT)
    if kind == INT and cells.kind == FLOAT and not all(value.is_integer() for value in cells.values):
        raise ValueError("Trying to coerce float values to integers")
    return cells.cast(kind)
