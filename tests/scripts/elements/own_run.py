"""Subclasses that serve a built-in element's queues with a run of their own."""

import simpy
from ns.packet.packet import Packet
from ns.port.monitor import PortMonitor
from ns.port.port import Port
from ns.scheduler.drr import DRRServer
from ns.scheduler.monitor import ServerMonitor
from ns.scheduler.sp import SPServer
from ns.scheduler.virtual_clock import VirtualClockServer
from ns.scheduler.wfq import WFQServer
from ns.shaper.token_bucket import TokenBucketShaper
from ns.utils.delayer import StackDelayer


class LowestFirst(SPServer):
    def run(self):
        while True:
            if self.total_packets() == 0:
                yield self.packets_available.get()
                continue
            level = min(p for p in self.priorities_list if self.prio_queue_count[p])
            packet = yield self.stores[level].get()
            packet.prio[self.element_id] = level
            self.current_packet = packet
            self.update_stats(packet)
            yield self.env.timeout(packet.size * 8 / self.rate)
            self.current_packet = None
            self.update(packet)
            self.out.put(packet)


class RoundRobin(DRRServer):
    def run(self):
        while True:
            if not self.active_queue:
                self.idle = True
                yield self.packets_available.get()
                continue
            turn = self.active_queue.popleft()
            self.active_set.discard(turn)
            packet = yield self.stores[turn].get()
            self.update_stats(packet)
            self._activate_flow(turn)
            yield self.env.timeout(1)
            self.update(packet)
            self.out.put(packet)


class Slotted(WFQServer):
    def run(self):
        while True:
            packet = yield self.store.get()
            self.flow_queue_count[packet.flow_id] -= 1
            self.byte_sizes[packet.flow_id] -= packet.size
            yield self.env.timeout(2)
            self.update_stats(packet)
            self.update(packet)
            self.out.put(packet)


class Late(VirtualClockServer):
    def run(self):
        yield self.env.timeout(3)
        yield from super().run()


class Spacer(TokenBucketShaper):
    def run(self):
        while True:
            packet = yield self.store.get()
            self.busy = 1
            yield self.env.timeout(1.5)
            self.busy = 0
            self.update(packet)
            self.out.put(packet)


class Batcher(StackDelayer):
    def run(self):
        while True:
            pair = [(yield self.queue.get()), (yield self.queue.get())]
            for packet in reversed(pair):
                self.out.put(packet)


class HandWrittenPort(Port):
    def run(self):
        while True:
            packet = yield self.downstream_store.get()
            self.out.put(packet, upstream_update=self.update, upstream_store=self.store)

    def update(self, packet):
        super().update(packet)
        self.backlog = len(self.store.items)


class Log:
    def __init__(self, env):
        self.env, self.seen = env, []

    def put(self, packet):
        self.seen.append((self.env.now, packet.packet_id, *packet.prio.values()))


def offer(env, entry):
    for number, flow in enumerate([0, 0, 1, 0, 1, 1]):
        entry.put(Packet(env.now, 100, number, flow_id=flow))
        if number >= 3:
            yield env.timeout(0.5)


for kind in (LowestFirst, RoundRobin, Slotted, Late, Spacer):
    env = simpy.Environment()
    port = HandWrittenPort(env, 0, qlimit=5, zero_downstream_buffer=True)
    port.out = kind(env, 800, 100 if kind is Spacer else [2, 1], zero_buffer=True)
    port.out.out = log = Log(env)
    buffer = PortMonitor(env, port, lambda: 2.25)
    classes = kind is not Spacer and ServerMonitor(env, port.out, lambda: 2.25, True)
    env.process(offer(env, port))
    env.run(until=12)
    print(kind.__name__, log.seen)
    print(" ", port.packets_dropped, port.backlog, buffer.sizes, classes and dict(classes.byte_sizes))

env = simpy.Environment()
stack = Batcher(env, 1)
stack.out = Log(env)
env.process(offer(env, stack))
env.run()
print(stack.out.seen)
