"""A bool counts as 0 or 1, however it reached the operator."""

import random
from collections import Counter, defaultdict
from dataclasses import dataclass

lost, counts, total = 0, [0, 0], False
for _ in range(20):
    dropped = random.random() < 0.3
    lost += dropped
    counts[dropped] += 1
    total += dropped
print(lost, counts, total, -dropped, 1 - dropped, dropped * 2.5, dropped / 2, "ab"[dropped], "%s" % dropped)


class Server:
    def __init__(self, up):
        self.busy = False
        self.up = up
        self.queue = [1, 2]

    def idle(self):
        return not self.queue

    @property
    def long(self):
        return len(self.queue) > 1

    def weigh(self, urgent, factor=2):
        return urgent * factor


server = Server(True)
server.busy = True
print(len(server.queue) + server.busy, server.up + 1, server.idle() + 0, server.long * 3, server.weigh(lost > 0))
print(server.busy & server.up, server.busy ^ server.up, server.idle() | server.long, server.busy & 3)


@dataclass
class Frame:
    marked: bool = False


def trial(p):
    return random.random() < p, p


def tosses():
    yield random.choice([True, False])


outcomes, wins = [], 0
for _ in range(5):
    won, p = trial(0.5)
    outcomes.append(won)
for i, outcome in enumerate(outcomes):
    wins += outcome * i
active = [False] * 3
active[1] = True
state = {"done": True, "n": 2}
print(wins, active[0] + active[1], state["done"] + state["n"], Frame(True).marked + 1, [t + 1 for t in tosses()])
active += (True,)
print(active, "abc".startswith("a") + 1)

names = {0: "kept", 1: "lost"}
print(names[dropped], names[lost > 0], names.get(lost > 0), (lost > 0) in names, (lost < 0) in {0}, {True: "yes"}[lost > 0])
names[lost > 0] = "gone"
print(names, names.pop(lost < 0), names.setdefault(lost > 0, "new"), names)
tally, seen = defaultdict(int, {1: 10}), {1}
tally[lost > 0] += 1
seen.add(lost > 0)
print(dict(tally), seen, Counter([1, 1])[lost > 0])
for fault in (lambda: [1][lost > 0], lambda: {2: 3}[lost > 0], lambda: None + dropped):
    try:
        fault()
    except Exception as error:
        print(type(error).__name__)
server.busy += 1
active[1] /= 2
print(server.busy, active, dropped >> 1)
