"""Resources and containers."""
import simpy


def user(env, name, resource, start, hold, **options):
    yield env.timeout(start)
    with resource.request(**options) as request:
        try:
            yield request
            print(env.now, name, "in", resource.count, len(resource.queue), request.usage_since)
            yield env.timeout(hold)
        except simpy.Interrupt as interrupt:
            cause = interrupt.cause
            print(env.now, name, "preempted by", cause.by.name, cause.usage_since, cause.resource is resource)
    print(env.now, name, "out")


def impatient(env, resource):
    with resource.request() as request:
        result = yield request | env.timeout(1)
        print(env.now, "served" if request in result else "gave up", len(resource.queue))
    print(len(resource.queue))


env = simpy.Environment()
desk = simpy.Resource(env, capacity=2)
for name in "abcd":
    env.process(user(env, name, desk, 0, 2))
env.run(until=0.5)
env.process(impatient(env, desk))
env.run()
print(desk.capacity, desk.users, desk.queue is desk.put_queue)

for kind in simpy.PriorityResource, simpy.PreemptiveResource:
    print("--", kind.__name__)
    env = simpy.Environment()
    desk = kind(env)
    env.process(user(env, "low", desk, 0, 5, priority=3))
    env.process(user(env, "later", desk, 2, 1, priority=1))
    env.process(user(env, "polite", desk, 1, 1, priority=1, preempt=False))
    env.process(user(env, "urgent", desk, 3, 1, priority=-0.5))
    env.run(until=2.5)
    print([(r.key, r.priority, r.time, r.preempt) for r in desk.queue])
    env.run()

print("-- Container")


def move(env, tank, start, amount):
    yield env.timeout(start)
    yield tank.put(amount) if amount > 0 else tank.get(-amount)
    print(env.now, amount, tank.level)


env = simpy.Environment()
tank = simpy.Container(env, capacity=10, init=4)
for start, amount in [(0, -6), (0, -1), (1, 3), (2, 8), (2, 2.5), (3, -0.5)]:
    env.process(move(env, tank, start, amount))
env.run()
print(tank.level, tank.capacity, simpy.Container(env).capacity)
for wrong in [
    lambda: tank.put(0),
    lambda: tank.get(-1),
    lambda: simpy.Container(env, 1, 2),
    lambda: simpy.Container(env, init=-1),
    lambda: simpy.Resource(env, 0),
    lambda: simpy.Store(env, capacity=0),
]:
    try:
        wrong()
    except ValueError:
        print("refused")
