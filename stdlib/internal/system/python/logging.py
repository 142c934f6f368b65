"""Loggers in a tree by dotted name, each with a level and handlers."""

import functools
import os.path
import sys
import time
import traceback

NOTSET, DEBUG, INFO, WARNING, ERROR, CRITICAL = 0, 10, 20, 30, 40, 50
WARN, FATAL = WARNING, CRITICAL
BASIC_FORMAT = "%(levelname)s:%(name)s:%(message)s"

_names = {NOTSET: "NOTSET", DEBUG: "DEBUG", INFO: "INFO", WARNING: "WARNING", ERROR: "ERROR", CRITICAL: "CRITICAL"}
_loggers = {}
_thresholds = {}  # the effective levels, since most calls in a simulation are below theirs
_disabled = NOTSET  # Nothing at or below this level is logged.
_started = time.time()


def getLevelName(level):
    if level in _names:
        return _names[level]
    numbers = {name: number for number, name in _names.items()} | {"WARN": WARN, "FATAL": FATAL}
    return numbers.get(level, f"Level {level}")


def addLevelName(level, levelName):
    _names[level] = levelName


def disable(level=CRITICAL):
    global _disabled
    _disabled = level


class LogRecord:
    def __init__(self, name, level, pathname, lineno, msg, args, exc_info, func=None):
        self.name, self.levelno, self.levelname, self.msg = name, level, getLevelName(level), msg
        self.args = args[0] if args and len(args) == 1 and isinstance(args[0], dict) and args[0] else args
        self.pathname, self.lineno, self.funcName, self.filename = pathname, lineno, func, os.path.basename(pathname)
        self.module = os.path.splitext(self.filename)[0]
        self.exc_info, self.created = exc_info, time.time()
        self.msecs, self.relativeCreated = self.created % 1 * 1000, (self.created - _started) * 1000
        self.threadName, self.processName = "MainThread", "MainProcess"

    def getMessage(self):
        return str(self.msg) % self.args if self.args else str(self.msg)


class Formatter:
    def __init__(self, fmt=None, datefmt=None, style="%"):
        if style not in ("%", "{"):
            raise ValueError("Style must be one of: %,{")
        self._fmt = fmt or ("%(message)s" if style == "%" else "{message}")
        self.datefmt, self._style = datefmt, style

    def formatTime(self, record, datefmt=None):
        return time.strftime(datefmt or f"%Y-%m-%d %H:%M:%S,{int(record.msecs):03d}", record.created)

    def formatException(self, ei):
        return "".join(traceback.format_exception(ei[1])).removesuffix("\n")

    def format(self, record):
        record.message = record.getMessage()
        if "asctime" in self._fmt:
            record.asctime = self.formatTime(record, self.datefmt)
        text = self._fmt % vars(record) if self._style == "%" else self._fmt.format_map(vars(record))
        return text.removesuffix("\n") + "\n" + self.formatException(record.exc_info) if record.exc_info else text


class Filter:
    _name = ""  # for a subclass that does not call __init__

    def __init__(self, name=""):
        self._name = name

    def filter(self, record):
        return not self._name or (record.name + ".").startswith(self._name + ".")


class _Filterer:
    def __init__(self, level):
        self.setLevel(level)
        self.filters = []

    def setLevel(self, level):
        number = getLevelName(level) if isinstance(level, str) else level
        if not isinstance(number, int):
            raise ValueError(f"Unknown level: {level!r}")
        self.level = number
        _thresholds.clear()

    def addFilter(self, filter):
        if filter not in self.filters:
            self.filters.append(filter)

    def filter(self, record):
        return all(getattr(test, "filter", test)(record) for test in self.filters) and record


class Handler(_Filterer):
    def __init__(self, level=NOTSET):
        super().__init__(level)
        self.formatter = None

    def setFormatter(self, fmt):
        self.formatter = fmt

    def format(self, record):
        return (self.formatter or Formatter()).format(record)

    def handle(self, record):
        if self.filter(record):
            self.emit(record)

    def flush(self):
        pass

    def close(self):
        pass


class NullHandler(Handler):
    def emit(self, record):
        pass


class StreamHandler(Handler):
    def __init__(self, stream=None):
        super().__init__()
        self.stream = sys.stderr if stream is None else stream

    def emit(self, record):
        self.stream.write(self.format(record) + "\n")

    def flush(self):
        self.stream.flush()


class FileHandler(StreamHandler):
    def __init__(self, filename, mode="a", encoding=None):
        super().__init__(open(filename, mode, encoding=encoding))

    def close(self):
        self.stream.close()


def _at(level, **defaults):
    def method(self, msg, *args, **options):
        if self.isEnabledFor(level):
            self.log(level, msg, *args, **(defaults | options))

    return method


class Logger(_Filterer):
    def __init__(self, name, level=NOTSET):
        super().__init__(level)
        self.name, self.handlers, self.propagate, self.disabled = name, [], True, False

    @property
    def parent(self):
        name = self.name
        while "." in name:
            name = name.rpartition(".")[0]
            if name in _loggers:
                return _loggers[name]
        return None if self is root else root

    def getChild(self, suffix):
        return getLogger(suffix if self is root else self.name + "." + suffix)

    def getEffectiveLevel(self):
        return self.level if self.level or self is root else self.parent.getEffectiveLevel()

    def isEnabledFor(self, level):
        if self not in _thresholds:
            _thresholds[self] = self.getEffectiveLevel()
        return level >= _thresholds[self] and level > _disabled and not self.disabled

    def addHandler(self, handler):
        if handler not in self.handlers:
            self.handlers.append(handler)

    def removeHandler(self, handler):
        if handler in self.handlers:
            self.handlers.remove(handler)

    def _reachable(self):
        return self.handlers + (self.parent._reachable() if self.propagate and self is not root else [])

    def hasHandlers(self):
        return bool(self._reachable())

    def log(self, level, msg, *args, exc_info=None, extra=None, stacklevel=1):
        if not self.isEnabledFor(level):
            return
        if isinstance(exc_info, BaseException):
            exc_info = type(exc_info), exc_info, None
        elif exc_info and not isinstance(exc_info, tuple):
            exc_info = sys.exc_info()
        path, line, function = _call_site(stacklevel)
        record = LogRecord(self.name, level, path, line, msg, args, exc_info, function)
        vars(record).update(extra or {})
        if self.filter(record):
            for handler in self._reachable() or [StreamHandler()] * (level >= WARNING):
                if level >= handler.level:
                    handler.handle(record)

    debug, info, warning, error, critical = _at(DEBUG), _at(INFO), _at(WARNING), _at(ERROR), _at(CRITICAL)
    warn, exception = warning, _at(ERROR, exc_info=True)


root = Logger("root", WARNING)


def getLogger(name=None):
    if not name or name == "root":
        return root
    if name not in _loggers:
        _loggers[name] = Logger(name)
    return _loggers[name]


def basicConfig(*, level=None, format=None, datefmt=None, style="%", filename=None, filemode="a", encoding=None, stream=None, handlers=None, force=False):
    if root.handlers and not force:
        return
    if handlers is None:
        handlers = [FileHandler(filename, filemode, encoding) if filename else StreamHandler(stream)]
    formatter = Formatter(format or (BASIC_FORMAT if style == "%" else "{levelname}:{name}:{message}"), datefmt, style)
    root.handlers = list(handlers)
    for handler in root.handlers:
        handler.setFormatter(handler.formatter or formatter)
    if level is not None:
        root.setLevel(level)


def log(level, msg, *args, **options):
    if not root.handlers:
        basicConfig()
    if root.isEnabledFor(level):
        root.log(level, msg, *args, **options)


debug, info, warning, error, critical = [functools.partial(log, level) for level in (DEBUG, INFO, WARNING, ERROR, CRITICAL)]
warn, exception = warning, functools.partial(error, exc_info=True)
