"""Generators, alone and as SimPy processes."""

import simpy


def averager():
    total = count = 0
    try:
        while True:
            try:
                total += (yield total / count if count else None)
                count += 1
            except ValueError:
                total = count = 0
    finally:
        print("closed after", count)


a = averager()
print(next(a), a.send(2), a.send(4), a.throw(ValueError()), a.send(9))
a.close()


def inner():
    got = yield 1, 2
    yield
    return got


def outer():
    result = yield from inner()
    yield from (x for x in [result])
    yield [(yield "in a list")]


def returns_a_generator():
    def nested():
        yield "nested"
    return nested()


g = outer()
print(next(g), g.send("sent"), next(g), next(g), g.send(5), list(returns_a_generator()), list((lambda: (yield 3))()))


class Machine:
    def __init__(self, env, crew):
        self.env, self.crew, self.parts = env, crew, 0
        self.process = env.process(self.work())

    def work(self):
        while self.parts < 3:
            try:
                yield self.env.timeout(2)
                self.parts += 1
            except simpy.Interrupt as interrupt:
                with self.crew.request() as request:
                    yield request
                    yield self.env.timeout(interrupt.cause)
                print(f"repaired at {self.env.now}")
        return self.parts


def saboteur(env, machines):
    yield env.timeout(3)
    for machine in machines:
        machine.process.interrupt(1.5)
    print((yield machines[-1].process), "parts at", env.now)


env = simpy.Environment()
crew = simpy.Resource(env)
env.process(saboteur(env, [Machine(env, crew) for _ in range(2)]))
env.run()
