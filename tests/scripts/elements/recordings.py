"""What elements record or queue can be used as the lists and defaultdicts that they are in ns.py."""

import copy
from collections import defaultdict

import simpy
from ns.packet.dist_generator import DistPacketGenerator
from ns.packet.sink import PacketSink
from ns.port.monitor import PortMonitor
from ns.port.port import Port


def case(change):
    """Calls change halfway through a run, and shows what it returns at the end."""
    env = simpy.Environment()
    port, sink = Port(env, 8000, element_id="p"), PacketSink(env)
    port.out = sink
    for flow, sizes in enumerate(([100, 150.5, 200, 250], [300, 310, 320, 330])):
        source = DistPacketGenerator(env, "g", lambda: 2, iter(sizes).__next__, flow_id=flow, finish=8)
        source.out = port
    monitor = PortMonitor(env, port, lambda: 2.1)
    env.run(until=5)
    result = change(sink, sink.packet_sizes[0], monitor)
    env.run(until=9)
    print(change.__name__, result, sink.packet_sizes, dict(sink.packets_received))


@case
def delete_items(sink, sizes, monitor):
    del sizes[1]
    del sink.packet_sizes[1][:2]
    del sink.packets_received[1]
    return sizes


@case
def set_and_pop(sink, sizes, monitor):
    sizes[0] /= 8
    sizes[1] = int(sizes[1])
    return sizes.pop(), sizes.pop(0), sink.packet_sizes[1].pop(-2)


@case
def keep_a_list_after_a_warm_up(sink, sizes, monitor):
    sink.packet_sizes[0] = []
    earlier, monitor.sizes_byte = monitor.sizes_byte, []
    return sizes, earlier, monitor.sizes_byte


@case
def keep_a_dict_after_a_warm_up(sink, sizes, monitor):
    earlier, counts, hops = sink.packet_sizes, sink.packets_received, sink.perhop_times
    sink.packet_sizes, sink.packets_received, sink.perhop_times = defaultdict(list), defaultdict(int), defaultdict(list)
    return earlier, earlier[7], counts[0], counts[7], hops[0]


@case
def keep_a_list_of_a_cleared_dict(sink, sizes, monitor):
    sink.packet_sizes.clear()
    return sizes


@case
def stay_live_while_other_keys_change(sink, sizes, monitor):
    sink.packet_sizes.setdefault(1, [1])
    sink.packet_sizes[0] += [9]
    return sizes, sink.packet_sizes.pop(1), sizes is sink.packet_sizes[0], sink.waits is sink.waits


@case
def copy_as_defaultdicts(sink, sizes, monitor):
    return sink.packets_received.copy()[7], copy.copy(sink.packet_sizes), copy.deepcopy(sink.packet_sizes)


@case
def use_keys(sink, sizes, monitor):
    keys = sink.waits.keys()
    return keys, len(keys), 1 in keys, 2 in keys, keys - {0}, {1, 5} & keys, keys == sink.arrivals.keys(), keys == {0}, sorted(keys)


@case
def ask_with_a_default(sink, sizes, monitor):
    counts = sink.packets_received
    return counts.get(7), counts.get(0, 1), counts.pop(7, "none"), counts.setdefault(0, 9), counts.setdefault(7, 9), counts.pop(7)


@case
def join_dicts(sink, sizes, monitor):
    sink.packets_received |= {0: 50}
    return dict(sink.packets_received | {5: 1}), dict({5: 1} | sink.packets_received)


env = simpy.Environment()
port, sink = Port(env, 400), PacketSink(env)
source = DistPacketGenerator(env, "g", lambda: 1, lambda: 100)
source.out, port.out = port, sink
env.run(until=7)
flushed, port.store.items = port.store.items, []
env.run(until=12)
print("flushed", [p.packet_id for p in flushed], "waiting", [p.packet_id for p in port.store.items], sink.packet_times[0])
env.run(until=22)
print("popped", [port.store.items.pop(i).packet_id for i in (-1, 0, 3, 1)], [p.packet_id for p in port.store.items])
