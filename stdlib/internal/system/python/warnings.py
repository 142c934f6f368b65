"""Warnings, and the filters that hide them or make them errors."""

import re
import sys
import types

_filters = []  # (action, message, category, module), the first that matches first
_shown = set()
_recordings = []  # the lists of the catch_warnings(record=True) that are open


def warn(message, category=None, stacklevel=1):
    warning = message if isinstance(message, Warning) else (category or UserWarning)(message)
    kind, text = type(warning), str(warning)
    path, line, _ = _call_site(stacklevel)
    module = "__main__" if path == _main_path() else re.sub(r".*[/\\]|\.\w+$", "", path)
    matching = (action for action, words, base, where in _filters if issubclass(kind, base) and words.match(text) and where.match(module))
    action = next(matching, "default")
    if action == "error":
        raise warning
    occasion = text, kind, {"default": (path, line), "module": path}.get(action)
    if action == "ignore" or action != "always" and occasion in _shown:
        return
    _shown.add(occasion)
    if _recordings:
        _recordings[-1].append(types.SimpleNamespace(message=warning, category=kind, filename=path, lineno=line))
    else:
        source = _source_line(path, line)
        print(f"{path}:{line}: {kind.__name__}: {text}" + ("\n  " + source if source else ""), file=sys.stderr)


def filterwarnings(action, message="", category=Warning, module="", *, append=False):
    if action not in ("error", "ignore", "always", "default", "module", "once"):
        raise ValueError(f"invalid action: {action!r}")
    _filters.insert(len(_filters) if append else 0, (action, re.compile(message, re.I), category, re.compile(module)))
    _shown.clear()


def simplefilter(action, category=Warning, *, append=False):
    filterwarnings(action, category=category, append=append)


def resetwarnings():
    _filters.clear()
    _shown.clear()


class catch_warnings:
    def __init__(self, *, record=False):
        self._record = record

    def __enter__(self):
        self._saved = list(_filters)
        _shown.clear()
        if self._record:
            _recordings.append([])
            return _recordings[-1]
        return None

    def __exit__(self, *exception):
        resetwarnings()
        _filters.extend(self._saved)
        if self._record:
            _recordings.pop()
