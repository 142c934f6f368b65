"""The labels of rows or columns."""

from _pandas import operators, printing, summaries
from _pandas.arrays import export
from _pandas.cells import BOOL, INT, Cells, infer, is_list, joined, lacks, missing, refuse


class Index:
    """One or more levels of labels. With several, a label is a tuple."""

    __module__ = "pandas"

    def __init__(self, data, *, name=None):
        if isinstance(data, Index):
            self._fill(data._levels, data.names if name is None else [name], data._ranged)
        elif isinstance(data, range):
            self._fill([Cells(data, INT)], [name], True)
        elif hasattr(data, "_cells"):
            self._fill([data._cells], [getattr(data, "name", None) if name is None else name])
        else:
            cells = infer(data)
            if len(cells) and all(type(label) is tuple for label in cells.values):
                levels = [infer(level) for level in zip(*cells.values, strict=True)]
                self._fill(levels, [None] * len(levels))
            else:
                self._fill([cells], [name])

    def _fill(self, levels, names, ranged=False):
        # _ranged marks what pandas holds as a RangeIndex.
        self._levels, self.names, self._ranged, self._found = levels, list(names), ranged, {}

    @staticmethod
    def _of(levels, names, ranged=False):
        """With ranged, evenly spaced ints make a RangeIndex."""
        index = object.__new__(Index)
        values = levels[0].values
        ranged = ranged and len(levels) == 1 and levels[0].kind == INT
        if ranged and not isinstance(values, range):
            start, step = values[0] if values else 0, values[1] - values[0] if len(values) > 1 else 1
            span = range(start, start + step * len(values), step or 1)
            ranged = list(span) == values
            levels = [Cells(span, INT)] if ranged else levels
        index._fill(levels, names, ranged)
        return index

    def copy(self):
        index = Index(self)
        index._found = self._found
        return index

    @property
    def name(self):
        return self.names[0] if self.nlevels == 1 else None

    @name.setter
    def name(self, name):
        if self.nlevels == 1:
            self.names = [name]

    nlevels = property(lambda self: len(self._levels))
    size = property(lambda self: len(self))
    shape = property(lambda self: (len(self),))
    empty = property(lambda self: len(self) == 0)
    dtype = property(lambda self: self._flat().dtype())
    values = property(lambda self: export(self._flat()))

    def _flat(self):
        return self._levels[0] if self.nlevels == 1 else Cells(self.tolist(), "object")

    def tolist(self):
        return list(self._levels[0].values if self.nlevels == 1 else zip(*[level.values for level in self._levels]))

    to_list = tolist

    def __len__(self):
        return len(self._levels[0])

    def __iter__(self):
        return iter(self.tolist())

    def __contains__(self, label):
        return label in self._places() or self.nlevels > 1 and label in self._levels[0].values

    def __bool__(self):
        raise ValueError("The truth value of a Index is ambiguous. Use a.empty, a.bool(), a.item(), a.any() or a.all().")

    def __getitem__(self, key):
        if isinstance(key, slice):
            return self._take(range(len(self))[key])
        if is_list(key):
            cells = infer(key)
            return self._take(self._masked(cells.values) if cells.kind == BOOL else cells.values)
        if self.nlevels > 1:
            return tuple(level.at(key) for level in self._levels)
        return self._levels[0].values[key] if self._ranged else self._levels[0].at(key)

    def __eq__(self, other):
        return self.values == (other.values if isinstance(other, Index) else other)

    def __ne__(self, other):
        return ~(self == other)

    def min(self):
        return min(self) if self._ranged else summaries.summarise(self._flat(), "min")

    def max(self):
        return max(self) if self._ranged else summaries.summarise(self._flat(), "max")

    def get_level_values(self, level):
        i = self._level(level)
        return Index._of([self._levels[i]], [self.names[i]], self._ranged)

    def __repr__(self):
        cells, name = self._levels[0], [f"name={self.name!r}"] * (self.name is not None)
        if self._ranged:
            span = cells.values
            return printing.call("RangeIndex(", [f"start={span.start}", f"stop={span.stop}", f"step={span.step}", *name])
        if self.nlevels > 1:
            refuse("printing an index of several levels, rather than its tolist(),")
        length = [f"length={len(self)}"] * (len(self) > printing.MOST_LISTED)
        return printing.call("Index(" + printing.listing(cells, len("Index(")), [f"dtype='{cells.kind}'", *name, *length])

    def __getattr__(self, name):
        raise lacks(self, name)

    def _level(self, level):
        if level in self.names:
            return self.names.index(level)
        if not isinstance(level, int):
            raise KeyError(f"Level {level} not found")
        return range(self.nlevels)[level]

    def _only(self, levels):
        return Index._of([self._levels[i] for i in levels], [self.names[i] for i in levels])

    def _take(self, positions):
        if self._ranged and isinstance(positions, range):
            span = self._levels[0].values
            first, step = span.start, span.step
            span = range(first + step * positions.start, first + step * positions.stop, step * positions.step)
            return Index._of([Cells(span, INT)], self.names, True)
        return Index._of([level.take(positions) for level in self._levels], self.names, self._ranged)

    def _same(self, other):
        return self._levels[0] is other._levels[0] and self.nlevels == other.nlevels == 1 or self._keys() == other._keys()

    def _keys(self):
        keys = [level.keys() for level in self._levels]
        return list(keys[0] if self.nlevels == 1 else zip(*keys))

    def _places(self):
        """The positions of each label."""
        if not self._found:
            for i, label in enumerate(self._keys()):
                self._found.setdefault(label, []).append(i)
        return self._found

    def _positions_of(self, other):
        """Where each label of another index is here, or None."""
        places = self._places()
        if len(places) < len(self):
            raise ValueError("cannot reindex on an axis with duplicate labels")
        if self.nlevels != other.nlevels and len(self) and len(other):
            refuse("aligning indexes with different numbers of levels")
        return [places[label][0] if label in places else None for label in other._keys()]

    def _sorted(self, ascending=True):
        positions = range(len(self))
        for level in reversed(self._levels):
            positions = level.order(positions, ascending)
        return positions

    def _masked(self, mask):
        if len(mask) != len(self):
            raise IndexError(f"Boolean index has wrong length: {len(mask)} instead of {len(self)}")
        return [i for i, keep in enumerate(mask) if keep]

    def _select(self, key):
        """The position of a label and None, or the positions that key selects and their index."""
        if isinstance(key, slice):
            positions = range(len(self))[self._bound(key.start, False) : self._bound(key.stop, True) : key.step]
            if key.step is not None and key.step < 0 and (key.start, key.stop) != (None, None):
                refuse("a backward slice of labels")
        elif is_list(key) and not isinstance(key, tuple):
            positions = self._select_many(key)
        else:
            return self._select_label(key)
        return positions, self._take(positions)

    def _select_many(self, key):
        cells = key._cells if hasattr(key, "_cells") else infer(key)
        if cells.kind == BOOL:
            if hasattr(key, "_index") and not key._index._same(self):
                cells = cells.gather(key._index._positions_of(self))
                if cells.kind != BOOL:
                    raise IndexError("Unalignable boolean Series provided as indexer")
            return self._masked(cells.values)
        positions = []
        for label in cells.values:
            found, index = self._select_label(label)
            positions += [found] if index is None else found
        return positions

    def _select_label(self, label):
        if type(label) is int and self.nlevels == 1 and isinstance(self._levels[0].values, range) and label in self._levels[0].values:
            return self._levels[0].values.index(label), None
        found = self._places().get(None if missing(label) else label)
        if found:
            return (found[0], None) if len(found) == 1 else (found, self._take(found))
        prefix = label if isinstance(label, tuple) else (label,)
        if len(prefix) < self.nlevels:
            found = [i for i, whole in enumerate(self) if whole[: len(prefix)] == prefix]
        if not found:
            raise KeyError(label)
        return found, self._only(range(len(prefix), self.nlevels))._take(found)

    def _bound(self, label, is_stop):
        """Where a slice of labels starts or stops. It includes both of its ends."""
        if label is None:
            return None
        if self.nlevels > 1:
            refuse("a slice of an index of several levels")
        labels = self.tolist()
        if labels == sorted(labels):
            return sum(1 for other in labels if other < label or is_stop and other == label)
        if labels == sorted(labels, reverse=True):
            return sum(1 for other in labels if other > label or is_stop and other == label)
        found, several = self._select_label(label)
        if several is not None:
            refuse("a slice at a repeated label of an unsorted index")
        return found + is_stop


def _operator(name):
    def method(self, other):
        if is_list(other) or self.nlevels > 1:
            refuse("an operator between an Index and anything but one value")
        cells = operators.combine(name, self._levels[0], other)
        return export(cells) if cells.kind == BOOL else Index._of([cells], self.names, self._ranged and name in ("add", "sub", "mul"))

    return method


for _name in (*operators.ARITHMETIC, "lt", "le", "gt", "ge"):
    setattr(Index, f"__{_name}__", _operator(_name))


def as_index(labels):
    """An index of the labels that a script gave, among which a tuple is one label."""
    if isinstance(labels, list) and labels and all(is_list(level) and not isinstance(level, tuple) for level in labels):
        refuse("a list of lists as labels")
    return Index._of([infer(labels)], [None]) if isinstance(labels, list) else Index(labels)


def counting(n):
    return Index(range(n))


def chain(indexes):
    """Indexes end to end."""
    if len({index.nlevels for index in indexes}) > 1:
        indexes = [index for index in indexes if len(index)] or indexes[:1]
        if len({index.nlevels for index in indexes}) > 1:
            refuse("joining indexes with different numbers of levels")
    names = [name if all(index.names[i] == name for index in indexes) else None for i, name in enumerate(indexes[0].names)]
    filled = [index for index in indexes if len(index)] or indexes[:1]
    levels = [joined([index._levels[i] for index in filled]) for i in range(len(names))]
    return Index._of(levels, names, all(index._ranged for index in filled))


def union(indexes, sort):
    """Each label once, unless the indexes are all the same."""
    whole = chain(indexes)
    if all(indexes[0]._same(other) for other in indexes[1:]):
        return Index._of(indexes[0]._levels, whole.names[: indexes[0].nlevels], indexes[0]._ranged)
    whole = whole._take([positions[0] for positions in whole._places().values()])
    return whole._take(whole._sorted()) if sort else whole
