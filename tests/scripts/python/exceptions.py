"""try, except, else, finally, raise and with, and jumps out of them."""

from contextlib import contextmanager


class Dropped(Exception):
    def __init__(self, size):
        super().__init__(f"{size} bytes dropped")
        self.size = size


def classify(action):
    try:
        value = action()
    except (KeyError, IndexError) as e:
        return f"lookup {e!r}"
    except Dropped as e:
        return f"{e} ({e.size})"
    except ZeroDivisionError, ValueError:
        return "arithmetic"
    except:
        return "anything"
    else:
        return f"fine {value}"
    finally:
        print("finally", end=" ")


def fail(error):
    raise error


for action in (lambda: {}["k"], lambda: fail(Dropped(3)), lambda: 1 / 0, lambda: fail(SystemExit), lambda: 7):
    print(classify(action))


def jumps():
    for i in range(6):
        try:
            try:
                if i == 0:
                    continue
                if i == 1:
                    raise ValueError(i)
                if i == 3:
                    break
                kept = i
            finally:
                print("inner", i)
        except ValueError:
            continue
        else:
            print("else", i)
    else:
        print("never")
    try:
        if kept:
            return
    except ValueError:
        pass
    return "never"


print(jumps())


def reraise():
    try:
        try:
            [][1]
        except IndexError:
            try:
                int("x")
            except ValueError as inner:
                print("inner", inner)
            raise
    except LookupError as e:
        raise RuntimeError("wrapped") from e


try:
    reraise()
except RuntimeError as e:
    print(e, "<-", repr(e.__cause__))


for action in (lambda: (1,)[3], lambda: [].pop(), lambda: [1].pop(4)):
    print(classify(action))


def carried():
    """A variable that only a try body sets keeps its value from one turn to the next."""
    for i in range(3):
        try:
            if i == 0:
                previous = None
            print(previous, end=" ")
            previous = i
        except KeyError:
            pass
    try:
        unset = int("x")
    except ValueError:
        pass
    try:
        print(unset)
    except UnboundLocalError:
        print("unbound")


carried()


def declared():
    try:
        global shared
        shared = 1
    finally:
        shared += 1


declared()
error = result = attempt = body = "the script's own"
try:
    defined_here = shared
except Exception:
    pass
print(defined_here, error, result, attempt, body)


class Guard:
    def __init__(self, name, swallow=False):
        self.name, self.swallow = name, swallow

    def __enter__(self):
        print("enter", self.name)
        return self.name, len(self.name)

    def __exit__(self, kind, value, trace):
        print("exit", self.name, kind and kind.__name__, value)
        return self.swallow


with Guard("a") as (name, size), Guard("b", True):
    inside = name * 2
    raise KeyError("lost")
print(name, size, inside)


def leave(n):
    for i in range(n):
        with (Guard("x") as x, Guard("y"),):
            if i == 0:
                continue
            if i == 1 and n == 2:
                break
            return x
    with Guard("z", True) as x:
        return 1 / (n - 2)
    return "swallowed"


print(leave(2), leave(3))


@contextmanager
def tagged(tag):
    print(f"<{tag}>")
    try:
        yield tag.upper()
    finally:
        print(f"</{tag}>")


try:
    with tagged("p") as t:
        with tagged("b") as t:
            pass
        print(t)
        raise Dropped(1)
except Dropped as e:
    print(e)
try:
    with 5:
        pass
except TypeError as e:
    print(e)
