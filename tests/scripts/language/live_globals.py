"""globals() is the module's variables themselves."""
zebra, apple = 1, 2


def define(count):
    for n in range(count):
        globals()[f"port{n}"] = n * n
    exec("made = port2 + 1", globals())


define(3)
print(port2, made)
globals().update(zebra=10)
print(zebra, [name for name in globals() if name in ("apple", "zebra", "define", "port0")])
del globals()["apple"]
print("apple" in globals(), globals().get("apple", "gone"), "{zebra}".format(**globals()))
