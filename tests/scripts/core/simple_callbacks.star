"""Callbacks that run in Go give what the interpreter would, whatever the script changes meanwhile."""

load("functools", "partial")
load("ns", "DistPacketGenerator", "PacketSink", "Wire")
load("random", "Random", "expovariate", "randint", "uniform")
load("simpy", "Environment")

math = import_("math")
random = import_("random")

def sizes(size_dist, meanwhile = None):
    env = Environment()
    source = DistPacketGenerator(env, "s", lambda: 1, size_dist, rec_flow = True)
    source.out = PacketSink(env)

    def change():
        yield_(env.timeout(1.5))
        meanwhile()

    if meanwhile:
        env.process(generator(change)())
    env.run(until = 4)
    print(source.size_rec, [type(size).__name__ for size in source.size_rec], random.random())

SIZE = 100
settings = {"size": 7, "list": [1, 2.5]}
stream = Random(5)

def plain():
    """A docstring changes nothing."""
    return 512

def scaled(base, factor = 2):
    return base * factor

def host_size(self):
    return self.size + 1

host = class_("Host", size_of = host_size)()
host.size = 40

def set_size(value):
    global_("SIZE")
    SIZE = value

def swap_draw():
    global_("draw")
    draw = lambda a, b: 3

draw = uniform

sizes(plain)
sizes(lambda: SIZE, lambda: set_size(2.5))
sizes(lambda: SIZE + 0, lambda: set_size(9))
sizes(lambda: settings["size"], lambda: settings.update(size = 8))
sizes(lambda: settings["list"][1], lambda: settings["list"].reverse())
sizes(host.size_of, lambda: setattr(host, "size", 50))
sizes(lambda: draw(1, 2), swap_draw)
sizes(lambda size = 3: size)
sizes(partial(scaled, 4))
sizes(partial(scaled, factor = 0.5, base = 3))
sizes(partial(expovariate, 0.01), lambda: random.seed(9))
sizes(random.random)
sizes(lambda: stream.expovariate(2), lambda: stream.seed(1))
sizes(lambda: 64 if random.random() < 0.5 and not SIZE > 10 else 1500)
sizes(lambda: max(64, int(expovariate(1 / 100))))
sizes(lambda: min(randint(1, 9), 5.0) - -1)
sizes(lambda: abs(round(uniform(-9, 9))) * math.sqrt(2))
sizes(lambda: 7 // 2 + -7 % 3 + 7.5 % 2)
sizes(lambda: 123456789012 * 987654321098 % 1000)
sizes(lambda: randint(1, 1000) % 7)

def top_level_change():
    env = Environment()
    gap = 1
    source = DistPacketGenerator(env, "s", lambda: gap, plain, rec_flow = True)
    source.out = PacketSink(env)
    env.run(until = 2.5)
    gap = 0.25
    env.run(until = 4)
    print(source.time_rec)

top_level_change()

def survivors(loss_dist):
    env = Environment()
    source = DistPacketGenerator(env, "s", lambda: 1, plain)
    source.out = Wire(env, lambda: 0, loss_dist)
    source.out.out = PacketSink(env)
    env.run(until = 10)
    print(source.out.out.arrivals[0])

survivors(lambda packet_id: 0.5)
survivors(lambda packet_id = None: 1 if packet_id % 3 == 0 or packet_id > 7 else 0)
survivors(lambda **ignored: 0.25)
