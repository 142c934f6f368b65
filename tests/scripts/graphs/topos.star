"""The fat tree, its random flows and its forwarding tables."""

load("ns.topos.fattree", "build")
load("ns.topos.utils", "generate_fib", "generate_flows", "read_topo")
load("random", "random")

def hosts_of(tree):
    return set([n for n in tree.nodes() if tree.nodes[n]["type"] == "host"])

tree = build(4)
print(tree, tree.edges(data = "type"))
flows = generate_flows(tree, hosts_of(tree), 6, size = 1000, start_time = 1)
print(flows, flows[5].size, flows[5].start_time, flows[5].finish_time)
for n, attributes in generate_fib(tree, flows, tcp = True).nodes(data = True):
    print(n, attributes)

tree = build(12)
print(list(generate_flows(tree, hosts_of(tree), 200).values())[-5:], random())
print(read_topo("map.gml"))
