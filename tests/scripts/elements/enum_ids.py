"""Flows and classes that are bools or an enum's members find the tables' plain keys, and the other way round."""

from enum import Enum, IntEnum

import simpy
from ns.packet.dist_generator import DistPacketGenerator
from ns.packet.sink import PacketSink
from ns.scheduler.drr import DRRServer
from ns.scheduler.sp import SPServer
from ns.scheduler.virtual_clock import VirtualClockServer
from ns.scheduler.wfq import WFQServer
from ns.switch.switch import SimplePacketSwitch


class Traffic(IntEnum):
    VOICE = 0
    BULK = 1


class Named(str, Enum):
    VOICE = "voice"
    BULK = "bulk"


def simulate(build, flows, keys):
    env = simpy.Environment()
    sink = PacketSink(env)
    first = build(env, sink)
    for flow, size in zip(flows, (300, 1000)):
        DistPacketGenerator(env, "source", lambda: 0.07, lambda size=size: size, flow_id=flow).out = first
    env.run(until=3)
    print(list(sink.waits), [(sink.packets_received[key], round(sum(sink.waits[key]), 6)) for key in keys])


def scheduler(kind, weights, **options):
    def build(env, sink):
        server = kind(env, 100_000, weights, **options)
        server.out = sink
        return server

    return build


def switch(fib):
    def build(env, sink):
        device = SimplePacketSwitch(env, 2, 100_000, 10)
        device.demux.fib = fib
        for port in device.ports:
            port.out = sink
        return device

    return build


for kind in (SPServer, WFQServer, DRRServer, VirtualClockServer):
    simulate(scheduler(kind, [2, 1]), Traffic, (0, 1))
    simulate(scheduler(kind, {Traffic.VOICE: 2, Traffic.BULK: 1}), (0, 1), Traffic)
    simulate(scheduler(kind, {"voice": 2, "bulk": 1}), Named, ("voice", "bulk"))
    simulate(scheduler(kind, [1, 2], flow_classes=lambda packet: packet.size < 500), (0, 1), (0, 1))
simulate(switch({0: Traffic.BULK, 1: Traffic.VOICE}), Traffic, (0, 1))
simulate(switch({Traffic.VOICE: 1, Traffic.BULK: 0}), (0, 1), (False, True))
