"""A module of ns.py's takes its functions from random as it is imported."""
# nsstar only: the reference imports its modules before the scripts that share its process
import random

import simpy
from ns.packet.packet import Packet
from ns.packet.sink import PacketSink

real = random.uniform
random.uniform = lambda low, high: high / 4
import ns.utils.delayer as delayer
random.uniform = real

env = simpy.Environment()
element = delayer.Delayer(env, 2)
element.out = PacketSink(env)
element.put(Packet(0, 100, 0))
env.run()
print(env.now)
