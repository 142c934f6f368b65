"""Where does a packet's delay come from?

Two sources share a 1 Mb/s port and a 5 ms wire. A packet's delay is the time
to send it, the time on the wire, and whatever it waits behind other packets.

    voice ─┐
           ├─ port ── wire ── sink
    bulk ──┘
"""

load("ns", "DistPacketGenerator", "PacketSink", "Port", "Wire")
load("random", "expovariate")
load("simpy", "Environment")

plt = import_("matplotlib.pyplot")

RATE = 1e6  # bits a second
PROPAGATION = 0.005  # seconds

env = Environment()
voice = DistPacketGenerator(env, "phone", lambda: 0.02, lambda: 200, flow_id = "voice")
bulk = DistPacketGenerator(env, "server", lambda: expovariate(50), lambda: 1500, flow_id = "bulk")
port = Port(env, RATE)
wire = Wire(env, lambda: PROPAGATION)
sink = PacketSink(env)

voice.out = port
bulk.out = port
port.out = wire
wire.out = sink
env.run(until = 60)

print("flow   packets  sending    wire  queueing")
for flow in ["voice", "bulk"]:
    delays = sink.waits[flow]
    sending = sink.packet_sizes[flow][0] * 8 / RATE
    queueing = sum(delays) / len(delays) - sending - PROPAGATION
    print("{:6} {:7} {:5.1f} ms {:4.1f} ms {:6.1f} ms".format(
        flow,
        len(delays),
        sending * 1e3,
        PROPAGATION * 1e3,
        queueing * 1e3,
    ))

for flow in ["voice", "bulk"]:
    plt.ecdf([delay * 1e3 for delay in sink.waits[flow]], label = flow)
plt.title("Small packets wait behind large ones")
plt.xlabel("delay (ms)")
plt.ylabel("share of packets with at most this delay")
plt.xlim(left = 0)
plt.grid(True)
plt.legend()
plt.show()
