"""A RealtimeEnvironment waits for the wall clock, and a strict one will not fall behind it."""

import time

import simpy.rt


def ticker(env, work):
    for _ in range(3):
        time.sleep(work)
        yield env.timeout(1)
        print("tick", env.now)


began = time.monotonic()
env = simpy.rt.RealtimeEnvironment(initial_time=10, factor=0.02, strict=False)
env.process(ticker(env, 0))
env.run(until=15)
print(env.now, env.factor, env.strict, env.env_start, time.monotonic() - began >= 0.099)

env = simpy.RealtimeEnvironment(factor=0.01)
env.process(ticker(env, 0.03))
env.sync()
try:
    env.run()
except RuntimeError as error:
    print(str(error).split(" (")[0])
