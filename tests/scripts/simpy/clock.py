"""The environment: running until a time, an event or the end, and step by step."""
import simpy
from simpy.core import EmptySchedule, Infinity, StopSimulation
from simpy.events import NORMAL, URGENT


def ticker(env, name, gap, count):
    for _ in range(count):
        yield env.timeout(gap)
        print(name, env.now, env.active_process.name)
    return name + " done"


env = simpy.Environment()
print(env.now, env.peek(), env.active_process, Infinity)
whole = env.process(ticker(env, "whole", 2, 3))
env.process(ticker(env, "half", 2.5, 3))
print(env.run(until=4), env.now, env.peek())
env.step()
print(env.now, env.peek())
print(env.run(until=whole), env.now, whole.processed, whole.is_alive)
print(env.run(), env.now, whole.processed, env.run(until=whole))
try:
    env.step()
except EmptySchedule:
    print("nothing left")
for until in (7.5, 3):
    try:
        env.run(until=until)
    except ValueError:
        print("not later:", until)
try:
    env.run(until=env.event())
except RuntimeError:
    print("never triggered")

print("-- callbacks behind the one that stops a run wait for the next run")
env = simpy.Environment(initial_time=10)
alarm = env.timeout(5, "ring")


def sleeper(env):
    print("woken by", (yield alarm), "at", env.now)


env.process(sleeper(env))
print(env.run(until=alarm), env.now)
env.run(until=20.0)
print(env.now)

print("-- scheduling by hand")
env = simpy.Environment()
for name, priority, delay in [("a", NORMAL, 1), ("b", URGENT, 1), ("c", NORMAL, 0), ("d", URGENT, 0)]:
    event = env.event()
    event._ok, event._value = True, name
    event.callbacks.append(lambda e: print(e.value, env.now))
    env.schedule(event, priority, delay)
env.run()

print("-- an error leaves the run resumable")


def faulty(env):
    yield env.timeout(1.5)
    raise KeyError("lost")


def stopper(env):
    yield env.timeout(3)
    raise StopSimulation("enough")


env = simpy.Environment()
env.process(faulty(env))
env.process(ticker(env, "on", 2, 9))
try:
    env.run(until=5)
except KeyError as error:
    print("caught", error, env.now)
env.run(until=9)
print(env.now)
env.process(stopper(env))
print(env.run(), env.now)

print("-- a subclass")


class Counting(simpy.Environment):
    def __init__(self):
        super().__init__(initial_time=1)
        self.steps = 0

    def step(self):
        self.steps += 1
        super().step()


env = Counting()
env.process(ticker(env, "counted", 1, 5))
env.run(until=4)
print(env.steps, env.now, isinstance(env, simpy.Environment))
env.run()
print(env.steps, env.now)
