"""What a script can read of a scheduler's queues, and change, during a run."""

from collections import defaultdict

import simpy
from ns.packet.packet import Packet
from ns.packet.sink import PacketSink
from ns.port.port import Port
from ns.scheduler.drr import DRRServer
from ns.scheduler.monitor import ServerMonitor
from ns.scheduler.sp import SPServer
from ns.scheduler.wfq import WFQServer
from ns.switch.switch import FairPacketSwitch
from ns.utils.splitter import NWaySplitter


def fill(entry, flows):
    for number, flow in enumerate(flows):
        entry.put(Packet(0, 1000, number, flow_id=flow))


def ids(store):
    return [packet.packet_id for packet in store.items]


env = simpy.Environment()
port = Port(env, 0, zero_downstream_buffer=True)
port.out = sp = SPServer(env, 8000, defaultdict(lambda: 1, {("a", 1): 1, None: 2}), zero_buffer=True, zero_downstream_buffer=True)
sp.out = wfq = WFQServer(env, 2000, {True: 1, False: 3}, flow_classes=lambda p: p.flow_id is None, zero_buffer=True)
wfq.out = sink = PacketSink(env)
fill(port, [("a", 1), None, "other", None, ("a", 1)])
env.run(until=3.5)
print(ids(port.store), ids(port.downstream_store))
print({level: ids(store) for level, store in sp.stores.items()}, {level: ids(store) for level, store in sp.downstream_stores.items()})
print(sp.prio_queue_count, sp.all_flows(), sp.total_packets(), sorted(p.packet_id for p in sp.upstream_stores))
print([(tag, number, packet.packet_id) for tag, number, packet in sorted(wfq.store.items)], sorted(wfq.active_set))
print(wfq.current_packet.prio[sp.element_id], len(wfq.upstream_updates), wfq.flow_classes(wfq.current_packet))
wfq.rate, wfq.weights = 8000, {True: 5, False: 1}
env.run()
print(dict(sink.arrivals), port.byte_size)


class Coarse(DRRServer):
    MIN_QUANTUM = 2500


env = simpy.Environment()
drr = Coarse(env, 8000, {"x": 2, "y": 0.5}, debug=True)
drr.out = PacketSink(env)
fill(drr, "yyyx")
env.run(until=2.5)
print(drr.base_quantum, drr.min_weight, drr.weight_lookup, drr.quantum, drr.head_of_line, list(drr.active_queue), drr.active_set)
print(drr.current_packet, drr.idle, {key: ids(store) for key, store in drr.stores.items()})


class Counter:
    """Not a scheduler, but all that a monitor needs."""

    def all_flows(self):
        return ["only"]

    def size(self, queue_id):
        return int(env.now)

    def byte_size(self, queue_id):
        return 10.0 * env.now

    def packet_in_service(self):
        return Packet(0, 7, 0, flow_id="only")


env = simpy.Environment()
monitor = ServerMonitor(env, Counter(), lambda: 1, pkt_in_service_included=True)
switch = FairPacketSwitch(env, 2, 8000, 2, [1, 2], "SP", element_id="s")
switch.demux.fib = {0: 1, 1: 1}
switch.ports[1].out = splitter = NWaySplitter(2)
splitter.outs[1] = sink = PacketSink(env)
fill(switch, [0, 1, 1])
env.run(until=3.5)
print(dict(monitor.sizes), dict(monitor.byte_sizes), monitor.sizes["never"])
print(isinstance(switch.ports[1], SPServer), switch.egress_ports[1].packets_dropped, dict(sink.perhop_times))
