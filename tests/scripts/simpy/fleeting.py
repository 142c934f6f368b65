"""An event that a script gets hold of, by any way, is never used again for another."""
import simpy


def ticks(env, store):
    for n in range(1, 40):
        yield env.timeout(n % 3)
        store.put(n)
        if n % 2:
            yield store.put(-n)


def takes(env, store):
    while True:
        yield store.get()


def logged(inner, held):
    """Passes on what another generator yields."""
    for event in inner:
        held.append(event)
        yield event


def mapped(inner, held):
    yield from map(lambda event: held.append(event) or event, inner)


def look(how):
    env, held = simpy.Environment(), []
    store = simpy.Store(env, 2)
    wrap = {"wrapper": logged, "map": mapped}.get(how, lambda inner, _: inner)
    ticker = env.process(wrap(ticks(env, store), held))
    taker = env.process(takes(env, store))

    def watch():
        for _ in range(6):
            yield env.timeout(4.5)
            if how == "target":
                held.extend([ticker.target, taker.target])
            elif how == "queue":
                held.extend(sorted(env._queue, key=lambda entry: entry[:3])[0][3:])
            elif how == "get_queue":
                held.extend(store.get_queue)

    env.process(watch())
    env.run()
    print(how, len(held), len({id(event) for event in held}))
    print([(type(event).__name__, getattr(event, "_delay", None), getattr(event, "item", None), event.value) for event in held[:12]])


for how in "wrapper", "map", "target", "queue", "get_queue":
    look(how)
