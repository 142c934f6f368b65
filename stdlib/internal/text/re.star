"""Python's interface to regular expressions, over Go's engine."""

IGNORECASE, MULTILINE, DOTALL, ASCII = 2, 8, 16, 256
I, M, S, A = IGNORECASE, MULTILINE, DOTALL, ASCII

def _match_init(self, pattern, string, found):
    self.re, self.string = pattern, string
    self._before, self._groups, self._spans = found

def _number(self, group):
    number = self.re.groupindex.get(group, group)
    if number not in range(len(self._groups)):
        raise_(IndexError("no such group"))
    return number

def _group(self, *groups):
    texts = tuple([self._groups[_number(self, group)] for group in groups or (0,)])
    return texts if len(texts) > 1 else texts[0]

def _expand(self, template):
    escapes = {"n": "\n", "r": "\r", "t": "\t", "\\": "\\"}

    def piece(escape):
        name = escape[1] or escape[2]
        if name == None:
            return escapes.get(escape[3], escape[0])
        return self[int(name) if name.isdigit() else name] or ""

    return sub(r"\\(?:(\d\d?)|g<(\w+)>|(.))", piece, template) if "\\" in template else template

Match = class_(
    "Match",
    __init__ = _match_init,
    __getitem__ = _group,
    __repr__ = lambda self: "<re.Match object; span=%r, match=%r>" % (self.span(), self[0]),
    group = _group,
    groups = lambda self, default = None: tuple([default if text == None else text for text in self._groups[1:]]),
    groupdict = lambda self: {name: self[name] for name in self.re.groupindex},
    span = lambda self, group = 0: self._spans[_number(self, group)],
    start = lambda self, group = 0: self.span(group)[0],
    end = lambda self, group = 0: self.span(group)[1],
    expand = _expand,
)

def _pattern_init(self, pattern, flags):
    letters = "".join([letter for letter, flag in (("i", I), ("m", M), ("s", S)) if flags & flag])
    self.pattern, self.flags, self._source = pattern, flags, "(?%s:%s)" % (letters, pattern)
    names = _names(self._source)
    self.groups, self.groupindex = len(names) - 1, {name: i for i, name in enumerate(names) if name}

def _matches(self, string, most = 0, frame = "%s"):
    found, tail = _scan(frame % self._source, string, most or -1)
    return [Match(self, string, parts) for parts in found], tail

def _first(frame):
    return lambda self, string: (_matches(self, string, 1, frame)[0] or [None])[0]

def _findall(self, string):
    rows = [found.groups("") or (found[0],) for found in self.finditer(string)]
    return rows if self.groups > 1 else [row[0] for row in rows]

def _subn(self, repl, string, count = 0):
    matches, tail = _matches(self, string, count)
    return "".join([found._before + (repl(found) if callable(repl) else found.expand(repl)) for found in matches]) + tail, len(matches)

def _split(self, string, maxsplit = 0):
    matches, tail = _matches(self, string, maxsplit)
    return [part for found in matches for part in (found._before,) + found.groups()] + [tail]

Pattern = class_(
    "Pattern",
    __init__ = _pattern_init,
    search = _first("%s"),
    match = _first(r"\A%s"),
    fullmatch = _first(r"\A%s\z"),
    finditer = lambda self, string: iter(_matches(self, string)[0]),
    findall = _findall,
    subn = _subn,
    sub = lambda self, repl, string, count = 0: _subn(self, repl, string, count)[0],
    split = _split,
)

def compile(pattern, flags = 0):
    return pattern if isinstance(pattern, Pattern) else Pattern(pattern, flags)

def _shortcut(method):
    return lambda pattern, string, flags = 0: getattr(compile(pattern, flags), method)(string)

search, match, fullmatch, finditer, findall = map(_shortcut, ("search", "match", "fullmatch", "finditer", "findall"))

def subn(pattern, repl, string, count = 0, flags = 0):
    return compile(pattern, flags).subn(repl, string, count)

def sub(pattern, repl, string, count = 0, flags = 0):
    return subn(pattern, repl, string, count, flags)[0]

def split(pattern, string, maxsplit = 0, flags = 0):
    return compile(pattern, flags).split(string, maxsplit)
