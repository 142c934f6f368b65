"""What does a packet's path become when a link fails?

Routers forward by tables that Dijkstra's algorithm fills, one hop a tick. The
numbers are the links' costs.

    A ──1── B ──1── C
    │4      │2
    D ──1── E
"""

load("nsstar.routing", "Network", "RoutingSimulation")

net = Network()
for left, right, cost in [("A", "B", 1), ("B", "C", 1), ("A", "D", 4), ("D", "E", 1), ("E", "B", 2)]:
    net.add_link(left, right, cost = cost)
sim = RoutingSimulation(net)

def send(when):
    packet = sim.inject("A", "C")
    sim.run()
    print("{:15} cost {}, {} ticks: {}".format(
        when,
        sim.tables["A"]["C"]["cost"],
        packet.delivered_at - packet.created_at,
        " > ".join(packet.path),
    ))

send("all links up")
sim.fail_link("A", "B")
send("A-B has failed")
sim.restore_link("A", "B")
send("A-B is back")

print()
for name, value in sim.metrics().items():
    print("{:17} {}".format(name, value))
