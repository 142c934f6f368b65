"""Stores, and the queues that scripts build on them."""
from heapq import heappop, heappush

import simpy
from simpy.core import BoundClass
from simpy.resources import base
from simpy.resources.store import StoreGet, StorePut


def producer(env, store, items):
    for item in items:
        yield store.put(item)
        print(env.now, "put", item, len(store.items))


def consumer(env, store, count, *condition):
    for _ in range(count):
        yield env.timeout(1)
        item = yield store.get(*condition)
        print(env.now, "got", item, store.items)


def trial(make, items, *conditions):
    env = simpy.Environment()
    store = make(env)
    print("--", type(store).__name__, store.capacity)
    env.process(producer(env, store, items))
    for condition in conditions or [()]:
        env.process(consumer(env, store, len(items), *condition))
    env.run()
    print(len(store.put_queue), len(store.get_queue))
    return store


trial(lambda env: simpy.Store(env, capacity=2), "abcd")
trial(simpy.PriorityStore, [5, 3, 8, 1, 3, 9, 2])
trial(simpy.PriorityStore, [simpy.PriorityItem(p, {"id": i}) for i, p in enumerate([2, 1, 2, 1, 2, 0])])
trial(simpy.FilterStore, [1, 2, 3, 4], [lambda n: n > 9], [lambda n: n % 2 == 0], [])
priority, item = simpy.PriorityItem(priority=1, item="x")
print(priority, item, simpy.PriorityItem(1, "x") == simpy.PriorityItem(1, "x"), simpy.PriorityItem(1, "x")[1])


class Stack(simpy.Store):
    def _do_get(self, event):
        if self.items:
            event.succeed(self.items.pop())


class DropTail(simpy.Store):
    def __init__(self, env, limit):
        super().__init__(env)
        self.limit, self.dropped = limit, []

    def _do_put(self, event):
        if len(self.items) < self.limit:
            return super()._do_put(event)
        self.dropped.append(event.item)
        event.succeed()


class Logged(simpy.Store):
    def put(self, item):
        print("logged", self._env.now)
        return super().put(item.upper())


class RankedPut(base.Put):
    def __init__(self, resource, item):
        self.item = item
        super().__init__(resource)


class Ranked(base.BaseResource):
    put = BoundClass(RankedPut)
    get = BoundClass(base.Get)

    def __init__(self, env, capacity=float("inf")):
        super().__init__(env, capacity=float("inf"))
        self._capacity = capacity
        self.items = []

    def _do_put(self, event):
        if len(self.items) < self._capacity:
            heappush(self.items, (-len(event.item), event.item))
            event.succeed()

    def _do_get(self, event):
        if self.items:
            event.succeed(heappop(self.items)[1])


trial(Stack, "abc")
print(trial(lambda env: DropTail(env, 2), "abcd").dropped)
trial(Logged, "ab")
trial(lambda env: Ranked(env, 2), ["a", "ccc", "bb"])

print("-- items is a plain list, and requests can be withdrawn")
env = simpy.Environment()
store = simpy.Store(env, 2)
store.items = ["x"]
store.items.append("y")
blocked = store.put("z")
print(isinstance(blocked, StorePut), blocked.item, blocked.triggered, blocked.resource is store, blocked.proc)
blocked.cancel()
gets = [store.get(), StoreGet(store), store.get()]
print([g.triggered for g in gets], store.get_queue == gets[2:])
store.items.append("smuggled")
store._trigger_get(None)
env.run()
print([g.value for g in gets], store.items)
