"""A RankServer with Virtual Clock's tags is VirtualClockServer, which the reference vouches for."""

load("ns", "DistPacketGenerator", "PacketSink", "Port", "ServerMonitor", "VirtualClockServer")
load("nsstar", "RankServer")
load("random", "choice", "seed")
load("simpy", "Environment")

VTICKS = [1 / 4000, 1 / 8000, 1 / 16000]

def trace(make_server):
    seed(7)
    env = Environment()
    port, sink = Port(env, 0, qlimit = 6, zero_downstream_buffer = True), PacketSink(env)
    port.out = make_server(env)
    port.out.out = sink
    monitor = ServerMonitor(env, port.out, lambda: 0.5, pkt_in_service_included = True)
    for flow in range(3):
        source = DistPacketGenerator(env, flow, lambda: choice([0, 1, 2]), lambda: choice([500, 1000]), flow_id = flow)
        source.out = port
    env.run(until = 100)
    return dict(sink.arrivals), dict(monitor.sizes), port.packets_dropped

def by_rank(env):
    clocks = [0, 0, 0]

    def rank(packet):
        clocks[packet.flow_id] = max(env.now, clocks[packet.flow_id]) + VTICKS[packet.flow_id] * packet.size * 8.0
        return clocks[packet.flow_id]

    return RankServer(env, 16000, rank, zero_buffer = True)

want = trace(lambda env: VirtualClockServer(env, 16000, VTICKS, zero_buffer = True))
print("the same, with drops:", trace(by_rank) == want and want[2] > 0)

# Start-time fair queueing: a flow that starts late gets its share at once, and no more.
env = Environment()
finish = {}

def start_time(packet):
    start = max(server.current_rank, finish.get(packet.flow_id, 0))
    finish[packet.flow_id] = start + packet.size / [1, 3][packet.flow_id]
    return start

server = RankServer(env, 8000, start_time)
server.out = PacketSink(env)
for flow in range(2):
    source = DistPacketGenerator(env, flow, lambda: 0.5, lambda: 1000, initial_delay = 100 * flow, flow_id = flow)
    source.out = server
env.run(until = 500.5)
print("packets, in hundreds:", [round(server.out.packets_received[flow] / 100, 1) for flow in range(2)])
