"""Sorting, dropping, relabelling and joining the rows and columns of tables."""

import pandas as pd

from _pandas.cells import NAN, Cells, check_joinable, is_list, joined, refuse
from _pandas.index import Index, chain, counting, union


def as_list(labels):
    return list(labels) if is_list(labels) and not isinstance(labels, tuple) else [labels]


def is_columns(axis):
    if axis not in (0, 1, "index", "columns"):
        refuse(f"axis={axis!r}")
    return axis in (1, "columns")


class Rearranging:
    """The methods of DataFrame that move its cells and leave their values alone."""

    def _key(self, label):
        """The cells of a column, or of a level of the index."""
        if label not in self and label in self._index.names:
            return self._index.get_level_values(label)._levels[0]
        column = self[label]
        if column.ndim != 1:
            raise ValueError(f"The column label '{label}' is not unique.")
        return column._cells

    def sort_values(self, by, *, ascending=True, inplace=False, kind="quicksort", na_position="last", ignore_index=False):
        by, positions = as_list(by), range(len(self))
        directions = ascending if is_list(ascending) else [ascending] * len(by)
        for label, up in reversed(list(zip(by, directions, strict=True))):
            positions = self._key(label).order(positions, up, {"first": True, "last": False}[na_position])
        return self._result(self._take(positions, ignore_index), inplace)

    def nlargest(self, n, columns):
        return self.sort_values(columns, ascending=False).head(max(n, 0))

    def nsmallest(self, n, columns):
        return self.sort_values(columns).head(max(n, 0))

    def drop(self, labels=None, *, axis=0, index=None, columns=None, inplace=False):
        if labels is not None:
            index, columns = (None, labels) if is_columns(axis) else (labels, None)
        frame = self.iloc[_without(self._index, index), _without(self._columns, columns)]
        return self._result(frame, inplace)

    def dropna(self, *, how="any", subset=None, inplace=False, ignore_index=False):
        test = {"any": any, "all": all}[how]
        gaps = zip(*[cells.gaps() for cells in (self if subset is None else self[as_list(subset)])._data])
        return self._result(self._take([i for i, row in enumerate(gaps) if not test(row)], ignore_index), inplace)

    def drop_duplicates(self, subset=None, *, keep="first", inplace=False, ignore_index=False):
        data = (self if subset is None else self[as_list(subset)])._data
        which = {"first": 0, "last": -1, False: None}[keep]
        places = Index._of(data, [None] * len(data))._places().values()
        kept = sorted(same[which or 0] for same in places if which is not None or len(same) == 1)
        return self._result(self._take(kept, ignore_index), inplace)

    def rename(self, *, index=None, columns=None, inplace=False):
        return self._result(self._of(self._data, _renamed(self._columns, columns), _renamed(self._index, index)), inplace)

    def set_index(self, keys, *, drop=True, inplace=False):
        keys = as_list(keys)
        frame = self.drop(columns=keys if drop else [])
        frame._index = Index._of([self[key]._cells for key in keys], keys, ranged=len(self) != 1)
        return self._result(frame, inplace)

    def reset_index(self, *, drop=False, inplace=False):
        frame, index = self._of(self._data, self._columns, counting(len(self))), self._index
        for i in range(0 if drop else index.nlevels):
            unnamed = "index" if index.nlevels == 1 and "index" not in self else f"level_{i}"
            cells = index._levels[i].narrowed()
            frame._insert(i, unnamed if index.names[i] is None else index.names[i], Cells(list(cells.values), cells.kind))
        return self._result(frame, inplace)

    def transpose(self):
        kind = self._kind()
        rows = zip(*[cells.cast(kind).values for cells in self._data]) if self._data else [()] * len(self)
        return self._of([Cells(list(row), kind) for row in rows], self._index, self._columns)

    T = property(transpose)

    def merge(self, right, how="inner", on=None, left_on=None, right_on=None, *, suffixes=("_x", "_y")):
        return merge(self, right, how, on, left_on, right_on, suffixes=suffixes)

    def pivot(self, *, columns, index, values):
        if is_list(columns) or is_list(values):
            refuse("pivot with several columns or values")
        return self.set_index([*as_list(index), columns])[values].unstack()


def _without(index, labels):
    if labels is None:
        return slice(None)
    gone = set(index._select_many(as_list(labels)))
    return [i for i in range(len(index)) if i not in gone]


def _renamed(index, change):
    if change is None or not len(index):
        return index
    if index.nlevels > 1:
        refuse("renaming labels of several levels")
    return Index([change(label) if callable(change) else change.get(label, label) for label in index], name=index.name)


def unstack(series, level, fill):
    index = series._index
    if index.nlevels == 1:
        raise ValueError("index must be a MultiIndex to unstack")
    if len(index._places()) < len(index):
        raise ValueError("Index contains duplicate entries, cannot reshape")
    if any(any(cells.gaps()) for cells in index._levels):
        refuse("unstack with missing labels")
    moved = index._level(level)
    across, down = index._only([moved]), index._only([i for i in range(index.nlevels) if i != moved])
    columns, rows = _distinct(across), _distinct(down)
    places = [[None] * len(rows) for _ in columns]
    for position, (j, i) in enumerate(zip(columns._positions_of(across), rows._positions_of(down))):
        places[j][i] = position
    cells, fill = series._cells, NAN if fill is None else fill
    if len(rows) * len(columns) > len(index):
        cells = cells.admit(fill)[0]
    return pd.DataFrame._of([cells.gather(column, fill) for column in places], columns, rows)


def _distinct(index):
    index = index._take([positions[0] for positions in index._places().values()])
    return index._take(index._sorted())


def concat(objs, *, axis=0, ignore_index=False, sort=False):
    if sort or isinstance(objs, dict):
        refuse("concat of a dict, or with sort=True,")
    parts = [part for part in objs if part is not None]
    if not parts:
        raise ValueError("No objects to concatenate")
    if not all(isinstance(part, (pd.Series, pd.DataFrame)) for part in parts):
        raise TypeError("cannot concatenate these objects; only Series and DataFrame objs are valid")
    if is_columns(axis):
        return _side_by_side(parts, ignore_index)
    index = counting(sum(map(len, parts))) if ignore_index else chain([part._index for part in parts])
    if all(part.ndim == 1 for part in parts):
        names = {part.name for part in parts}
        return pd.Series._of(joined([part._cells for part in parts]), index, names.pop() if len(names) == 1 else None)
    if any(part.ndim == 1 for part in parts):
        refuse("concat of a Series below a DataFrame")
    parts = [part for part in parts if part.shape != (0, 0)] or parts
    columns = union([part._columns for part in parts], sort=False)
    places = [range(len(columns)) if part._columns._same(columns) else part._columns._positions_of(columns) for part in parts]
    data = []
    for column in zip(*places):
        pieces = [part._data[j] for part, j in zip(parts, column) if j is not None]
        check_joinable([piece.kind for piece in pieces])
        cells = joined(pieces)
        if None in column:
            cells, taken, positions = cells.admit(NAN)[0], iter(range(len(cells))), []
            for part, j in zip(parts, column):
                positions += [None if j is None else next(taken) for _ in range(len(part))]
            cells = cells.gather(positions)
        data.append(cells)
    return pd.DataFrame._of(data, columns, index)


def _side_by_side(parts, ignore_index):
    unnamed = iter(range(len(parts)))
    frames = [part if part.ndim == 2 else part.to_frame(next(unnamed) if part.name is None else None) for part in parts]
    index = union([frame._index for frame in frames], sort=False)
    data = [column._aligned(index) for frame in frames for _, column in frame.items()]
    numbered = ignore_index or all(part.ndim == 1 and part.name is None for part in parts)
    return pd.DataFrame._of(data, counting(len(data)) if numbered else chain([frame._columns for frame in frames]), index)


def merge(left, right, how="inner", on=None, left_on=None, right_on=None, *, suffixes=("_x", "_y")):
    if how not in ("inner", "left", "right", "outer") or left.ndim + right.ndim != 4:
        refuse(f"merge with how={how!r}, or of a Series,")
    if any(hasattr(key, "ndim") and key.ndim for given in (on, left_on, right_on) for key in (given if isinstance(given, list) else [given])):
        refuse("merge on a Series or an array, rather than on a column's name,")
    if left_on is None and right_on is None:
        left_on = right_on = [label for label in left if label in right] if on is None else on
    keys = list(zip(as_list(left_on), as_list(right_on), strict=True))
    if not keys or any(left[a]._cells.kind != right[b]._cells.kind for a, b in keys):
        refuse("merge without common columns, or on columns of different types,")
    both = Index._of([joined([left[a]._cells, right[b]._cells]) for a, b in keys], [None] * len(keys))
    pairs = _matches(both, len(left), how)
    lefts, rights = [i for i, _ in pairs], [j for _, j in pairs]
    shared = {a: cells for (a, b), cells in zip(keys, both._levels) if a == b}
    labels, data = [], []
    for table, other, rows, suffix in ((left, right, lefts, suffixes[0]), (right, left, rights, suffixes[1])):
        for label, column in table.items():
            if label not in shared:
                labels.append(f"{label}{suffix}" if suffix and label in other else label)
                data.append(column._cells.gather(rows))
            elif rows is lefts:
                labels.append(label)
                data.append(shared[label].take([len(left) + j if i is None else i for i, j in pairs]))
    if len(set(labels)) < len(labels):
        raise ValueError("merge would give several columns of one name: pass other suffixes")
    return pd.DataFrame._of(data, Index(labels), counting(len(pairs)))


def _matches(both, n, how):
    """The pairs of a left and a right row, or None, with equal keys. The first n keys are the left ones."""
    sides = {key: ([i for i in rows if i < n], [i - n for i in rows if i >= n]) for key, rows in both._places().items()}
    if how == "outer":
        return [(i, j) for key in _distinct(both)._keys() for i in sides[key][0] or [None] for j in sides[key][1] or [None]]
    if how == "right":
        return [(i, j) for j, key in enumerate(both._keys()[n:]) for i in sides[key][0] or [None]]
    return [(i, j) for i, key in enumerate(both._keys()[:n]) for j in sides[key][1] or [None] * (how == "left")]
