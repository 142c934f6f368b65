"""Generators: send, throw, close, return values and delegation."""

def count(limit):
    for i in range(limit):
        yield_(i)
    return "counted %d" % limit

count = generator(count)
print(list(count(3)), 2 in count(5), 9 in count(5), count.__name__, count(1).__name__)
first, second = count(2)
print(first, second, [i * j for i in count(3) for j in count(i)])

def average():
    total, n = 0, 0
    while True:
        total += yield_(total / n if n else None)
        n += 1

average = generator(average)
mean = average()
print(next(mean), mean.send(2), mean.send(7))
mean.close()
print(next(mean, "closed"))

def outer():
    result = yield_from_(count(2))
    yield_(result)
    yield_from_("ab")
    yield_from_(average())

outer = generator(outer)
g = outer()
print([next(g) for _ in range(6)], g.send(10), g.send(20))

def tree_walk(self):
    for child in self.children:
        yield_from_(child)
    yield_(self.name)

def tree_init(self, name, *children):
    self.name, self.children = name, children

Tree = class_("Tree", __init__ = tree_init, __iter__ = generator(tree_walk))
print(list(Tree("a", Tree("b", Tree("c")), Tree("d"))))

# A generator that is parked in a loop does not lock the list.
def drain(items):
    for item in items:
        yield_(item)

drain = generator(drain)
queue = [1]
reader = drain(queue)
print(next(reader))
queue.append(2)
print(list(reader))

# Generators that are dropped halfway are collected; one that is kept goes on.
kept = count(2)
next(kept)
print(sum([next(count(9)) + 1 for _ in range(10000)]), list(kept))
