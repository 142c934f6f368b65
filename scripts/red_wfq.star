"""Does RED shorten the queues in front of a fair scheduler?

Two flows overload a WFQ server that has no buffer of its own, so each queues
in its own port. A tail-drop port fills up and stays full. A RED port starts
dropping early, and delivers as much with a fraction of the delay.
"""

load("functools", "partial")
load("ns", "DistPacketGenerator", "PacketSink", "Port", "REDPort", "WFQServer")
load("random", "expovariate")
load("simpy", "Environment")

plt = import_("matplotlib.pyplot")

def tail_drop(env):
    return Port(env, rate = 0, qlimit = 60, zero_downstream_buffer = True)

def red(env):
    return REDPort(
        env,
        rate = 0,
        min_threshold = 5,
        max_threshold = 25,
        max_probability = 0.5,
        weight_factor = 4,
        qlimit = 60,
        zero_downstream_buffer = True,
    )

def report(name, make_port):
    env = Environment()
    server = WFQServer(env, 8e6, [1, 1], zero_buffer = True)
    sink = PacketSink(env)
    server.out = sink
    for flow in range(2):
        source = DistPacketGenerator(env, flow, partial(expovariate, 600), lambda: 1000, flow_id = flow)
        source.out = make_port(env)
        source.out.out = server
    env.run(until = 5)
    plt.plot(sink.arrivals[0], [1000 * wait for wait in sink.waits[0]], label = name)
    delays = list(sink.waits[0]) + list(sink.waits[1])
    print("{:9} {} delivered, mean delay {:.0f} ms".format(name, len(delays), 1000 * sum(delays) / len(delays)))

report("tail drop", tail_drop)
report("RED", red)

plt.title("Two flows overload a fair scheduler")
plt.xlabel("time (s)")
plt.ylabel("delay of the first flow (ms)")
plt.legend()
plt.show()
