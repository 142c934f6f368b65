"""Does Virtual Clock punish a flow for using an idle link?

Two flows each reserve half of a link. The first has it alone for five seconds
and uses all of it, so its clock runs ahead. When the second starts, Virtual
Clock shuts the first out until the clocks meet. WFQ bears no such grudge.
"""

load("ns", "DistPacketGenerator", "PacketSink", "VirtualClockServer", "WFQServer")
load("simpy", "Environment")

plt = import_("matplotlib.pyplot")

RATE = 64000  # bits per second: eight packets

def first_flow_per_second(make_server):
    env = Environment()
    server = make_server(env)
    sink = PacketSink(env)
    server.out = sink
    for flow, start in enumerate([0, 5]):
        source = DistPacketGenerator(env, flow, lambda: 0.125, lambda: 1000, initial_delay = start, flow_id = flow)
        source.out = server
    env.run(until = 14)
    seconds = [int(time) for time in sink.arrivals[0]]
    return [seconds.count(second) for second in range(14)]

vtick = 1 / (RATE / 2)  # seconds per bit at the reserved rate
print("packets of the first flow in each second")
for name, make_server in [
    ("Virtual Clock", lambda env: VirtualClockServer(env, RATE, [vtick, vtick])),
    ("WFQ", lambda env: WFQServer(env, RATE, [1, 1])),
]:
    counts = first_flow_per_second(make_server)
    print("{:13}".format(name), counts)
    plt.plot(counts, "o-", label = name)

plt.title("A second flow starts at 5 s")
plt.xlabel("second")
plt.ylabel("packets of the first flow")
plt.legend()
plt.show()
