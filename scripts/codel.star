"""How do I write an element with a process of its own?

This is CoDel (RFC 8289): a port that watches how long packets have queued.
Once the wait has stayed above a target for a whole interval, it drops from the
head, and drops faster until the wait comes down. A source that sends 5% too
fast fills a FIFO, while CoDel keeps the delay near its target.
"""

load("math", "sqrt")
load("ns", "DistPacketGenerator", "PacketSink", "Port")
load("simpy", "Environment", "Store")

plt = import_("matplotlib.pyplot")

TARGET = 0.005  # seconds of standing queue that are acceptable
INTERVAL = 0.1  # seconds, about one round trip

def codel_init(self, env, rate):
    self.env, self.rate = env, rate
    self.store = Store(env)
    self.out = None
    self.packets_dropped = 0
    self.late_after = None  # when a wait above the target starts to count
    self.dropping = False
    self.drop_next = 0
    self.count, self.last_count = 0, 0
    env.process(self.run())

def codel_put(self, packet):
    self.store.put((packet, self.env.now))

def codel_standing(self, waited):
    """Has the wait been above the target for an interval?"""
    if waited < TARGET or not self.store.items:
        self.late_after = None
        return False
    if self.late_after == None:
        self.late_after = self.env.now + INTERVAL
    return self.env.now >= self.late_after

def codel_should_drop(self, waited):
    now = self.env.now
    if not self.standing(waited):
        self.dropping = False
        return False
    if not self.dropping:
        # Resume at the drop rate that worked last time, if that was recent.
        needed = self.count - self.last_count
        self.count = needed if needed > 1 and now - self.drop_next < 16 * INTERVAL else 1
        self.dropping, self.last_count, self.drop_next = True, self.count, now
    elif now >= self.drop_next:
        self.count += 1
    else:
        return False
    self.drop_next += INTERVAL / sqrt(self.count)
    return True

def codel_run(self):
    while True:
        packet, arrived = yield self.store.get()
        if self.should_drop(self.env.now - arrived):
            self.packets_dropped += 1
        else:
            yield self.env.timeout(packet.size * 8 / self.rate)
            self.out.put(packet)

CoDel = class_(
    "CoDel",
    __init__ = codel_init,
    put = codel_put,
    standing = codel_standing,
    should_drop = codel_should_drop,
    run = codel_run,
)

def report(name, make_port):
    env = Environment()
    source = DistPacketGenerator(env, "source", lambda: 0.001 / 1.05, lambda: 1250)
    port = make_port(env)
    sink = PacketSink(env)
    source.out = port
    port.out = sink
    env.run(until = 10)
    plt.plot(sink.arrivals[0], [1000 * wait for wait in sink.waits[0]], label = name)
    last = sink.waits[0][-2000:]
    print("{:5} {} dropped, final delay {:.0f} ms".format(name, port.packets_dropped, 1000 * sum(last) / len(last)))

report("FIFO", lambda env: Port(env, 1e7, qlimit = 300))
report("CoDel", lambda env: CoDel(env, 1e7))

plt.title("A source that is 5% too fast")
plt.xlabel("time (s)")
plt.ylabel("delay (ms)")
plt.legend()
plt.show()
