"""How do I model losses that come in bursts?

A wire asks its loss_dist for the probability of losing each packet. A function
that keeps state gives the Gilbert model: a good state that loses nothing, and
a bad state that loses everything. Both wires lose about 5%.
"""

load("ns", "DistPacketGenerator", "Wire")
load("random", "random")
load("simpy", "Environment")

def gilbert(enter, leave):
    """Returns a loss function whose bad state lasts 1 / leave packets on average."""
    channel = {"bad": False}

    def loss(packet_id):
        if random() < (leave if channel["bad"] else enter):
            channel["bad"] = not channel["bad"]
        return 1 if channel["bad"] else 0

    return loss

def gaps_init(self):
    self.expected, self.gaps = 0, []

def gaps_put(self, packet):
    if packet.packet_id > self.expected:
        self.gaps.append(packet.packet_id - self.expected)
    self.expected = packet.packet_id + 1

Gaps = class_("Gaps", __init__ = gaps_init, put = gaps_put)

def report(name, loss):
    env = Environment()
    source = DistPacketGenerator(env, "source", lambda: 0.001, lambda: 1000, finish = 20)
    wire = Wire(env, lambda: 0.01, loss_dist = loss)
    source.out = wire
    wire.out = Gaps()
    env.run()
    gaps = wire.out.gaps
    print("{:11} loss {:.1%}, {:.1f} packets in a row".format(name, sum(gaps) / source.packets_sent, sum(gaps) / len(gaps)))

report("independent", lambda packet_id: 0.05)
report("Gilbert", gilbert(enter = 0.0105, leave = 0.2))
