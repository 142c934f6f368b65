"""What does priority buy, and who pays?

Two Poisson flows each load a server to 0.4. The larger priority goes first,
but never interrupts a packet. Theory gives waits of 1.33 and 6.67 service
times; without priorities both would wait 4.
"""

load("functools", "partial")
load("ns", "DistPacketGenerator", "PacketSink", "SPServer")
load("random", "expovariate")
load("simpy", "Environment")

plt = import_("matplotlib.pyplot")

PRIORITIES = {"voice": 2, "bulk": 1}

env = Environment()
server = SPServer(env, rate = 8000, priorities = PRIORITIES)
sink = PacketSink(env)
server.out = sink
for flow in PRIORITIES:
    source = DistPacketGenerator(env, flow, partial(expovariate, 0.4), partial(expovariate, 0.001), flow_id = flow)
    source.out = server
env.run(until = 30000)

for flow in PRIORITIES:
    service = sum(sink.packet_sizes[flow]) / 1000
    print("{:5} waits {:.2f} s".format(flow, (sum(sink.waits[flow]) - service) / sink.packets_received[flow]))

for flow in PRIORITIES:
    plt.ecdf(sink.waits[flow], label = flow)
plt.xlim(0, 40)
plt.title("Priority moves the waiting to the other flow")
plt.xlabel("delay (service times)")
plt.ylabel("share of packets with at most this delay")
plt.legend()
plt.show()
