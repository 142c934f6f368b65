"""A sink's columns, a packet's hops and a Flow behave as the dicts and the dataclass that they are in ns.py."""
import copy

import simpy
from ns.flow.flow import Flow
from ns.packet.packet import Packet
from ns.packet.sink import PacketSink
from ns.port.port import Port
from ns.scheduler.sp import SPServer
from ns.scheduler.wfq import WFQServer

env = simpy.Environment()
sink = PacketSink(env)


def send(*flows):
    for flow in flows:
        sink.put(Packet(env.now, 100, 0, flow_id=flow))
    print(dict(sink.packets_received), dict(sink.bytes_received), list(sink.waits))


sink.waits["c"]
send("a", "b", "c")
del sink.packets_received["a"]
sink.bytes_received.clear()
send()
send("c", "d", "a")
sink.waits["z"], sink.waits.pop("b")
send("e", "b", "z")
send(1, True, 0, False)

server = WFQServer(env, 800, {0: 1, 1: 1}, flow_classes=lambda p: [1, True, 0][p.packet_id % 3])
server.out = PacketSink(env)
for n in range(6):
    server.put(Packet(env.now, 100, n, flow_id=n))
env.run()
print(list(server.out.waits))

first, second = Port(env, 800, element_id="first"), Port(env, 800, element_id="second")
first.out = second.out = sink = PacketSink(env)
packet = Packet(env.now, 100, 0)
shared, own, deep = copy.copy(packet), copy.copy(packet), copy.deepcopy(packet)
own.perhop_time = dict(own.perhop_time)
first.put(packet)
for other in (shared, own, deep):
    second.put(other)
env.run()
print(list(sink.perhop_times[0]), dict(packet.perhop_time))

ranker = SPServer(env, 800, {0: 7})
ranker.out = PacketSink(env)
packet = Packet(env.now, 100, 0)
held, shared, deep = packet.prio, copy.copy(packet), copy.deepcopy(packet)
ranker.put(shared)
env.run()
print(list(held.values()), shared.prio is packet.prio, deep.prio)

flows = [Flow(1, "a", "b", size=5), Flow(2, "a", "b")]
print(Flow(2, "a", "b") in flows, flows[0] == Flow(1, "a", "b", size=6), flows[0] != Flow(1, "a", "b", 5), flows[0] == 1)
