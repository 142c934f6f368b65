"""How do I extend a built-in element, and the packet?

A subclass of Packet carries a congestion mark. A subclass of Port sets it when
the queue is longer than a threshold, as a DCTCP switch does, and leaves the
queueing to Port.
"""

load("ns", "Packet", "PacketSink", "Port")
load("simpy", "Environment")

def ecn_packet_init(self, time, size, packet_id):
    super(EcnPacket, self).__init__(time, size, packet_id)
    self.marked = False

EcnPacket = class_("EcnPacket", Packet, __init__ = ecn_packet_init)

def marking_port_init(self, env, rate, threshold):
    super(MarkingPort, self).__init__(env, rate)
    self.threshold = threshold

def marking_port_put(self, packet):
    packet.marked = self.byte_size >= self.threshold
    super(MarkingPort, self).put(packet)

MarkingPort = class_("MarkingPort", Port, __init__ = marking_port_init, put = marking_port_put)

def mark_counter_put(self, packet):
    marks.append("x" if packet.marked else ".")
    super(MarkCounter, self).put(packet)

MarkCounter = class_("MarkCounter", PacketSink, put = mark_counter_put)

def send_bursts():
    sent = 0
    for burst in [4, 8, 12]:
        for _ in range(burst):
            port.put(EcnPacket(env.now, 1000, sent))
            sent += 1
        yield env.timeout(1)
        marks.append(" ")

marks = []
env = Environment()
port = MarkingPort(env, rate = 1e6, threshold = 5000)
port.out = MarkCounter(env)
env.process(send_bursts())
env.run()

print("bursts of 4, 8 and 12:", "".join(marks).strip())
print(marks.count("x"), "of", port.out.packets_received[0], "packets marked")
