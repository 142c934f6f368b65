"""Special methods, comparisons, slices and in-place operators."""

def vec_init(self, x):
    self.x = x

def vec_iadd(self, other):
    self.x += other
    return self

Vec = class_(
    "Vec",
    __init__ = vec_init,
    __repr__ = lambda self: "Vec(%r)" % self.x,
    __add__ = lambda self, other: Vec(self.x + other) if isinstance(other, int) else NotImplemented,
    __radd__ = lambda self, other: "radd",
    __iadd__ = vec_iadd,
    __sub__ = lambda self, other: Vec(self.x - other),
    __rmul__ = lambda self, other: ("rmul", other),
    __xor__ = lambda self, other: "xor",
    __neg__ = lambda self: Vec(-self.x),
    __eq__ = lambda self, other: self.x == getattr(other, "x", other),
    __lt__ = lambda self, other: self.x < getattr(other, "x", other),
    __hash__ = lambda self: hash(self.x),
    __bool__ = lambda self: self.x != 0,
    __call__ = lambda self, a, b = 0: self.x + a + b,
    __getitem__ = lambda self, key: key,
)
v = Vec(1)
same = v
print(v + 2, 2 + v, v + class_("Other", Vec)(1).x, [0] * v, -v, v ^ 1, v(1, b = 2), not Vec(0))
v += 5
print(same, v)
v -= 2
print(same, v)
print(v == 4, 4 == v, v != 4, v < 5, 5 > v, 4 in [v], [v] == [4], sorted([Vec(2), Vec(1)]), {Vec(1): "a"}[Vec(1)])
print(v[1:2], v[::-1], v[1, 2], str(v), [v], "%s" % v)

def countdown_next(self):
    if self.x == 0:
        raise_(StopIteration)
    self.x -= 1
    return self.x

Countdown = class_("Countdown", __init__ = vec_init, __iter__ = lambda self: self, __next__ = countdown_next)
Squares = class_("Squares", __getitem__ = lambda self, i: [0, 1, 4][i], __len__ = lambda self: 3)
print(list(Countdown(3)), 1 in Countdown(3), [s for s in Squares()], len(Squares()), 5 in Squares())

nan, big = float("nan"), 9007199254740993
print(nan == nan, nan != nan, nan > 1, nan < 1, nan >= big, True == 1, 1 in [True], True < 2, 1.5 in range(3), 2.0 in range(3))
print(big == float(big), big > float(big), (1, "a") < (1.0, "b"), [1] == (1,), {1: [2]} == {1.0: [2.0]}, "a" == None)
print((big > 1) + (big > 2), -True, [1, 2][big > 0], "ab" * (big > 0), (big > 0) & (big < 0), (big > 0) | 2, (not big) * 1.5)

items = list(range(8))
print(items[2:-2], items[::3], items[5:1:-2], items[-99:99], items[4:2], items[big:], "packet"[1:4], (1, 2, 3)[::-1])
alias = items
items[1:4] = "ab"
items[::2] = [0, 0, 0, 0]
items[:0] = items[-1:]
items *= 2
print(alias)

group = set([1, 2, 3])
holder = {"group": group, "ok": True, "text": "%d%%", "table": {}}
table = holder["table"]
holder["group"] |= set([4])
holder["group"] -= set([1])
holder["group"] ^= set([2, 9])
holder["group"] &= set([3, 9, 7])
holder["ok"] &= False
holder["text"] %= 5
holder["table"] |= {1: 2}
print(sorted(group), holder["ok"], holder["text"], table)

def key():
    print("evaluated once")
    return 0

items[key()] -= 1

loop = [1e6, 1e16, 1e-5, -0.0, float("inf"), "it's", "a\"b'c\n\t\x7f", "µs\u200b", b"a\xff", (1,), (), range(3), set(), None]
loop.append({"self": loop})
print(loop)
