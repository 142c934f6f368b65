"""Order, capacity and removal by identity in a TaggedStore."""

import simpy
from ns.utils.retained_store import remove_packet
from ns.utils.taggedstore import TaggedStore, TaggedStoreGet, TaggedStorePut

env = simpy.Environment()
store = TaggedStore(env, capacity=3)
items = {name: [name] for name in "abcde"}


def fill():
    for tag, name in zip([2, 1, 2, 0.5, 2], items):
        yield store.put((tag, items[name]))
        print(env.now, "put", name, store.event_count)


def drain():
    yield env.timeout(1)
    print(store.capacity, store.items)
    last = store.get(items["e"])
    print(env.now, (yield remove_packet(store, items["c"])))
    for _ in range(3):
        print(env.now, (yield store.get()))
    print(env.now, (yield last), isinstance(last, TaggedStoreGet))
    yield TaggedStorePut(store, (0, "direct"))
    print((yield TaggedStoreGet(store)))


env.process(fill())
env.process(drain())
env.run()

fifo = simpy.Store(env)
for item in items.values():
    fifo.put(item)
print(remove_packet(fifo, items["c"]).value, fifo.items)
