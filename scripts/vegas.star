"""Can a controller see congestion coming, before anything is lost?

TCP Vegas, written here as a controller of the script's own, reads the length of
the queue from the round trip. It keeps 2 to 4 of its packets waiting, where Reno
lets the queue grow. Slow start and the response to loss are inherited.
"""

load("ns", "Flow", "LossBasedCongestionControl", "Port", "TCPPacketGenerator", "TCPReno", "TCPSink", "Wire")
load("simpy", "Environment")

plt = import_("matplotlib.pyplot")

MSS = 1000  # bytes
RATE = 4e6  # bits a second
SECONDS = 10
ALPHA, BETA = 2, 4  # packets

def vegas_init(self, **window):
    super(Vegas, self).__init__(**window)
    self.base_rtt = float("inf")
    self.next_decision = 0

def vegas_ack(self, rtt, current_time, acknowledged_bytes):
    """Once in a round trip, moves the window by a segment."""
    if rtt == None:
        return
    self.base_rtt = min(self.base_rtt, rtt)
    if current_time < self.next_decision:
        return
    self.next_decision = current_time + rtt
    waiting = self.cwnd_in_segments() * (1 - self.base_rtt / rtt)
    if waiting < ALPHA:
        self.cwnd += self.mss
    elif waiting > BETA:
        self.cwnd = max(self.cwnd - self.mss, self.ssthresh)

Vegas = class_("Vegas", LossBasedCongestionControl, __init__ = vegas_init, _congestion_avoidance_ack = vegas_ack)

def measure(name, controller):
    env = Environment()
    sender = TCPPacketGenerator(env, Flow(0, "a", "b"), controller(mss = MSS, cwnd = MSS, ssthresh = 4 * MSS))
    port = Port(env, RATE, qlimit = 200)
    there, back = Wire(env, lambda: 0.02), Wire(env, lambda: 0.02)
    receiver = TCPSink(env)
    sender.out, port.out, there.out, receiver.out, back.out = port, there, receiver, back, sender
    env.run(until = SECONDS)

    delays = receiver.waits[0]
    plt.plot(receiver.arrivals[0], [1000 * delay for delay in delays], label = name)
    print("{:5}  {:.2f} Mb/s, mean one-way delay {:.0f} ms, {} dropped".format(
        name,
        8 * receiver.bytes_delivered / SECONDS / 1e6,
        1000 * sum(delays) / len(delays),
        port.packets_dropped,
    ))

measure("Reno", TCPReno)
measure("Vegas", Vegas)

plt.title("Vegas keeps the queue short")
plt.xlabel("time (s)")
plt.ylabel("one-way delay (ms)")
plt.ylim(bottom = 0)
plt.legend()
plt.show()
