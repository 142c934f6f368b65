"""An element's action ends when, and in the order in which, its process does in ns.py."""

import simpy
from ns.flow.bbr import BBR
from ns.flow.cc import TCPReno
from ns.flow.flow import Flow
from ns.packet.bbr_generator import BBRPacketGenerator
from ns.packet.dist_generator import DistPacketGenerator
from ns.packet.sink import PacketSink
from ns.packet.tcp_generator import TCPPacketGenerator
from ns.packet.tcp_sink import TCPSink
from ns.port.wire import Wire


def connect(sender_class, controller, **limits):
    env = simpy.Environment()
    sender = sender_class(env, Flow(0, "a", "b", **limits), controller(), debug=False)
    sender.out, receiver = Wire(env, lambda: 0.125), TCPSink(env)
    sender.out.out, receiver.out = receiver, Wire(env, lambda: 0.125)
    receiver.out.out = sender
    return env, sender


for classes in ((TCPPacketGenerator, TCPReno), (BBRPacketGenerator, BBR)):
    for limits in ({"size": 20480}, {"finish_time": 1}):
        env, sender = connect(*classes, **limits)
        env.run(until=sender.action)
        print("ran until its end:", env.now, sender.last_ack, sender.next_seq, sender.timer is None)

        env, sender = connect(*classes, **limits)
        env.run(until=30)
        print("first asked afterwards:", sender.action.is_alive, sender.action.processed, sender.timer is None)

env = simpy.Environment()
source = DistPacketGenerator(env, "source", lambda: 1, lambda: 100, size=300)
source.out = PacketSink(env)


def wait_for_source():
    yield source.action
    print("the source ended at", env.now, "after", source.packets_sent)


env.process(wait_for_source())
env.run()
