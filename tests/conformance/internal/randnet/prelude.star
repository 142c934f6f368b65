load("functools", "partial")
load("ns", "DistPacketGenerator", "FIBDemux", "FlowDemux", "Packet", "PacketSink", "Port", "SimplePacketSwitch", "Wire")
load("ns", "Flow", "TCPCubic", "TCPPacketGenerator", "TCPReno", "TCPSink")
load("random", "choice", "expovariate", "random", "uniform")
load("simpy", "Environment")

def tap_init(self, name):
    self.name = name

def tap_put(self, packet):
    print(self.name, env.now, packet.flow_id, packet.packet_id, packet.size, packet.color, list(packet.prio.values()))
    self.out.put(packet)

Tap = class_("Tap", __init__ = tap_init, put = tap_put)

def show(name, thing, attributes):
    print(name, [getattr(thing, attribute) for attribute in attributes.split()])

def show_tables(name, thing, attributes):
    for attribute in attributes.split():
        for key, value in getattr(thing, attribute).items():
            print(name, attribute, repr(key), value)

def show_sink(name, sink):
    show_tables(name, sink, "packets_received bytes_received arrivals waits packet_sizes perhop_times first_arrival last_arrival")
