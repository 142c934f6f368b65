# A run that stops at an event schedules it again, which takes a number.
import simpy

env = simpy.Environment()
env.timeout(9)
for until in env.timeout(1), 2, env.timeout(3):
    env.run(until)
    env.timeout(5)
    print(sorted(entry[:3] for entry in env._queue))
