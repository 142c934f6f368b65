"""A table of columns that share an index."""

import collections

import numpy as np

from _pandas import operators, printing, reshaping
from _pandas.building import build
from _pandas.cells import BOOL, FLOAT, INT, NUMERIC, OBJECT, Cells, common_kind, from_array, infer, is_list, kind_named, refuse
from _pandas.index import Index, as_index, chain, counting
from _pandas.labelled import Labelled
from _pandas.reshaping import as_list, is_columns
from _pandas.series import Series, cells_for

_KEYWORDS = """False None True and as assert async await break class continue def del elif else except finally for from global if
import in is lambda nonlocal not or pass raise return try while with yield""".split()


class DataFrame(reshaping.Rearranging, Labelled):
    __module__ = "pandas"
    ndim = 2

    def __init__(self, data=None, index=None, columns=None, dtype=None):
        if isinstance(data, DataFrame):
            if index is not None or columns is not None:
                refuse("index= or columns= for a DataFrame")
            self._become(data.copy())
        else:
            self._data, self._columns, self._index = build(data, index, columns)
        if dtype is not None:
            self._data = [Series(cells.values, dtype=dtype)._cells for cells in self._data]

    @staticmethod
    def _of(data, columns, index):
        frame = object.__new__(DataFrame)
        frame._data, frame._columns, frame._index = data, columns.copy(), index.copy()
        return frame

    @staticmethod
    def from_records(data, *, columns=None):
        return DataFrame(data, columns=columns)

    @staticmethod
    def from_dict(data, orient="columns", *, columns=None):
        if orient == "index":
            return DataFrame(list(data.values()), Index(data) if data else None, columns)
        if orient != "columns" or columns is not None:
            refuse(f"from_dict with orient={orient!r} and columns={columns!r}")
        return DataFrame(data)

    def _map(self, change):
        return self._of([change(cells) for cells in self._data], self._columns, self._index)

    def _rows(self, positions, index):
        return self._of([cells.take(positions) for cells in self._data], self._columns, index)

    def _become(self, other):
        self._data, self._columns, self._index = other._data, other._columns, other._index

    def _column(self, j):
        return Series._of(self._data[j], self._index, self._columns._flat().values[j])

    def _kind(self):
        return common_kind([cells.kind for cells in self._data] or [FLOAT])

    def _row(self, i):
        row = Cells([cells.at(i) for cells in self._data], OBJECT).cast(self._kind())
        return Series._of(row, self._columns, self._index[i])

    def _having(self, kinds):
        return self.iloc[:, [j for j, cells in enumerate(self._data) if cells.kind in kinds]]

    def _export(self):
        if self._kind() not in NUMERIC:
            refuse("an array of a table that holds more than numbers, which itertuples can list,")
        return np.array([cells.values for cells in self._data], dtype=self._kind()).reshape(self.shape[::-1]).T

    __array__ = _export

    def _labelled_like(self, other):
        return other.ndim == 2 and self._index._same(other._index) and self._columns._same(other._columns)

    def _holding(self, array, operands):
        if len({cells.kind for cells in self._data}) > 1:
            refuse("a function of numpy on columns of different types")
        return self._of([from_array(column) for column in array.T], self._columns, self._index)

    def _combine(self, name, other, reflected):
        if isinstance(other, DataFrame) and self._labelled_like(other):
            others = other._data
        elif isinstance(other, Series) and self._columns._same(other._index):
            others = other.tolist()
        elif is_list(other):
            refuse("an operator between a DataFrame and values with other labels or none")
        else:
            others = [other] * len(self._data)
        data = [operators.combine(name, *(pair[::-1] if reflected else pair)) for pair in zip(self._data, others)]
        return self._of(data, self._columns, self._index)

    def _across(self, summarise, name=None):
        """A Series of one value for each column."""
        values = [summarise(self._column(j)) for j in range(len(self._data))]
        if len({cells.kind in NUMERIC for cells in self._data}) > 1 and any(isinstance(v, float) and v != v for v in values):
            kinds = {infer([value]).kind for value in values}
            return Series._of(Cells(values, OBJECT).cast(common_kind(kinds)), self._columns, name)
        return Series._of(infer(values, FLOAT), self._columns, name)

    def _summarise(self, name, axis, numeric_only, ddof):
        frame = self._having(NUMERIC) if numeric_only else self
        if name not in ("count", "nunique", "any", "all") and (frame._kind() == OBJECT if is_columns(axis) else len(frame._having([OBJECT])._data)):
            refuse(f"{name} of a table with objects, or along rows of mixed types,")
        if name in ("min", "max") and not len(frame) and frame._kind() == OBJECT:
            refuse(f"{name} of an empty table of mixed types")
        return (frame.T if is_columns(axis) else frame)._across(lambda column: column._summarise(name, 0, False, ddof))

    @property
    def columns(self):
        return self._columns

    @columns.setter
    def columns(self, labels):
        labels = as_index(labels)
        if len(labels) != len(self._data):
            raise ValueError(f"Length mismatch: Expected axis has {len(self._data)} elements, new values have {len(labels)} elements")
        self._columns = labels

    shape = property(lambda self: (len(self), len(self._data)))
    size = property(lambda self: len(self) * len(self._data))
    dtypes = property(lambda self: Series._of(Cells([cells.dtype() for cells in self._data], OBJECT), self._columns))

    def __iter__(self):
        return iter(self._columns)

    def __contains__(self, label):
        return label in self._columns

    def __getitem__(self, key):
        if isinstance(key, DataFrame):
            refuse("a DataFrame as a mask")
        if callable(key):
            key = key(self)
        if isinstance(key, slice):
            return self.loc[key] if isinstance(key.start, str) or isinstance(key.stop, str) else self.iloc[key]
        if is_list(key) and not isinstance(key, tuple):
            key = key if isinstance(key, Series) else list(key)
            if (key._cells if isinstance(key, Series) else infer(key)).kind == BOOL:
                return self.loc[key]
        found, labels = self._columns._select(key)
        if labels is None:
            return self._column(found)
        if not is_list(key) and labels.tolist() == [""]:  # as reset_index pads the labels of several levels
            return self._column(found[0]).rename(key)
        return self._of([self._data[j] for j in found], labels, self._index)

    def __setitem__(self, key, value):
        if isinstance(key, slice) or callable(key) or is_list(key) and not isinstance(key, tuple):
            refuse("assigning to anything but one column, other than through loc,")
        if not len(self) and is_list(value):
            value = Series(value) if isinstance(value, dict) or not hasattr(value, "__len__") else value
            if len(value):
                index = value._index.copy() if isinstance(value, Series) else counting(len(value))
                self._data, self._index = [cells.gather([None] * len(index)) for cells in self._data], index
        self._put(key, cells_for(value, self._index, FLOAT))

    def _put(self, label, cells):
        label = self._padded(label)
        found = self._columns._places().get(label)
        if found:
            self._data = [cells if j in found else old for j, old in enumerate(self._data)]
        else:
            self._insert(len(self._data), label, cells)

    def _padded(self, label):
        levels = self._columns.nlevels
        return label if levels == 1 or isinstance(label, tuple) else (label,) + ("",) * (levels - 1)

    def _insert(self, j, label, cells):
        if self._padded(label) in self._columns._places():
            raise ValueError(f"cannot insert {label}, already exists")
        old = self._columns
        self._columns = chain([old[:j], Index._of(Index([self._padded(label)])._levels, old.names), old[j:]])
        self._data = [*self._data[:j], cells, *self._data[j:]]

    def insert(self, loc, column, value):
        self._insert(range(len(self._data) + 1)[loc], column, cells_for(value, self._index))

    def __delitem__(self, label):
        self.drop(columns=label, inplace=True)

    def __setattr__(self, name, value):
        if name[0] != "_" and not hasattr(DataFrame, name) and name in self._columns:
            self[name] = value
        else:
            object.__setattr__(self, name, value)

    def assign(self, **columns):
        frame = self.copy()
        for label, value in columns.items():
            frame[label] = value(frame) if callable(value) else value
        return frame

    def astype(self, dtype):
        if not isinstance(dtype, dict):
            return super().astype(dtype)
        frame = self.copy()
        for label, one in dtype.items():
            frame._put(label, self[label]._cells.cast(kind_named(one)))
        return frame

    def keys(self):
        return self._columns

    def items(self):
        return iter([(label, self._column(j)) for j, label in enumerate(self._columns)])

    def iterrows(self):
        kind, columns = self._kind(), self._columns
        rows = zip(*[cells.cast(kind).values for cells in self._data])
        return (
            (label, Series._of(Cells(list(row), kind) if kind != OBJECT else _mixed(row), columns, label))
            for label, row in zip(self._index, rows)
        )

    def itertuples(self, index=True, name="Pandas"):
        rows = zip(*([self._index] if index else []), *[cells.values for cells in self._data])
        if name is None:
            return rows
        fields = []
        for field in ["Index"] * bool(index) + [str(label) for label in self]:
            is_usable = field.isidentifier() and field[0] != "_" and field not in fields + _KEYWORDS
            fields.append(field if is_usable else f"_{len(fields)}")
        record = collections.namedtuple(name, fields)
        return (record(*row) for row in rows)

    def to_dict(self, orient="dict"):
        if orient in ("dict", "list"):
            return {label: column.to_dict() if orient == "dict" else column.tolist() for label, column in self.items()}
        if orient not in ("records", "index"):
            refuse(f"to_dict({orient!r})")
        records = [dict(zip(self._columns, row)) for row in self.itertuples(False, None)]
        return records if orient == "records" else dict(zip(self._index, records))

    def apply(self, func, axis=0, *, args=(), **kwargs):
        if not callable(func) or self.empty:
            refuse("apply of anything but a function, or to an empty table,")
        results = [func(part, *args, **kwargs) for _, part in (self.iterrows() if is_columns(axis) else self.items())]
        labels = self._index if is_columns(axis) else self._columns
        if not is_list(results[0]) or is_columns(axis) and not isinstance(results[0], Series):
            return Series._of(infer(results), labels)
        if is_columns(axis):
            return DataFrame(results, labels)
        frame = DataFrame(dict(enumerate(results)), None if isinstance(results[0], Series) or len(results[0]) != len(self) else self._index)
        frame.columns = labels
        return frame

    def _each(self, summarise):
        """A table of the Series that each column gives."""
        frame = reshaping.concat([summarise(column) for _, column in self.items()], axis=1)
        frame.columns = self._columns
        return frame

    def describe(self, percentiles=None):
        if not self._data:
            raise ValueError("Cannot describe a DataFrame without columns")
        numbers = self._having([INT, FLOAT])
        return (numbers if numbers._data else self)._each(lambda column: column.describe(percentiles))

    def quantile(self, q=0.5, *, numeric_only=False):
        frame = self._having(NUMERIC) if numeric_only else self
        return frame._each(lambda column: column.quantile(q)) if is_list(q) else frame._across(lambda column: column.quantile(q), float(q))

    def idxmin(self):
        return self._across(Series.idxmin)

    def idxmax(self):
        return self._across(Series.idxmax)

    def agg(self, func):
        if isinstance(func, str):
            return getattr(self, func)()
        if not isinstance(func, dict):
            return self.apply(func) if callable(func) else self._each(lambda column: column.agg(func))
        if not any(isinstance(one, list) for one in func.values()):
            return Series({label: self[label].agg(one) for label, one in func.items()})
        return reshaping.concat([self[label].agg(as_list(one)) for label, one in func.items()], axis=1)

    aggregate = agg

    def __repr__(self):
        return printing.show_frame(self)

    def to_string(self, *, columns=None, header=True, index=True, float_format=None):
        frame = self if columns is None else self[list(columns)]
        return printing.frame_text(frame, printing.Look(float_format=float_format, header=header, index=index))


def _mixed(row):
    cells = infer(row) if all(isinstance(v, str) or v != v for v in row) else None
    return cells if cells is not None and cells.kind == "str" else Cells(list(row), OBJECT)
