"""Progress bars that count and draw nothing."""

def _init(self, iterable = None, desc = None, total = None, *style, initial = 0, **more_style):
    self.iterable, self.desc, self.n = iterable, desc or "", initial
    self.total = len(iterable) if total == None and hasattr(iterable, "__len__") else total

def _update(self, n = 1):
    self.n += n

def _draw(self, *args, **kwargs):
    pass

tqdm = class_(
    "tqdm",
    __init__ = _init,
    __iter__ = lambda self: iter(self.iterable),
    __len__ = lambda self: self.total,
    __bool__ = lambda self: self.total != 0,
    __enter__ = lambda self: self,
    __exit__ = _draw,
    update = _update,
    write = staticmethod(lambda s, file = None, end = "\n": print(s, file = file, end = end)),
    **dict.fromkeys(["close", "refresh", "set_description", "set_postfix", "set_postfix_str"], _draw)
)

def trange(*args, **kwargs):
    return tqdm(range(*args), **kwargs)
