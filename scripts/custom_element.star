"""How do I write an element that acts at once?

Anything with put(packet) is an element. This policer passes a packet if its
bucket holds the tokens, and drops it otherwise. It never waits, so it needs no
process.
"""

load("ns", "DistPacketGenerator", "PacketSink")
load("simpy", "Environment")

def policer_init(self, env, rate, burst):
    self.env, self.rate, self.burst = env, rate, burst
    self.tokens, self.filled_at = burst, env.now
    self.dropped = 0
    self.out = None

def policer_put(self, packet):
    earned = (self.env.now - self.filled_at) * self.rate / 8
    self.tokens, self.filled_at = min(self.burst, self.tokens + earned), self.env.now
    if packet.size > self.tokens:
        self.dropped += 1
    else:
        self.tokens -= packet.size
        self.out.put(packet)

Policer = class_("Policer", __init__ = policer_init, put = policer_put)

env = Environment()
source = DistPacketGenerator(env, "source", lambda: 0.002, lambda: 1000)
policer = Policer(env, rate = 1e6, burst = 5000)
sink = PacketSink(env)
source.out = policer
policer.out = sink
env.run(until = 10)

print("offered {:.2f} Mb/s".format(8 * source.sent_size / 10e6))
print("passed  {:.2f} Mb/s, {} packets dropped".format(8 * sink.bytes_received[0] / 10e6, policer.dropped))
