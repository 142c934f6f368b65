"""Nothing constant: random sizes and gaps, a different rate and delay on every
link, and fair queueing at every hop. Argument: packets.

64 flows cross a ring of 32 switches, half of which use WFQ and half DRR.
"""

load("functools", "partial")
load("ns", "DistPacketGenerator", "FairPacketSwitch", "PacketSink", "Wire")
load("random", "expovariate", "randint", "randrange", "uniform")
load("simpy", "Environment")
load("sys", "argv")

SWITCHES, FLOWS = 32, 64
PER_SECOND = 1000.0  # packets of each flow

packets = int(argv[1])
env = Environment()
weights = [randint(1, 4) for _ in range(FLOWS)]
switches = [
    FairPacketSwitch(env, 1, uniform(8e7, 1.2e8), 200, weights, "WFQ" if n % 2 else "DRR")
    for n in range(SWITCHES)
]

def new_wire(delay):
    return Wire(env, lambda: delay)

wires = []
for n, switch in enumerate(switches):
    wire = new_wire(uniform(1e-5, 2e-3))
    switch.ports[0].out = wire
    wire.out = switches[(n + 1) % SWITCHES]
    wires.append(wire)

sink = PacketSink(env, rec_waits = False, rec_arrivals = False)
for fid in range(FLOWS):
    first, hops = randrange(SWITCHES), randint(2, 7)
    for hop in range(hops):
        switches[(first + hop) % SWITCHES].demux.fib[fid] = 0
    switches[(first + hops) % SWITCHES].demux.ends[fid] = sink
    source = DistPacketGenerator(
        env,
        fid,
        partial(expovariate, PER_SECOND),
        lambda: randint(64, 1500),
        finish = packets / FLOWS / PER_SECOND,
        flow_id = fid,
    )
    source.out = switches[first]
env.run()

print("hops {} delivered {} bytes {} end {:.9f}".format(
    sum([wire.packets_rec for wire in wires]),
    sum(sink.packets_received.values()),
    sum(sink.bytes_received.values()),
    env.now,
))
