"""How long do transfers take when they meet in a data centre?

Ten CUBIC flows of 200 kB cross a fat tree of 16 hosts, each between two hosts
chosen at random. Those that share a 100 Mb/s link take longer.
"""

load("ns", "SimplePacketSwitch", "TCPCubic", "TCPPacketGenerator", "TCPSink")
load("ns.topos.fattree", "build")
load("ns.topos.utils", "generate_fib", "generate_flows")
load("simpy", "Environment")

K = 4  # ports a switch
SIZE = 200000  # bytes
ACK_OFFSET = 10000  # the ACKs of flow n travel as flow n + 10000

env = Environment()
tree = build(K)
hosts = [n for n in tree.nodes() if tree.nodes[n]["type"] == "host"]
flows = generate_flows(tree, hosts, 10, size = SIZE)
tree = generate_fib(tree, flows, tcp = True)

switches = {n: SimplePacketSwitch(env, K, 100e6, 300) for n in tree.nodes()}
for n, switch in switches.items():
    switch.demux.fib = tree.nodes[n]["flow_to_port"]
    for port, neighbour in tree.nodes[n]["port_to_nexthop"].items():
        switch.ports[port].out = switches[neighbour]

for fid, flow in flows.items():
    flow.pkt_gen = TCPPacketGenerator(env, flow, TCPCubic(mss = 1460, cwnd = 14600))
    flow.pkt_sink = TCPSink(env)
    flow.pkt_gen.out, flow.pkt_sink.out = switches[flow.src], switches[flow.dst]
    switches[flow.dst].demux.ends[fid] = flow.pkt_sink
    switches[flow.src].demux.ends[fid + ACK_OFFSET] = flow.pkt_gen

env.run()

print("flow  hosts     hops  bytes   done (ms)")
for fid, flow in flows.items():
    print("{:4}  {:2} -> {:2}  {:4}  {:6}  {:9.2f}".format(
        fid,
        flow.src,
        flow.dst,
        len(flow.path) - 1,
        flow.pkt_sink.bytes_delivered,
        1000 * flow.pkt_sink.last_arrival[fid],
    ))
