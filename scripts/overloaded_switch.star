"""Does a larger buffer help a switch that is offered too much?

A source offers 12 Mb/s to a 10 Mb/s port. A sixth of the packets cannot be
carried whatever the buffer, so past a few packets more buffer only adds delay.
"""

load("ns", "DistPacketGenerator", "PacketSink", "SimplePacketSwitch")
load("random", "expovariate")
load("simpy", "Environment")

plt = import_("matplotlib.pyplot")

SIZE = 1250  # bytes
OFFERED, CAPACITY = 12e6, 10e6  # bits a second
SECONDS = 10

def trial(buffer_size):
    env = Environment()
    source = DistPacketGenerator(env, "host", lambda: expovariate(OFFERED / 8 / SIZE), lambda: SIZE)
    switch = SimplePacketSwitch(env, 1, CAPACITY, buffer_size)
    sink = PacketSink(env)
    source.out = switch
    switch.demux.fib = {0: 0}  # flow 0 leaves by port 0
    switch.ports[0].out = sink
    env.run(until = SECONDS)

    carried = sink.bytes_received[0] * 8 / SECONDS / 1e6
    lost = switch.ports[0].packets_dropped / source.packets_sent
    delay = sum(sink.waits[0]) / len(sink.waits[0]) * 1e3
    print("{:6} {:7.2f} Mb/s {:6.1%} {:7.1f} ms".format(buffer_size, carried, lost, delay))
    return lost * 100, delay

BUFFERS = [1, 4, 16, 64, 256]  # packets
print("buffer      carried   lost      delay")
losses, delays = zip(*[trial(packets) for packets in BUFFERS])

figure, (top, bottom) = plt.subplots(2, sharex = True)
top.semilogx(BUFFERS, losses, "o-", label = "measured")
top.axhline(100 * (1 - CAPACITY / OFFERED), color = "gray", linestyle = "--", label = "the overload")
top.set(title = "More buffer stops helping", ylabel = "packets lost (%)", ylim = (0, None))
top.legend()
bottom.semilogx(BUFFERS, delays, "o-")
bottom.set(xlabel = "buffer (packets)", ylabel = "mean delay (ms)")
bottom.set_xticks(BUFFERS)
plt.show()
