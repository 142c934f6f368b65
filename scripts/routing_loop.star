"""What stops a packet that is caught in a routing loop?

The link A-B fails, and E does not hear of it. E still sends packets for A to B,
whose new route to A leads back through E. Only the TTL ends this.

    A ──1── B ──1── C
    │4      │2
    D ──1── E
"""

load("nsstar.routing", "Network", "RoutingSimulation")

net = Network()
for left, right, cost in [("A", "B", 1), ("B", "C", 1), ("A", "D", 4), ("D", "E", 1), ("E", "B", 2)]:
    net.add_link(left, right, cost = cost)
sim = RoutingSimulation(net, ttl = 8)

def send():
    for router in ["E", "B"]:
        print("{} reaches A through {}".format(router, sim.tables[router]["A"]["next_hop"]))
    packet = sim.inject("E", "A")
    sim.run()
    print("{}: {}\n".format(" > ".join(packet.path), packet.drop_reason or "delivered"))

sim.fail_link("A", "B", stale = ["E"])
send()

print("E hears of the failure.")
sim.fail_link("A", "B")
send()

print("packets sent over B-E:", sim.metrics()["per_link_usage"]["B", "E"])
