"""groupby."""

from _pandas import summaries
from _pandas.cells import INT, NUMERIC, Cells, infer, is_list, joined, lacks, refuse
from _pandas.frame import DataFrame
from _pandas.index import Index
from _pandas.reshaping import as_list
from _pandas.series import Series, cells_for, function_name

_SUMMARIES = (*summaries.NAMES, "first", "last")


def group(owner, by, level, as_index, sort, dropna):
    if (by is None) == (level is None):
        raise TypeError("You have to supply one of 'by' and 'level'")
    if level is not None:
        keys, used = owner._index._only([owner._index._level(one) for one in as_list(level)]), []
    else:
        keys, used = _keys(owner, by if isinstance(by, list) else [by])
    if not sort and keys.nlevels > 1:
        refuse("sort=False with several keys")
    places = keys._places()
    firsts = [positions[0] for positions in places.values()]
    if dropna:
        firsts = [i for label, i in zip(places, firsts) if None not in (label if keys.nlevels > 1 else (label,))]
    labels = keys._take(firsts)
    if sort:
        labels = labels._take(labels._sorted())
    by_list = isinstance(by, list) or isinstance(level, list)
    grouping = Grouping(labels, [places[label] for label in labels._keys()], len(owner), as_index, by_list)
    if not as_index and len(used) != keys.nlevels:
        refuse("as_index=False with keys that are not columns")
    return SeriesGroupBy(owner, grouping) if owner.ndim == 1 else DataFrameGroupBy(owner.drop(columns=used), grouping, owner)


def _keys(owner, by):
    """The key of each row, and the columns that hold them."""
    levels, names, used = [], [], []
    for key in by:
        if callable(key) or isinstance(key, dict):
            refuse("groupby with a function or a dict")
        if is_list(key) and not isinstance(key, tuple):
            cells, name = cells_for(key, owner._index), key.name if isinstance(key, (Series, Index)) else None
            is_column = owner.ndim == 2 and name in owner and owner[name]._cells is cells
        elif owner.ndim == 2:
            cells, name, is_column = owner._key(key), key, key in owner
        elif key in owner._index.names:
            cells, name, is_column = owner._index.get_level_values(key)._levels[0], key, False
        else:
            refuse("groupby of a Series with a plain list, rather than a Series or an array,")
        levels, names, used = [*levels, cells.narrowed()], [*names, name], used + [name] * is_column
    return Index._of(levels, names), used


class Grouping:
    """The groups' labels, and the positions of the rows of each."""

    def __init__(self, labels, groups, rows, as_index, by_list):
        self.labels, self.groups, self.rows, self.as_index, self.by_list = labels, groups, rows, as_index, by_list

    def finish(self, result):
        return result if self.as_index else result.reset_index()

    def scatter(self, parts):
        """Cells in the order of the rows, from some for each group."""
        places = [None] * self.rows
        for place, row in enumerate(row for rows in self.groups for row in rows):
            places[row] = place
        return (joined(parts) if parts else infer([], "float64")).gather(places)


class GroupBy:
    """A subclass has _reduce, which gives a value for each group and column."""

    def __init__(self, values, grouping, whole=None):
        self._values, self._grouping, self._whole = values, grouping, values if whole is None else whole

    ngroups = property(lambda self: len(self._grouping.groups))

    def __len__(self):
        return self.ngroups

    def __iter__(self):
        labels = self._grouping.labels
        keys = [(label,) for label in labels] if self._grouping.by_list and labels.nlevels == 1 else labels
        return ((key, self._whole._take(rows)) for key, rows in zip(keys, self._grouping.groups))

    def __getattr__(self, name):
        if not name.startswith("_") and self._whole.ndim == 2 and name in self._whole:
            return self[name]
        raise lacks(self, name)

    def get_group(self, name):
        for key, part in self:
            if key == name:
                return part
        raise KeyError(name)

    def size(self):
        sizes = Series._of(Cells([len(rows) for rows in self._grouping.groups], INT), self._grouping.labels)
        if not self._grouping.as_index:
            return sizes.reset_index(name="size")
        return sizes.rename(self._values.name) if self._values.ndim == 1 else sizes

    def _summarise(self, name, numeric_only=False, **options):
        groups = self._grouping.groups
        return self._reduce(lambda cells: summaries.summarise_groups(cells, groups, name, **options), numeric_only)

    def quantile(self, q=0.5, *, numeric_only=False):
        if is_list(q):
            refuse("several quantiles of groups at once")
        summaries.check_fractions([q])
        return self._summarise("quantile", numeric_only, q=q)

    def _within(self, change):
        grouping = self._grouping
        return self._values._map(lambda cells: grouping.scatter([change(cells.take(rows)) for rows in grouping.groups]))

    def cumsum(self):
        return self._within(summaries.compensated_sums)

    def diff(self, periods=1):
        return self._within(lambda cells: summaries.differences(cells, periods))

    def shift(self, periods=1):
        return self._within(lambda cells: summaries.shifted(cells, periods))

    def transform(self, func):
        if func not in (*_SUMMARIES, "size") or func == "size" and self._values.ndim == 2:
            refuse(f"transform({func!r})")
        grouping = self._grouping

        def spread(cells):
            results = summaries.summarise_groups(cells, grouping.groups, func)
            return grouping.scatter([results.take([i] * len(rows)) for i, rows in enumerate(grouping.groups)])

        return self._values._map(spread)

    def _column(self, series, func):
        """The cells of one aggregate of one column."""
        groups = self._grouping.groups
        if isinstance(func, str):
            if func not in (*_SUMMARIES, "size"):
                refuse(f"the aggregate {func!r}")
            return summaries.summarise_groups(series._cells, groups, func)
        return infer([func(series._take(rows)) for rows in groups], series._cells.kind)

    def _table(self, columns):
        """A table from pairs of a label and its cells."""
        labels = Index([label for label, _ in columns])
        return self._grouping.finish(DataFrame._of([cells for _, cells in columns], labels, self._grouping.labels))

    def _described(self, series, percentiles):
        if series._cells.kind not in (INT, "float64"):
            refuse("describe of groups of anything but numbers")
        parts = [summaries.description(series._cells.take(rows), percentiles) for rows in self._grouping.groups or [[]]]
        return [(label, infer([cells.values[i] for _, cells in parts[: self.ngroups]], "float64")) for i, label in enumerate(parts[0][0])]

    def aggregate(self, func=None, **named):
        return self.agg(func, **named)


def _method(name):
    if name in ("std", "var", "sem"):
        return lambda self, ddof=1, *, numeric_only=False: self._summarise(name, numeric_only, ddof=ddof)
    return lambda self, *, numeric_only=False: self._summarise(name, numeric_only)


for _name in _SUMMARIES:
    setattr(GroupBy, _name, _method(_name))


def _named(functions):
    """Pairs of a label and a function. Among several, lambdas are numbered."""
    lambdas = iter(range(len(functions)))
    pairs = [one if isinstance(one, tuple) else (function_name(one), one) for one in functions]
    return [(f"<lambda_{next(lambdas)}>" if name == "<lambda>" and len(pairs) > 1 else name, one) for name, one in pairs]


def _one_value_each(cells):
    if any(isinstance(value, (Series, DataFrame, dict)) for value in cells.values):
        refuse("apply to groups of a function that returns a table")
    return cells


class SeriesGroupBy(GroupBy):
    def _reduce(self, reduce, numeric_only=False):
        return self._grouping.finish(Series._of(reduce(self._values._cells), self._grouping.labels, self._values.name))

    def agg(self, func=None, **named):
        if isinstance(func, dict) or (func is None) != bool(named):
            refuse("agg of one column's groups with a dict, or with both a function and keywords,")
        if func == "size":
            return self.size()
        if named or isinstance(func, (list, tuple)):
            return self._table([(label, self._column(self._values, one)) for label, one in named.items() or _named(func)])
        return self._reduce(lambda _: _one_value_each(self._column(self._values, func)))

    def apply(self, func):
        keys = iter(self._grouping.labels)
        return self.agg(func if isinstance(func, str) else lambda part: func(part.rename(next(keys))))

    def describe(self, percentiles=None):
        return self._table(self._described(self._values, percentiles))

    def idxmin(self):
        return self.agg(Series.idxmin)

    def idxmax(self):
        return self.agg(Series.idxmax)


class DataFrameGroupBy(GroupBy):
    def __getitem__(self, key):
        picked = self._whole[key]
        return (SeriesGroupBy if picked.ndim == 1 else DataFrameGroupBy)(picked, self._grouping)

    def _reduce(self, reduce, numeric_only=False):
        frame = self._values._having(NUMERIC) if numeric_only else self._values
        return self._grouping.finish(DataFrame._of([reduce(cells) for cells in frame._data], frame._columns, self._grouping.labels))

    def agg(self, func=None, **named):
        if (func is None) != bool(named):
            refuse("agg with both a function and keywords, or neither,")
        if named:
            return self._table([(label, self._column(self._whole[column], one)) for label, (column, one) in named.items()])
        if func == "size":
            return self.size()
        plan = func if isinstance(func, dict) else dict.fromkeys(self._values, func)
        if not any(isinstance(one, (list, tuple)) for one in plan.values()):
            return self._table([(column, self._column(self._whole[column], one)) for column, one in plan.items()])
        return self._table([
            ((column, label), self._column(self._whole[column], one))
            for column, several in plan.items()
            for label, one in _named(several if isinstance(several, (list, tuple)) else [several])
        ])

    def apply(self, func, *, include_groups=False):
        if include_groups or not self._grouping.as_index or not self.ngroups:
            refuse("apply with include_groups=True, as_index=False or no groups")
        results = [func(self._values._take(rows)) for rows in self._grouping.groups]
        if all(isinstance(one, Series) and one._labelled_like(results[0]) for one in results):
            frame = DataFrame([one.rename(None) for one in results], self._grouping.labels)
            if len({one.name for one in results}) == 1:
                frame.columns.name = results[0].name
            return frame.astype(joined([one._cells for one in results]).kind)
        return Series._of(_one_value_each(infer(results)), self._grouping.labels)

    def describe(self, percentiles=None):
        numbers = self._values._having([INT, "float64"])
        return self._table([
            ((column, label), cells)
            for column, series in (numbers if numbers._data else self._values).items()
            for label, cells in self._described(series, percentiles)
        ])
