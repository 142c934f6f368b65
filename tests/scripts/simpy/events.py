"""Events, their callbacks, failures and conditions."""
import simpy
from simpy.events import Condition, ConditionValue

env = simpy.Environment()


def attempt(label, action):
    try:
        action()
    except (RuntimeError, ValueError, TypeError, AttributeError, KeyError) as error:
        print(label, type(error).__name__)


def first(event):
    print("first", event.value, event.processed, event.callbacks)


def second(event):
    print("second", event.ok)


def withdrawn(event):
    print("never")


event = env.event()
print(event.triggered, event.processed, len(event.callbacks), event.env is env)
attempt("value", lambda: event.value)
attempt("ok", lambda: event.ok)
event.callbacks.append(second)
event.callbacks.append(withdrawn)
event.callbacks.insert(0, first)
event.callbacks.remove(withdrawn)
print(len(event.callbacks), first in event.callbacks, event.callbacks[1] is second)
copy = env.event()
event.callbacks.append(copy.trigger)
print(event.succeed(42) is event, event.triggered, event.processed)
attempt("twice", event.succeed)
attempt("fail with text", lambda: env.event().fail("text"))
attempt("negative", lambda: env.timeout(-1))
env.run()
print(copy.value, copy.processed)

print("-- failures")
broken = env.event().fail(ValueError("unheard"))
attempt("nobody waits", env.run)
broken = env.event().fail(ValueError("defused"))
broken.defused = True
env.run()
print(broken.ok, broken.defused, repr(broken.value))


def conditions(env):
    a, b, c = [env.timeout(t, value=v) for t, v in [(1, "a"), (1, "b"), (2, "c")]]
    result = yield a | c
    print(env.now, list(result.values()), a in result, c in result, result[a], result == {a: "a"})
    attempt("absent", lambda: result[c])
    result = yield (a & b) & (c | env.timeout(9, "late"))
    print(env.now, [e.value for e in result], [v for _, v in result.items()], len(result.todict()))
    print(isinstance(result, ConditionValue), list(result.keys()) == result.events)
    result = yield env.all_of([])
    print(env.now, result.todict())
    result = yield simpy.AnyOf(env, (env.timeout(t, t) for t in (3, 1, 1)))
    print(env.now, list(result.values()))
    result = yield Condition(env, lambda events, count: count == 2, [env.timeout(t, t) for t in (3, 2, 1)])
    print(env.now, list(result.values()))
    doomed = env.event()
    both = env.timeout(5) & doomed
    doomed.fail(KeyError("doomed"))
    try:
        yield both
    except KeyError as error:
        print(env.now, repr(error), both.ok)
    either = env.timeout(4, "slow")
    either |= env.timeout(1, "quick")
    print(list((yield either).values()), isinstance(either, Condition))
    attempt("mixed", lambda: a | simpy.Environment().event())


env.process(conditions(env))
env.run()

print("-- a subclass, and new attributes")


class Bell(simpy.Event):
    def __init__(self, env, tone):
        super().__init__(env)
        self.tone = tone

    def ring(self):
        return self.succeed(self.tone)


def listener(env, bell):
    print((yield bell), list((yield bell | env.timeout(1)).values()), bell.rung_by)


bell = Bell(env, "ding")
bell.rung_by = "me"
env.process(listener(env, bell))
bell.ring()
env.run()
