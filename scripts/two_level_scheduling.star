"""How do two levels of scheduling share one buffer for each flow?

Each tenant has a DRR server for its own flows, and a WFQ server divides the
link between the tenants, three to one. Neither level has a buffer: a packet
stays in its flow's port, and counts against that port's limit, until it has
left the link. So the drops happen at the ports.
"""

load("ns", "DRRServer", "DistPacketGenerator", "PacketSink", "Port", "WFQServer")
load("simpy", "Environment")

TENANTS = {"gold": 3, "bronze": 1}
FLOWS = ["web", "backup"]

def tenant_of(packet):
    return packet.flow_id.split("/")[0]

env = Environment()
sink = PacketSink(env)
link = WFQServer(env, 8e6, TENANTS, flow_classes = tenant_of, zero_buffer = True)
link.out = sink

ports = {}
for tenant in TENANTS:
    weights = {tenant + "/" + flow: 1 for flow in FLOWS}
    server = DRRServer(env, 1e8, weights, zero_buffer = True, zero_downstream_buffer = True)
    server.out = link
    for flow in weights:
        source = DistPacketGenerator(env, flow, lambda: 0.002, lambda: 1000, flow_id = flow)
        ports[flow] = Port(env, rate = 0, qlimit = 5, zero_downstream_buffer = True)
        source.out = ports[flow]
        ports[flow].out = server
env.run(until = 2)

for flow, port in ports.items():
    print("{:13} {:.1f} Mb/s, {} dropped".format(flow, 8 * sink.bytes_received[flow] / 2e6, port.packets_dropped))
