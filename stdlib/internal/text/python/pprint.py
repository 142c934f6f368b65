"""A value on one line if it fits, and otherwise its parts on a line each."""

import collections
import dataclasses
import re
import types


def _ordered(items, key=None):
    """Sorted, with the values that cannot be compared grouped by type."""
    try:
        return sorted(items, key=key)
    except TypeError:
        kinds = collections.defaultdict(list)
        for item in items:
            kinds[str(type(key(item) if key else item))].append(item)
        if len(kinds) == 1:
            return list(items)
        return [item for kind in sorted(kinds) for item in _ordered(kinds[kind], key)]


def _pieces(parts, room, last_room):
    """Joins neighbouring parts of a string or of bytes for as long as their repr fits."""
    pieces = parts[:1]
    for count, part in enumerate(parts[1:], 2):
        if len(repr(pieces[-1] + part)) > (last_room if count == len(parts) else room):
            pieces.append(part)
        else:
            pieces[-1] += part
    return pieces


def _plain_kind(value):
    """list, tuple or dict, if the value prints as one of those."""
    for kind in list, tuple, dict:
        if isinstance(value, kind) and (type(value) is kind or repr(value)[0] in "[({"):
            return kind
    return None


class PrettyPrinter:
    """In the methods that lay a value out, column is where it starts, and after is how many characters will follow it."""

    def __init__(self, indent=1, width=80, depth=None, stream=None, *, compact=False, sort_dicts=True):
        if indent < 0 or not width or depth is not None and depth <= 0:
            raise ValueError("indent must be >= 0, width != 0 and depth > 0")
        self._indent, self._width, self._depth, self._stream, self._compact, self._sort = indent, width, depth, stream, compact, sort_dicts
        self._padding = " " * (indent - 1)

    def pprint(self, object):
        print(self.pformat(object), file=self._stream)

    def pformat(self, object):
        return self._format(object, 0, 0, ())

    def _entries(self, mapping):
        return _ordered(mapping.items(), lambda entry: entry[0]) if self._sort else list(mapping.items())

    def _flat(self, value, outer):
        kind = _plain_kind(value)
        if kind is None or not value:
            return repr(value)
        if any(value is container for container in outer):
            return f"<Recursion on {type(value).__name__} with id={id(value)}>"
        if self._depth and len(outer) >= self._depth:
            parts = ["..."]
        elif kind is dict:
            parts = [f"{self._flat(key, (*outer, value))}: {self._flat(item, (*outer, value))}" for key, item in self._entries(value)]
        else:
            parts = [self._flat(item, (*outer, value)) for item in value]
        return {list: "[%s]", dict: "{%s}", tuple: "(%s,)" if len(value) == 1 else "(%s)"}[kind] % ", ".join(parts)

    def _format(self, value, column, after, outer):
        text = self._flat(value, outer)
        if len(text) <= self._width - column - after or any(value is container for container in outer):
            return text
        if type(value) in (str, bytes):
            return self._string(value, column, after, not outer) or text
        if isinstance(value, (dict, set, frozenset, collections.deque)) and not value and not _plain_kind(value):
            return text
        outer += (value,)
        return self._container(value, column, after, outer) or self._record(value, text, column, after, outer) or text

    def _container(self, value, column, after, outer):
        kind, name = _plain_kind(value), type(value).__name__
        inside = column + len(name) + 1
        if kind is dict:
            return self._pairs(self._entries(value), column, after + 1, outer)
        if kind:
            left, right = "[]" if kind is list else ("(", ",)" if len(value) == 1 else ")")
            return left + self._items(value, column, after + len(right), outer) + right
        if type(value) is set:
            return "{" + self._items(_ordered(value), column, after + 1, outer) + "}"
        if isinstance(value, (set, frozenset)):
            return name + "({" + self._items(_ordered(value), inside, after + 2, outer) + "})"
        if isinstance(value, collections.Counter):
            return f"{name}({self._pairs(value.most_common(), inside, after + 2, outer)})"
        if isinstance(value, collections.OrderedDict):
            return f"{name}({self._format(list(value.items()), inside, after + 1, outer)})"
        if isinstance(value, collections.defaultdict):
            return f"{name}({value.default_factory!r},\n{' ' * inside}{self._pairs(self._entries(value), inside, after + 2, outer)})"
        if isinstance(value, collections.deque) and value.maxlen is None:
            return f"{name}([{self._items(value, inside, after + 2, outer)}])"
        if isinstance(value, collections.deque):
            return f"{name}([{self._items(value, inside, 2, outer)}],\n{' ' * inside}maxlen={value.maxlen})"
        return None

    def _record(self, value, text, column, after, outer):
        if type(value) is types.SimpleNamespace:
            name, fields = "namespace", vars(value)
        elif dataclasses.is_dataclass(value) and not isinstance(value, type):
            name, fields = type(value).__name__, {f.name: getattr(value, f.name) for f in dataclasses.fields(value) if f.repr}
            if not text.endswith(name + "(" + ", ".join(f"{key}={item!r}" for key, item in fields.items()) + ")"):
                return None  # It has a repr of its own.
        else:
            return None
        labelled = [(key + "=", item) for key, item in fields.items()]
        return f"{name}({self._lines(labelled, column + len(name) + 1, after, outer)})"

    def _lines(self, labelled, column, after, outer):
        return (",\n" + " " * column).join(
            label + self._format(item, column + len(label), after if count == len(labelled) else 1, outer)
            for count, (label, item) in enumerate(labelled, 1)
        )

    def _pairs(self, entries, column, after, outer):
        labelled = [(self._flat(key, outer) + ": ", item) for key, item in entries]
        return "{" + self._padding + self._lines(labelled, column + self._indent, after, outer) + "}"

    def _items(self, items, column, after, outer):
        column += self._indent
        if not self._compact:
            return self._padding + self._lines([("", item) for item in items], column, after, outer)
        lines, is_open = [], False  # whether the last line may take more
        for count, item in enumerate(items, 1):
            text, following = self._flat(item, outer), after if count == len(items) else 1
            room = self._width - column - 1 - (after if count == len(items) else 0)
            if is_open and len(lines[-1]) + 2 + len(text) <= room:
                lines[-1] += ", " + text
            else:
                is_open = len(text) <= room
                lines.append(text if is_open else self._format(item, column, following, outer))
        return self._padding + (",\n" + " " * column).join(lines)

    def _string(self, value, column, after, alone):
        """Literals on a line each, in brackets unless a container supplies them."""
        column, after = column + alone, after + alone
        room = self._width - column
        if isinstance(value, bytes):
            pieces = _pieces([value[i : i + 4] for i in range(0, len(value), 4)], room, room - after * bool(len(value) % 4))
            alone = alone and len(value) > 4
        else:
            lines, pieces = value.splitlines(True), []
            for count, line in enumerate(lines, 1):
                pieces += _pieces(re.findall(r"\S+\s*|\s+", line), room, room - after * (count == len(lines)))
            alone = alone and len(pieces) > 1
        text = ("\n" + " " * column).join(map(repr, pieces))
        return f"({text})" if alone else text


def pformat(object, indent=1, width=80, depth=None, **options):
    return PrettyPrinter(indent, width, depth, **options).pformat(object)


def pprint(object, stream=None, indent=1, width=80, depth=None, **options):
    PrettyPrinter(indent, width, depth, stream, **options).pprint(object)


def pp(object, *args, sort_dicts=False, **options):
    pprint(object, *args, sort_dicts=sort_dicts, **options)
