"""A generator that only a loop holds is closed when the loop is left."""


def hops(name):
    try:
        yield from range(3)
    finally:
        print("closed", name)


def first():
    for hop in hops("by return"):
        return hop


for hop in hops("by break"):
    break
print(first())
try:
    for hop in hops("by an error"):
        1 / hop
except ZeroDivisionError:
    print("caught")

kept = hops("at its end")
for hop in (lambda: kept)():
    break
print(list(kept))
