"""Does a fair switch protect a light flow from a heavy one?

Both flows leave by one port of 1 Mb/s. The heavy flow sends bursts of 40
packets; the light flow sends one packet at a time. Behind a FIFO it waits for
the burst, and behind any of the schedulers it does not.
"""

load("ns", "DistPacketGenerator", "FairPacketSwitch", "PacketSink", "SimplePacketSwitch")
load("simpy", "Environment")

HEAVY, LIGHT = 0, 1

def report(name, make_switch):
    env = Environment()
    switch = make_switch(env)
    sink = PacketSink(env)
    switch.demux.fib = {HEAVY: 0, LIGHT: 0}
    switch.ports[0].out = sink

    def burst_gap():
        return 0 if heavy.packets_sent % 40 else 0.5

    heavy = DistPacketGenerator(env, "heavy", burst_gap, lambda: 1000, flow_id = HEAVY)
    light = DistPacketGenerator(env, "light", lambda: 0.047, lambda: 1000, flow_id = LIGHT)
    heavy.out, light.out = switch, switch
    env.run(until = 10)
    print("{:12} the light flow waits up to {:3.0f} ms".format(name, 1000 * max(sink.waits[LIGHT])))

def fair(server, weights):
    return lambda env: FairPacketSwitch(env, 1, 1e6, 100, weights, server)

report("FIFO", lambda env: SimplePacketSwitch(env, 1, 1e6, 100))
report("WFQ", fair("WFQ", [1, 1]))
report("DRR", fair("DRR", [1, 1]))
report("SP", fair("SP", [0, 1]))
report("VirtualClock", fair("VirtualClock", [2e-6, 2e-6]))
