"""Hosts, routers and links together with ns.py's elements.

On these links a packet of 1000 bytes takes 1 s to send and 1 s to cross.
"""

load("ns", "DistPacketGenerator", "Flow", "Packet", "PacketSink", "SPServer", "TCPPacketGenerator", "TCPReno", "TCPSink")
load("nsstar.routing", "DistanceVector", "Host", "Link", "Network", "PacketNetwork", "Router", "TCPFast")
load("simpy", "Environment")

def network(*links, **options):
    net = Network()
    for link in links:
        net.add_link(link[0], link[1], rate = 8000, delay = 1)
    return PacketNetwork(Environment(), net, **options)

print("devices joined by hand, between a source and a sink")
env = Environment()
a, r, b = Host(env, "a"), Router(env, "r"), Host(env, "b")
for ends in [(a, r), (r, b)]:
    link = Link(env, rate = 8000, delay = 1, buffer_size = 2, limit_bytes = False)
    for device in ends:
        link.add_device(device)
        device.add_link(link)
source = DistPacketGenerator(env, "source", lambda: 0, lambda: 1000, size = 3000, flow_id = 123456)
source.out = a.to("b")
b.out = PacketSink(env)
a.put(Packet(0, 10, 0, dst = "nowhere"))
env.run()
print(b.out.arrivals[123456], r.links, r.routing_table, a.distance_table, a.network.metrics())

print("a scheduler as a link's queue")
live = network("ab")
live.link("a", "b").set_queue("a", SPServer(live.env, 8000, {"low": 1, "high": 2}))
live.routers["b"].out = lambda packet: print(" ", live.env.now, packet.flow_id)
for flow in ["low", "low", "high"]:
    live.routers["a"].put(Packet(0, 1000, 0, dst = "b", flow_id = flow))
print(" ", live.link("a", "b").backlog(), live.in_flight)
live.env.run()

print("a function as the policy")

def clockwise(router, packet):
    return None if packet.size > 1000 else "abca"["abc".index(router.name) + 1]

live = network("ab", "bc", "ca", routing = clockwise)
packets = [live.inject("a", "c", size = 1000, at = 2), live.inject("a", "c", size = 1001)]
live.env.run()
print(" ", packets, packets[0].path, packets[0].delivered_at, live.metrics()["path_stretch"])

print("distance vectors after a failure")
live = network("ab", "bc", "ca", "ch", hosts = ["h"], routing = DistanceVector(interval = 5))
live.fail_link("c", "a", at = 20)
live.set_cost("a", "b", 5, at = 20)
live.env.run()
print(" ", live.routers["a"].distance_table, live.routers["a"].routing_table, live.hosts["h"].routing_table)

print("ns.py's TCP through hosts")
live = network("ab", hosts = ["a", "b"])
sender = TCPPacketGenerator(live.env, Flow(0, "a", "b", size = 2048), TCPReno(), element_id = "sender")
sender.out = live.hosts["a"].to("b")
live.hosts["a"].out = sender
live.hosts["b"].out = TCPSink(live.env)
live.hosts["b"].out.out = live.hosts["b"].to("a")
live.env.run()
print(" ", sender.last_ack, live.in_flight)

print("a flow with its own controller, and ids past 10000")
net = Network()
net.add_link("a", "b")
live = PacketNetwork(Environment(), net, sample_interval = 1)
flow = live.add_flow("a", "b", 5e6, tcp_type = TCPFast(alpha = 30), packet_size = 1000, flow_id = 10000)
other = live.add_flow("b", "a", data = 100, start = 10, flow_id = 0)
print(" ", flow.status, flow.finished_at, flow.rtt)
live.env.run()
link = live.link("a", "b").series()
print(" ", live.flows, flow.bytes_delivered, round(link["rate"][2] / 1e6), round(link["buffer"][2]), list(flow.series()))
