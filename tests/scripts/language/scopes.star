"""global_, nonlocal_, modules and the attributes of functions."""

load("counter.star", "bump", start = "_start")

total = 0

def add(n):
    global_("total", "created")
    total += n
    total *= 2
    created = "here"

add(1)
add(2)
print(total, created)

def shadowed():
    total = "local"

    def inner():
        global_("total")
        total -= 1
        return lambda: total

    return inner()(), total

print(shadowed())

def account(balance):
    def pay(n):
        def really():
            nonlocal_("balance")
            balance -= n

        really()
        return [balance for _ in range(1)] + [balance for balance in "x"]

    return pay, lambda: balance

pay, read = account(10)
print(pay(3), pay(4), read(), account(99)[1]())

def redefine():
    def f():
        return "old"

    def swap():
        nonlocal_("f")

        def f():
            return "new"

    swap()
    return f(), f.__name__

print(redefine())

# A lambda sees the variable, not the value that it had.
gap = 1
interval = lambda: gap
for gap in range(2, 4):
    print(interval())

# A builtin is itself until the file binds its name.
def longest(items):
    return max(items)

print(longest([1, 2]))
max = lambda items: "mine"
print(longest([1, 2]))
for turn in range(2):
    if turn:
        print(later)
    later = "bound in the turn before"

def calls():
    """Counts its calls."""
    calls.count += 1

calls.count = 0
calls()
print([f.count for f in [calls]], calls.__name__, calls.__doc__, interval.__name__, __name__, start, bump(), bump())
