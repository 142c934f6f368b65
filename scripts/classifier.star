"""How do I schedule by something other than the flow?

flow_classes maps each packet to a class, and the priorities or weights belong
to the classes. Here short packets overtake long ones, whichever flow they are
in.
"""

load("ns", "DistPacketGenerator", "PacketSink", "SPServer")
load("random", "choice", "expovariate")
load("simpy", "Environment")

def by_length(packet):
    return "short" if packet.size < 200 else "long"

env = Environment()
server = SPServer(env, 1e6, {"short": 1, "long": 0}, flow_classes = by_length)
sink = PacketSink(env)
server.out = sink
for flow in range(3):
    source = DistPacketGenerator(env, flow, lambda: expovariate(48), lambda: choice([64, 1500]), flow_id = flow)
    source.out = server
env.run(until = 30)

for flow in range(3):
    delays = {64: [], 1500: []}
    for size, delay in zip(sink.packet_sizes[flow], sink.waits[flow]):
        delays[size].append(1000 * delay)
    short, long = [sum(delays[size]) / len(delays[size]) for size in delays]
    print("flow {}: short packets take {:.0f} ms, long ones {:.0f} ms".format(flow, short, long))
