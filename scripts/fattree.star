"""Where do flows collide in a fat tree?

Twelve flows between random hosts of a k = 4 fat tree each take a random
shortest path and send at 0.4 of the link rate. Where three share a link, DRR
cuts each of them to a third.
"""

load("ns", "DistPacketGenerator", "FairPacketSwitch", "PacketSink")
load("ns.topos.fattree", "build")
load("ns.topos.utils", "generate_fib", "generate_flows")
load("simpy", "Environment")

K = 4
RATE = 1e7
DURATION = 0.5

tree = build(K)
hosts = [n for n in tree.nodes() if tree.nodes[n]["type"] == "host"]
flows = generate_flows(tree, hosts, 12)
generate_fib(tree, flows)

env = Environment()
switches = {}
for n in tree.nodes():
    switches[n] = FairPacketSwitch(env, K, RATE, 1000, {fid: 1 for fid in flows}, "DRR")
    switches[n].demux.fib = tree.nodes[n]["flow_to_port"]
for n in tree.nodes():
    for port, neighbor in tree.nodes[n]["port_to_nexthop"].items():
        switches[n].ports[port].out = switches[neighbor]

sink = PacketSink(env)
for fid, flow in flows.items():
    source = DistPacketGenerator(env, fid, lambda: 8000 / (0.4 * RATE), lambda: 1000, flow_id = fid)
    source.out = switches[flow.src]
    switches[flow.dst].demux.ends[fid] = sink
env.run(until = DURATION)

for fid, flow in flows.items():
    print("flow {:2}  {:.1f} Mb/s  {}".format(fid, 8 * sink.bytes_received[fid] / DURATION / 1e6, flow.path))
