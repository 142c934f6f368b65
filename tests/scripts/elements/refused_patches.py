"""A change that a built-in module or element would not notice is an error."""
# nsstar only: in ns.py each takes effect
import ns.switch.switch
import simpy
from ns.packet.packet import Packet
from ns.scheduler.drr import DRRServer
from ns.scheduler.wfq import WFQServer

env = simpy.Environment()
drr, wfq = DRRServer(env, 800, [1]), WFQServer(env, 800, [1])
for server in (drr, wfq):
    server.put(Packet(0, 100, 0))
for change in (lambda: setattr(ns.switch.switch, "Port", object), drr.active_queue.popleft, drr.active_set.clear, wfq.active_set.pop):
    try:
        change()
    except (AttributeError, TypeError) as e:
        print(e)
print(drr.active_queue, drr.active_set, wfq.active_set | {5}, wfq.active_set == {0}, isinstance(wfq.active_set, set), wfq.active_set.copy().pop())
