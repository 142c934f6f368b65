"""A packet keeps any colour that a script gives it, until a marker gives another."""

import copy

import simpy
from ns.packet.packet import Packet
from ns.utils.misc import TrTCM


class Show:
    def put(self, packet):
        print("marked", packet.color)


env = simpy.Environment()
marker = TrTCM(env, pir=2e6, pbs=3000, cir=1e6, cbs=1000)
marker.out = Show()
for colour in (None, "blue", "green", 7):
    packet = Packet(0, 1000, 0)
    print("new", packet.color)
    packet.color = colour
    print("set", packet.color, copy.copy(packet).color)
    marker.put(packet)
    packet.color = None
    print("cleared", packet.color)
