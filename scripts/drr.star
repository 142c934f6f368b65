"""Does deficit round robin favour large packets?

Three flows of equal weight flood a link with packets of very different sizes.
A FIFO port serves bytes as they are offered. DRR gives each flow a third: a
jumbo frame saves up credit over several rounds.
"""

load("ns", "DRRServer", "DistPacketGenerator", "PacketSink", "Port")
load("simpy", "Environment")

plt = import_("matplotlib.pyplot")

SIZES = {"small": 500, "full": 1500, "jumbo": 9000}

def constant(value):
    return lambda: value

def shares(make_link):
    env = Environment()
    link = make_link(env)
    sink = PacketSink(env)
    link.out = sink
    for flow, size in SIZES.items():
        source = DistPacketGenerator(env, flow, constant(0.001), constant(size), flow_id = flow)
        source.out = link
    env.run(until = 2)
    total = sum(sink.bytes_received.values())
    return {flow: sink.bytes_received[flow] / total for flow in SIZES}

for name, offset, make_link in [
    ("FIFO", -0.2, lambda env: Port(env, 1e7)),
    ("DRR", 0.2, lambda env: DRRServer(env, 1e7, {flow: 1 for flow in SIZES})),
]:
    share = shares(make_link)
    print("{:4}".format(name), "  ".join(["{} {:.0%}".format(flow, share[flow]) for flow in SIZES]))
    plt.bar([i + offset for i in range(len(SIZES))], [100 * share[flow] for flow in SIZES], width = 0.4, label = name)

plt.xticks(range(len(SIZES)), list(SIZES.values()))
plt.title("DRR shares bytes, whatever the packets' size")
plt.xlabel("packet size (bytes)")
plt.ylabel("share of the link (%)")
plt.legend()
plt.show()
