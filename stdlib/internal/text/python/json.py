"""The classes of the module json. Its functions are in Go."""


class JSONDecodeError(ValueError):
    def __init__(self, msg, doc, pos):
        self.msg, self.doc, self.pos = msg, doc, pos
        self.lineno, self.colno = doc.count("\n", 0, pos) + 1, pos - doc.rfind("\n", 0, pos)
        super().__init__(f"{msg}: line {self.lineno} column {self.colno} (char {pos})")


class JSONEncoder:
    def __init__(self, **options):
        self._options = options

    def __init_subclass__(cls):
        for name in ("__init__", "encode", "iterencode"):
            if name in cls.__dict__:
                raise NotImplementedError("a JSONEncoder can override default, but not " + name)

    def default(self, o):
        raise TypeError(f"Object of type {type(o).__name__} is not JSON serializable")

    def encode(self, o):
        return dumps(o, cls=type(self), **self._options)
