"""Paths as objects, on top of os and os.path."""

_os = import_("os")
_path = import_("os.path")

def _init(self, *segments):
    text = _path.join("", *segments)
    self.root = "/" if text.startswith("/") else ""
    self._names = [name for name in text.split("/") if name not in ("", ".")]
    self.parts = tuple(list(self.root) + self._names)
    self.name = self._names[-1] if self._names else ""
    self.stem, self.suffix = _path.splitext(self.name)

def _str(self):
    return self.root + "/".join(self._names) or "."

def _with_name(self, name):
    if not self.name or name in ("", ".") or "/" in name:
        raise_(ValueError("cannot give %r the name %r" % (self, name)))
    return self.parent / name

def _with_suffix(self, suffix):
    if suffix and not suffix.startswith("."):
        raise_(ValueError("Invalid suffix %r" % suffix))
    return self.with_name(self.stem + suffix)

def _relative_to(self, other):
    other = Path(other)
    if self.parts[:len(other.parts)] != other.parts or self.root != other.root:
        raise_(ValueError("%r is not in the subpath of %r" % (str(self), str(other))))
    return Path(*self.parts[len(other.parts):])

def _mkdir(self, mode = 0o777, parents = False, exist_ok = False):
    if not (exist_ok and self.is_dir()):
        (_os.makedirs if parents else _os.mkdir)(self, mode)

def _unlink(self, missing_ok = False):
    if not missing_ok or self.exists():
        _os.remove(self)

def _rename(self, target):
    _os.rename(self, target)
    return Path(target)

def _glob(self, pattern):
    if "**" in pattern:
        raise_(NotImplementedError("glob patterns with ** are not supported"))
    found = [self]
    for part in pattern.split("/"):
        found = [child for folder in found if folder.is_dir() for child in folder.iterdir() if _match(part, child.name)]
    return iter(found)

Path = class_(
    "PosixPath",
    __init__ = _init,
    __str__ = _str,
    __fspath__ = _str,
    __repr__ = lambda self: "PosixPath(%r)" % str(self),
    __hash__ = lambda self: hash(self.parts),
    __eq__ = lambda self, other: self.parts == other.parts if isinstance(other, Path) else NotImplemented,
    __lt__ = lambda self, other: str(self).split("/") < str(other).split("/") if isinstance(other, Path) else NotImplemented,
    __truediv__ = lambda self, other: Path(self, other),
    __rtruediv__ = lambda self, other: Path(other, self),
    cwd = staticmethod(lambda: Path(_os.getcwd())),
    home = staticmethod(lambda: Path("~").expanduser()),
    parent = property(lambda self: Path(self.root, *self._names[:-1])),
    parents = property(lambda self: tuple([Path(self.root, *self._names[:n]) for n in reversed(range(len(self._names)))])),
    joinpath = lambda self, *segments: Path(self, *segments),
    with_name = _with_name,
    with_stem = lambda self, stem: self.with_name(stem and stem + self.suffix),
    with_suffix = _with_suffix,
    relative_to = _relative_to,
    as_posix = _str,
    is_absolute = lambda self: self.root != "",
    absolute = lambda self: Path.cwd() / self,
    resolve = lambda self: Path(_path.realpath(self)),
    expanduser = lambda self: Path(_path.expanduser(self)),
    exists = lambda self: _path.exists(self),
    is_file = lambda self: _path.isfile(self),
    is_dir = lambda self: _path.isdir(self),
    iterdir = lambda self: iter([self / name for name in _os.listdir(self)]),
    glob = _glob,
    mkdir = _mkdir,
    rmdir = lambda self: _os.rmdir(self),
    unlink = _unlink,
    rename = _rename,
    replace = _rename,
    open = lambda self, *args, **kwargs: open(self, *args, **kwargs),
    read_text = lambda self, encoding = None: with_(open(self, encoding = encoding), lambda f: f.read()),
    read_bytes = lambda self: with_(open(self, "rb"), lambda f: f.read()),
    write_text = lambda self, data, encoding = None, newline = None: with_(open(self, "w", encoding = encoding, newline = newline), lambda f: f.write(data)),
    write_bytes = lambda self, data: with_(open(self, "wb"), lambda f: f.write(data)),
)

PurePath, PosixPath, PurePosixPath = Path, Path, Path
