"""How long do packets wait in an M/M/1 queue?

Poisson arrivals with exponential sizes meet one port at load 0.8. Theory gives
a mean delay of 1 / (1 - load) service times, and load / (1 - load) packets in
the system.
"""

load("functools", "partial")
load("ns", "DistPacketGenerator", "PacketSink", "Port", "PortMonitor")
load("random", "expovariate")
load("simpy", "Environment")

plt = import_("matplotlib.pyplot")

LOAD = 0.8
MEAN_SIZE = 1000  # bytes: one second of service

env = Environment()
source = DistPacketGenerator(env, "source", partial(expovariate, LOAD), partial(expovariate, 1 / MEAN_SIZE))
port = Port(env, rate = 8 * MEAN_SIZE)
sink = PacketSink(env)
monitor = PortMonitor(env, port, partial(expovariate, 0.5), pkt_in_service_included = True)
source.out = port
port.out = sink
env.run(until = 40000)

def mean(values):
    return sum(values) / len(values)

print("packets    {}".format(sink.packets_received[0]))
print("mean delay {:.2f} s (theory {:.2f})".format(mean(sink.waits[0]), 1 / (1 - LOAD)))
print("in system  {:.2f}   (theory {:.2f})".format(mean(monitor.sizes), LOAD / (1 - LOAD)))

counts = range(25)
plt.hist(monitor.sizes, bins = [n - 0.5 for n in range(max(monitor.sizes) + 2)], density = True, rwidth = 0.8, label = "simulated")
plt.plot(counts, [(1 - LOAD) * pow(LOAD, n) for n in counts], "o", label = "theory")
plt.xlim(-1, 24.5)
plt.title("An M/M/1 queue at load 0.8")
plt.xlabel("packets in the system")
plt.ylabel("share of the time")
plt.legend()
plt.show()
