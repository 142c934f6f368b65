"""A timer's process, as other processes and subclasses see it."""

import simpy
from ns.utils.timer import Timer


class Announced(Timer):
    def run(self):
        print("begins", self.env.now)
        yield from super().run()
        print("ends", self.env.now)


class Doubled(Timer):
    def run(self):
        while not self.stopped:
            try:
                yield self.env.timeout(2 * self.rto)
            except simpy.Interrupt:
                continue
            self.stopped = True
            self.timeout_callback(self.timer_id)


def drive(env, timer):
    yield env.timeout(1)
    timer.restart(3)
    print(timer.timer_started, timer.timer_expiry, timer.stopped, timer.action.is_alive)
    yield timer.action
    print("waited until", env.now, timer.stopped, timer.action.is_alive)
    timer.restart(2.5, start_time=env.now - 1)
    print(timer.action.is_alive)
    yield timer.action
    timer.restart(10)
    yield env.timeout(1)
    timer.stop()


for kind in (Timer, Announced, Doubled):
    env = simpy.Environment()
    env.process(drive(env, kind(env, kind.__name__, lambda name: print(name, "fires", env.now), 2)))
    env.run()
    print("clock", env.now)
