"""How does a TCP flow fare against a bottleneck with a small buffer?

A Reno sender moves 1 MB to a receiver through a switch. The ACKs return through
the same switch, and each of the four wires takes 10 ms.

    sender -- switch (2 Mb/s, 11 packets) -- receiver
"""

load("ns", "Flow", "SimplePacketSwitch", "TCPPacketGenerator", "TCPReno", "TCPSink", "Wire")
load("simpy", "Environment")

plt = import_("matplotlib.pyplot")

SIZE = 1000000  # bytes
MSS = 1000  # bytes
RATE = 2e6  # bits a second

env = Environment()

def wire_to(element):
    wire = Wire(env, lambda: 0.01)
    wire.out = element
    return wire

flow = Flow(fid = 0, src = "sender", dst = "receiver", size = SIZE)
reno = TCPReno(mss = MSS, cwnd = MSS, ssthresh = 16 * MSS)
sender = TCPPacketGenerator(env, flow, reno)
receiver = TCPSink(env)
switch = SimplePacketSwitch(env, nports = 2, port_rate = RATE, buffer_size = 11)

sender.out = wire_to(switch)
receiver.out = wire_to(switch)
switch.ports[0].out = wire_to(receiver)
switch.ports[1].out = wire_to(sender)
switch.demux.fib = {0: 0, 10000: 1}  # the ACKs of flow n travel as flow n + 10000

times, windows, round_trips = [], [], []

def watch():
    while sender.last_ack < SIZE:
        times.append(env.now)
        windows.append(reno.cwnd / 1000)
        round_trips.append(sender.smoothed_rtt * 1000 or None)  # none is known at first
        yield env.timeout(0.01)

env.process(watch())

print("time (s)  delivered (kB)  window (kB)  round trip (ms)  drops")
while sender.last_ack < SIZE and env.now < 10:
    env.run(until = env.now + 0.5)
    print("{:8.1f}  {:14.0f}  {:11.1f}  {:15.1f}  {:5}".format(
        env.now,
        receiver.bytes_delivered / 1000,
        reno.cwnd / 1000,
        sender.smoothed_rtt * 1000,
        switch.ports[0].packets_dropped,
    ))

seconds = receiver.last_arrival[0]
goodput = 8 * receiver.bytes_delivered / seconds
print("{} bytes in {:.2f} s: {:.2f} Mb/s, {:.0%} of the link".format(
    receiver.bytes_delivered,
    seconds,
    goodput / 1e6,
    goodput / RATE,
))

figure, (top, bottom) = plt.subplots(2, sharex = True)
top.plot(times, windows)  # the spikes are fast recovery, which inflates the window
top.set(title = "TCP Reno through a 2 Mb/s bottleneck", ylabel = "congestion window (kB)", ylim = (0, None))
bottom.plot(times, round_trips, color = "C1")
bottom.set(xlabel = "time (s)", ylabel = "smoothed round trip (ms)", ylim = (0, None))
plt.show()
