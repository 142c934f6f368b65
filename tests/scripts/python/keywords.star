"""The stand-ins for keywords, as a script written by hand uses them."""

for text in ["12", "twelve"]:
    value, error = try_(lambda: int(text), ValueError)
    print(value, error)

def outer():
    try_(lambda: {}["key"], ValueError, IndexError)

print(try_(outer))

def enter(self):
    print("enter")
    return "resource"

def leave(self, kind, error, trace):
    print("exit", error)
    return kind == KeyError

Guard = class_("Guard", __enter__ = enter, __exit__ = leave)
print(with_(Guard(), lambda name: name.upper()))
print(with_(Guard(), lambda: raise_(KeyError("swallowed"))))

xs, d = [1, 2, 3, 4, 5], {"a": 1, "b": 2}
del_(xs, 0)
del_(xs, slice(None, None, 2))
del_(d, "a")
print(xs, d, is_(xs, xs), is_(xs, [3, 5]))

assert_(xs)
print(try_(lambda: assert_(not xs, "not empty")))

first, middle, last = unpack_(range(5), 1, 1)
print(first, middle, last)

print(list(for_(d.items(), lambda key, count: key * count)))
print(list(for_(range(4), lambda n: [n] * n, if_ = lambda n: n != 2, flat = True)))

def offered(load_ = 0.5):
    return load_

print(offered(**{"load": 0.9}))
