"""Can a sender fill a link without filling its buffer?

Reno and BBR each have a 4 Mb/s link with a 40 ms round trip and a deep buffer to
themselves. Reno keeps growing its window, and so the queue. BBR paces at the
rate that it measures.
"""

load("ns", "BBR", "BBRPacketGenerator", "Flow", "Port", "TCPPacketGenerator", "TCPReno", "TCPSink", "Wire")
load("simpy", "Environment")

plt = import_("matplotlib.pyplot")

MSS = 1000  # bytes
RATE = 4e6  # bits a second
SECONDS = 12

env = Environment()

def connect(sender):
    """Gives the sender a path of its own, and returns the receiver."""
    port = Port(env, RATE, qlimit = 1000)
    there, back = Wire(env, lambda: 0.02), Wire(env, lambda: 0.02)
    receiver = TCPSink(env)
    sender.out, port.out, there.out, receiver.out, back.out = port, there, receiver, back, sender
    return receiver

bbr = BBR(mss = MSS, cwnd = 10 * MSS)
reno = TCPReno(mss = MSS, cwnd = 10 * MSS, ssthresh = 32 * MSS)
receivers = {
    "Reno": connect(TCPPacketGenerator(env, Flow(0, "a", "b"), reno)),
    "BBR": connect(BBRPacketGenerator(env, Flow(0, "a", "b"), bbr, debug = False)),
}

print("time (s)  BBR's mode  bandwidth (Mb/s)  least RTT (ms)")
for time in [0.5, 2, 5, 10.2, 10.4, SECONDS]:
    env.run(until = time)
    print("{:8.1f}  {:10}  {:16.2f}  {:14.1f}".format(time, bbr.state.name, 8 * bbr.max_bw / 1e6, bbr.min_rtt * 1000))

for name, receiver in receivers.items():
    plt.plot(receiver.arrivals[0], [1000 * wait for wait in receiver.waits[0]], label = name)
    delays = sorted(receiver.waits[0])
    print("{:4} uses {:.0%} of the link, with a median one-way delay of {:.0f} ms".format(
        name,
        8 * receiver.bytes_delivered / SECONDS / RATE,
        1000 * delays[len(delays) // 2],
    ))

plt.ylim(bottom = 0)
plt.title("Once it has started up, BBR keeps the queue empty")
plt.xlabel("time (s)")
plt.ylabel("one-way delay (ms)")
plt.legend()
plt.show()
