"""How much more buffer does bursty traffic need?

Three sources offer about half of a link's rate: a Poisson stream, a Pareto
on/off source, and a Markovian arrival process (MAP) that alternates between a
fast and a slow phase. The load is alike; the queues are not.
"""

load("ns", "DistPacketGenerator", "PacketSink", "Port")
load("ns.utils.generators.MAP_MSP_generator", "BMAP_generator")
load("ns.utils.generators.pareto_onoff_generator", "pareto_onoff_generator")
load("random", "expovariate")
load("simpy", "Environment")

plt = import_("matplotlib.pyplot")

SERVICE = 0.01  # seconds for one packet
DURATION = 200

def report(name, gap):
    env = Environment()
    source = DistPacketGenerator(env, name, gap, lambda: 1000)
    port = Port(env, 8000 / SERVICE)
    sink = PacketSink(env)
    source.out = port
    port.out = sink
    env.run(until = DURATION)
    plt.ecdf([wait / SERVICE for wait in sink.waits[0]], complementary = True, label = name)
    busy = sink.packets_received[0] * SERVICE / DURATION
    print("{:8} load {:.2f}, longest queue {:.0f} packets".format(name, busy, max(sink.waits[0]) / SERVICE))

on_off = pareto_onoff_generator(on_min = 0.1, off_min = 0.3, on_rate = 1.2e6, pktsize = 1000)

# Rates per second. The first matrix holds the changes of phase, the second the arrivals.
markov = BMAP_generator([[[-143, 3], [1, -21]], [[140, 0], [0, 20]]])

report("Poisson", lambda: expovariate(50))
report("on/off", lambda: next(on_off))
report("MAP", lambda: next(markov))

plt.yscale("log")
plt.title("The same load, and very different tails")
plt.xlabel("delay (service times)")
plt.ylabel("share of packets that take longer")
plt.legend()
plt.show()
