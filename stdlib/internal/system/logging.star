"""Loggers in a tree by dotted name, each with a level and handlers."""

_path = import_("os.path")
_sys = import_("sys")
_time = import_("time")

NOTSET, DEBUG, INFO, WARNING, ERROR, CRITICAL = 0, 10, 20, 30, 40, 50
WARN, FATAL = WARNING, CRITICAL
BASIC_FORMAT = "%(levelname)s:%(name)s:%(message)s"

_names = {NOTSET: "NOTSET", DEBUG: "DEBUG", INFO: "INFO", WARNING: "WARNING", ERROR: "ERROR", CRITICAL: "CRITICAL"}
_disabled = [NOTSET]  # nothing at or below this level is logged
_started = _time.time()

def getLevelName(level):
    numbers = {name: number for number, name in _names.items()}
    return _names.get(level, numbers.get(level, "Level %s" % level))

def addLevelName(level, levelName):
    _names[level] = levelName

def disable(level = CRITICAL):
    _disabled[0] = level

def _set_level(self, level):
    number = getLevelName(level) if isinstance(level, str) else level
    if not isinstance(number, int):
        raise_(ValueError("Unknown level: %r" % level))
    self.level = number

def _record_init(self, name, level, msg, args, extra):
    self.name, self.levelno, self.levelname, self.msg = name, level, getLevelName(level), msg
    self.args = args[0] if len(args) == 1 and isinstance(args[0], dict) and args[0] else args
    self.created = _time.time()
    self.msecs, self.relativeCreated = self.created % 1 * 1000, (self.created - _started) * 1000
    self.pathname, self.lineno, self.funcName = _call_site()
    self.filename = _path.basename(self.pathname)
    self.module = _path.splitext(self.filename)[0]
    self.threadName, self.processName = "MainThread", "MainProcess"
    vars(self).update(extra or {})

LogRecord = class_("LogRecord", __init__ = _record_init, getMessage = lambda self: str(self.msg) % self.args if self.args else str(self.msg))

def _formatter_init(self, fmt = None, datefmt = None, style = "%"):
    if style not in ("%", "{"):
        raise_(ValueError("Style must be one of: %,{"))
    self._fmt = fmt or ("%(message)s" if style == "%" else "{message}")
    self.datefmt, self._style = datefmt, style

def _format_time(self, record, datefmt = None):
    return _time.strftime(datefmt or "%Y-%m-%d %H:%M:%S,{:03d}".format(int(record.msecs)), record.created)

def _format(self, record):
    record.message = record.getMessage()
    if "asctime" in self._fmt:
        record.asctime = self.formatTime(record, self.datefmt)
    return self._fmt % vars(record) if self._style == "%" else self._fmt.format_map(vars(record))

Formatter = class_("Formatter", __init__ = _formatter_init, format = _format, formatTime = _format_time)
Filter = class_("Filter", filter = lambda self, record: True)

_Filterer = class_(
    "Filterer",
    setLevel = _set_level,
    addFilter = lambda self, filter: self.filters.append(filter),
    filter = lambda self, record: all([getattr(test, "filter", test)(record) for test in self.filters]),
)

def _handler_init(self, level = NOTSET):
    self.setLevel(level)
    self.formatter, self.filters = None, []

def _handle(self, record):
    if record.levelno >= self.level and self.filter(record):
        self.emit(record)

Handler = class_(
    "Handler",
    _Filterer,
    __init__ = _handler_init,
    setFormatter = lambda self, fmt: setattr(self, "formatter", fmt),
    format = lambda self, record: (self.formatter or Formatter()).format(record),
    handle = _handle,
    flush = lambda self: None,
    close = lambda self: None,
)
NullHandler = class_("NullHandler", Handler, emit = lambda self, record: None)

def _stream_init(self, stream = None):
    Handler.__init__(self)
    self.stream = stream or _sys.stderr

StreamHandler = class_(
    "StreamHandler",
    Handler,
    __init__ = _stream_init,
    emit = lambda self, record: self.stream.write(self.format(record) + "\n"),
    flush = lambda self: self.stream.flush(),
)
FileHandler = class_(
    "FileHandler",
    StreamHandler,
    __init__ = lambda self, filename, mode = "a", encoding = None: _stream_init(self, open(filename, mode, encoding = encoding)),
    close = lambda self: self.stream.close(),
)

_loggers = {}

def _logger_init(self, name, level = NOTSET):
    self.setLevel(level)
    self.name, self.handlers, self.filters, self.propagate, self.disabled = name, [], [], True, False

def _parent(self):
    name = self.name
    while "." in name:
        name = name.rpartition(".")[0]
        if name in _loggers:
            return _loggers[name]
    return None if is_(self, root) else root

def _effective_level(self):
    while self != None and not self.level:
        self = self.parent
    return NOTSET if self == None else self.level

def _reachable_handlers(self):
    above = self.parent if self.propagate else None
    return self.handlers + ([] if above == None else _reachable_handlers(above))

def _log(self, level, msg, *args, exc_info = None, extra = None, stacklevel = 1):
    if not self.isEnabledFor(level):
        return
    record = LogRecord(self.name, level, msg, args, extra)
    if self.filter(record):
        for handler in _reachable_handlers(self) or ([StreamHandler()] if level >= WARNING else []):
            handler.handle(record)

def _at(level):
    return lambda self, msg, *args, **options: self.log(level, msg, *args, **options)

Logger = class_(
    "Logger",
    _Filterer,
    __init__ = _logger_init,
    parent = property(_parent),
    getEffectiveLevel = _effective_level,
    isEnabledFor = lambda self, level: not self.disabled and level > _disabled[0] and level >= _effective_level(self),
    getChild = lambda self, suffix: getLogger(suffix if is_(self, root) else self.name + "." + suffix),
    hasHandlers = lambda self: bool(_reachable_handlers(self)),
    addHandler = lambda self, handler: None if handler in self.handlers else self.handlers.append(handler),
    removeHandler = lambda self, handler: self.handlers.remove(handler) if handler in self.handlers else None,
    log = _log,
    debug = _at(DEBUG),
    info = _at(INFO),
    warning = _at(WARNING),
    warn = _at(WARNING),
    error = _at(ERROR),
    exception = _at(ERROR),
    critical = _at(CRITICAL),
)

root = Logger("root", WARNING)

def getLogger(name = None):
    if not name or name == "root":
        return root
    if name not in _loggers:
        _loggers[name] = Logger(name)
    return _loggers[name]

def basicConfig(*, level = None, format = None, datefmt = None, style = "%", filename = None, filemode = "a", encoding = None, stream = None, handlers = None, force = False):
    if root.handlers and not force:
        return
    if handlers == None:
        handlers = [FileHandler(filename, filemode, encoding) if filename else StreamHandler(stream)]
    formatter = Formatter(format or (BASIC_FORMAT if style == "%" else "{levelname}:{name}:{message}"), datefmt, style)
    root.handlers = list(handlers)
    for handler in root.handlers:
        handler.setFormatter(handler.formatter or formatter)
    if level != None:
        root.setLevel(level)

def log(level, msg, *args, **options):
    basicConfig()
    root.log(level, msg, *args, **options)

debug, info, warning, error, critical = [import_("functools").partial(log, level) for level in (DEBUG, INFO, WARNING, ERROR, CRITICAL)]
warn, exception = warning, error
