"""Elements call what a script puts in place of the functions that ns.py's modules import."""
import itertools
import random

import networkx as nx
import simpy

import ns.demux.random_demux as random_demux
import ns.port.red_port as red_port
import ns.port.wire as wire
import ns.topos.utils as utils
import ns.utils.delayer as delayer
import ns.utils.generators.MAP_MSP_generator as markov
import ns.utils.generators.pareto_onoff_generator as pareto
from ns.packet.dist_generator import DistPacketGenerator
from ns.packet.sink import PacketSink


def through(make):
    env = simpy.Environment()
    source, sinks = DistPacketGenerator(env, "s", lambda: 1, lambda: 100, finish=40), [PacketSink(env), PacketSink(env)]
    source.out = element = make(env)
    element.out, element.outs = sinks[0], sinks
    env.run()
    return [(sink.packets_received[0], round(sum(sink.waits[0]), 6)) for sink in sinks]


delayer.uniform = lambda low, high: high / 8
print(through(lambda env: delayer.Delayer(env, 2)))

random.choices = None  # after the import, so it has no effect
random.seed(1)
print(through(lambda env: random_demux.RandomDemux(env, [1, 3])))
random_demux.choices = lambda outs, weights: [outs[weights.index(min(weights))]]
print(through(lambda env: random_demux.RandomDemux(env, [1, 3])))

wire.random, red_port.random = random.Random(5), random.Random(6)
before = random.getstate()
print(through(lambda env: wire.Wire(env, lambda: 0.1, loss_dist=lambda packet_id: 0.5)))
print(through(lambda env: red_port.REDPort(env, 200, 20, 1, 0.9, weight_factor=1)))
print(random.getstate() == before)

pareto.random = lambda: 0.75
print(pareto.paretovariate_generator(1, 2), list(itertools.islice(pareto.pareto_onoff_generator(1, 2, 3, 1, 8000), 4)))
pareto.paretovariate_generator = lambda xmin, alpha: xmin + alpha
print(list(itertools.islice(pareto.pareto_onoff_generator(1, 2, 3, 1, 8000), 5)))

markov.rand = lambda: 0.5
print([round(float(gap), 9) for gap in itertools.islice(markov.BMAP_generator([[[-2.0]], [[2.0]]]), 2)])

ring = nx.cycle_graph(6)
utils.sample = lambda items, n: items[-n:]
print(utils.generate_flows(ring, [0, 3], 1))
nx.all_shortest_paths = lambda graph, source, target: [[source, 1, 2, target]]
print(utils.generate_flows(ring, [0, 3], 1))
