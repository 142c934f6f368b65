"""yield is a keyword in a .star file, and takes all that follows it."""

def values(a, b):
    yield a | b
    yield a if b else -1
    yield a, b  # é, so that bytes and characters differ: yield
    yield not a
    yield a and b
    yield (a + b) * 2
    yield(a)
    yield -a < b
    yield
    yield  # nothing
    yield "yield from 'here'"
    yield   from [a, b]
    yield None == None

print(list(values(0, 2)), list(values(1, 0)))

def inner():
    total = yield 1
    total += yield 2
    first, second = yield total
    print((yield), [(yield first), (yield second, 0)], not (yield))
    return total

def outer():
    def plain():
        return "no generator"

    yielded = yield from inner()
    yield plain(), yielded

g = outer()
print([g.send(x) for x in [None, 10, 20, (3, 4), "a", "b", "c", 0]])

def maker():
    def made():
        yield "made"

    return made

print(list(maker()()), list(generator(maker())()))
