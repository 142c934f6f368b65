"""How does weighted fair queueing share a link?

Three flows with weights 1, 2 and 3 share 12 Mb/s. Flow 2 asks for less than
its share, so the others divide what it leaves, one part to two. A monitor
shows where the queue builds.
"""

load("ns", "DistPacketGenerator", "PacketSink", "ServerMonitor", "WFQServer")
load("simpy", "Environment")

plt = import_("matplotlib.pyplot")

WEIGHTS = [1, 2, 3]
OFFERED = [8e6, 8e6, 3e6]  # bits per second

def every(seconds):
    return lambda: seconds

env = Environment()
server = WFQServer(env, rate = 12e6, weights = WEIGHTS)
sink = PacketSink(env)
monitor = ServerMonitor(env, server, every(0.1))
server.out = sink
for flow, rate in enumerate(OFFERED):
    source = DistPacketGenerator(env, flow, every(8000 / rate), lambda: 1000, flow_id = flow)
    source.out = server
env.run(until = 1)

print("flow weight offered  served  longest queue")
for flow, rate in enumerate(OFFERED):
    served = 8 * sink.bytes_received[flow]
    print("{:4} {:6} {:7.1f} {:7.1f} {:14}".format(flow, WEIGHTS[flow], rate / 1e6, served / 1e6, max(monitor.sizes[flow])))

for flow, weight in enumerate(WEIGHTS):
    times = sink.arrivals[flow]
    plt.plot(times, range(1, len(times) + 1), ["-", "-", "--"][flow], label = "flow {}, weight {}".format(flow, weight))
plt.title("Flow 2 leaves part of its share to the others")
plt.xlabel("time (s)")
plt.ylabel("packets served")
plt.legend()
plt.show()
