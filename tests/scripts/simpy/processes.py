"""Processes: return values, exceptions, interrupts."""
import simpy
from simpy.util import start_delayed, subscribe_at

env = simpy.Environment()


def child(env, delay, result):
    yield env.timeout(delay)
    if isinstance(result, Exception):
        raise result
    return result


def nested(env):
    return 2 * (yield from child(env, 1, 21))


def parent(env):
    worker = env.process(child(env, 2, "finished"))
    print(worker.is_alive, worker.name, isinstance(worker, simpy.Event))
    print((yield worker), env.now, worker.is_alive, worker.target, (yield worker))
    print((yield env.process(nested(env))), env.now)
    try:
        yield env.process(child(env, 1, ValueError("bad")))
    except ValueError as error:
        print("child raised", error, env.now)
    started = yield start_delayed(env, child(env, 1, "late"), 5)
    print(env.now, (yield started), env.now)
    subscribe_at(env.process(child(env, 1, "news")))
    try:
        yield env.timeout(10)
    except simpy.Interrupt as interrupt:
        print(interrupt.cause[1], env.now)


env.process(parent(env))
env.run()

print("-- interrupts")


def victim(env):
    nap = env.timeout(10, "rested")
    while True:
        try:
            print((yield nap), env.now)
            return
        except simpy.Interrupt as interrupt:
            print(interrupt, repr(interrupt.cause), interrupt.args, env.now)


def bully(env, other):
    other.interrupt("before it starts")
    yield env.timeout(1)
    print(type(other.target).__name__)
    other.interrupt()
    other.interrupt(cause=2)
    print("interrupts are events")
    try:
        env.active_process.interrupt()
    except RuntimeError as error:
        print(error)
    yield other
    try:
        other.interrupt()
    except RuntimeError:
        print("too late")


env = simpy.Environment()
env.process(bully(env, env.process(victim(env))))
env.run()

print("-- an interrupt that is not caught ends the process, and the run")
env = simpy.Environment()
careless = env.process(child(env, 5, None))
careless.interrupt("one")
careless.interrupt("ignored")
try:
    env.run()
except simpy.Interrupt as interrupt:
    print(interrupt.cause, careless.ok, isinstance(interrupt, simpy.SimPyException))
try:
    env.process(42)
except ValueError as error:
    print(str(error)[:21])
