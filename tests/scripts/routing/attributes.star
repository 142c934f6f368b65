"""Lists and dicts that are attributes: each is as it was when read, and no edit of one is silently lost."""

load("nsstar.routing", "DistanceVector", "Network", "PacketNetwork", "RoutingSimulation", "build_forwarding_tables")
load("simpy", "Environment")

copy, json, nx, random = [import_(name) for name in ["copy", "json", "networkx", "random"]]

def triangle(net):
    for a, b in [("A", "B"), ("B", "C"), ("A", "C")]:
        net.add_link(a, b)
    return net

def refused(edit):
    return try_(edit, TypeError)[1] != None

def store(into, key):
    into[key] = "B"

# Links that are added before the first packet belong to the first tables.
net = Network()
sim = RoutingSimulation(net)
triangle(net)
sim.inject("A", "C")
sim.run()
assert_(sim.metrics()["reroute_count"] == 0)

tables, delivered = sim.tables, sim.delivered
assert_(tables == build_forwarding_tables(net) and build_forwarding_tables(net) == tables)
sim.fail_link("A", "C")
sim.inject("A", "C")
sim.run()
net.add_link("C", "D")
assert_(tables["A"] == {"B": {"next_hop": "B", "cost": 1}, "C": {"next_hop": "C", "cost": 1}} and "D" not in tables)
assert_(sim.tables["A"]["C"] == {"next_hop": "B", "cost": 2} and sim.routers["A"].table["D"]["cost"] == 3)
assert_((len(delivered), len(sim.delivered)) == (1, 2))
assert_(None not in tables and tables.get("Z") == None and isinstance(tables, dict))
assert_(json.loads(json.dumps(tables)) == tables)

assert_(refused(lambda: store(sim.tables, "A")))
assert_(refused(lambda: store(sim.tables["A"], "C")))
assert_(refused(lambda: store(sim.tables["A"]["C"], "next_hop")))
own = copy.deepcopy(tables)
own["A"]["C"]["cost"] = 7

# A list is the script's own to change.
nodes = net.nodes
nodes.append("E")
nodes.remove("A")
random.shuffle(nodes)
assert_(sorted(nodes) == ["B", "C", "D", "E"] and net.nodes == ["A", "B", "C", "D"])
assert_(random.choice(net.nodes) in net.nodes and len(random.sample(net.nodes, 2)) == 2)

for policy in [None, DistanceVector(1)]:
    env = Environment()
    live = PacketNetwork(env, triangle(Network()), routing = policy)
    env.run()
    router = live.routers["A"]
    before, all_before = router.routing_table, live.tables
    live.fail_link("A", "C")
    env.run()
    assert_(before == {"B": "B", "C": "C"} and all_before["A"]["C"]["cost"] == 1)
    assert_(router.routing_table == {"B": "B", "C": "B"} and router.distance_table == {"A": 0, "B": 1, "C": 2})
    assert_(refused(lambda: store(router.routing_table, "C")))

# Flows never share an id.
assert_([live.add_flow("A", "B", 1, flow_id = given).flow_id for given in [2, None, None, "x"]] == [2, 3, 4, "x"])
print(try_(lambda: live.add_flow("A", "B", 1, flow_id = 3), ValueError)[1])

# An edge can say all that add_link takes.
link = Network(nx.Graph([(1, 2, {"buffer_size": 20, "limit_bytes": False, "duplex": "half"})])).links[0]
assert_((link.buffer_size, link.limit_bytes, link.duplex) == (20, False, "half"))
print(try_(lambda: Network(nx.Graph([(1, 2, {"duplex": ["half"]})])), ValueError)[1])
