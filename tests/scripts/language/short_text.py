"""Short strings, tuples of them and rounded numbers, at the edges of their quick forms."""
import heapq
import random
import zlib

random.seed(3)


def word(most):
    return "".join(random.choices("ab\0Z9 é,", [9, 9, 1, 1, 2, 2, 1, 2], k=random.randrange(most)))


def digest(name, results):
    print(name, zlib.crc32(repr(results).encode()))


words = [word(11) for _ in range(3000)]
counts = {}
for w in words:
    counts[w] = counts.get(w, 0) + (w[:-1] in counts) + 1
digest("dict", counts)

heap, order = [], []
for w in words:
    heapq.heappush(heap, (random.choice([1, 1.0, 2, 2.5, 2**40]), w, random.randrange(3)))
    if random.random() < 0.4:
        order.append(heapq.heappop(heap))
digest("heap", order + [heapq.heappop(heap) for _ in range(len(heap))])
digest("order", [(a < b, a == b, (0, a) >= (0, b)) for a, b in zip(words, words[1:])])

lines = [word(random.choice([8, 60, 130])) for _ in range(1000)]
digest("methods", [(s.split(), s.split(","), s.upper(), s.lower(), s.isdigit(), s.removeprefix("a"), s.endswith("b")) for s in lines])
digest("join", ["-".join(reversed(s.split(","))) + s[2:-3] + s[-200:1] for s in lines])

numbers = [random.randrange(-(10**6), 10**6) / 10 ** random.randrange(8) for _ in range(3000)] + [0.5, 2.675, -0.0, -1e-9, 1e15, 1e22]
digest("round", [(round(x, 2), round(x, 0), round(x), round(x, 22)) for x in numbers])
digest("format", [f"{x:.2f}|{x:9.0f}|{x:<12.3f}|{int(x):6}" + "%7.1f %-4d" % (x, x) + "{:.4f}{:3}".format(x, "é") for x in numbers])
