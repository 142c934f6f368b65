"""How do I write a scheduler of my own?

A RankServer asks a function for each packet's rank, and sends the smallest
rank first. Ranking by arrival is FIFO, by size is shortest job first, and by
deadline is earliest deadline first, which here misses the fewest deadlines.
"""

load("ns", "DistPacketGenerator", "PacketSink")
load("nsstar", "RankServer")
load("random", "expovariate", "randint")
load("simpy", "Environment")

BUDGET = {"voice": 0.03, "video": 0.1, "bulk": 1.0}  # seconds

def report(name, rank):
    env = Environment()
    server = RankServer(env, 1e6, rank)
    sink = PacketSink(env)
    server.out = sink
    for flow in BUDGET:
        source = DistPacketGenerator(env, flow, lambda: expovariate(45), lambda: randint(64, 1500), flow_id = flow)
        source.out = server
    env.run(until = 100)
    delays = [delay for flow in BUDGET for delay in sink.waits[flow]]
    late = [delay for flow in BUDGET for delay in sink.waits[flow] if delay > BUDGET[flow]]
    print("{:14} mean delay {:4.1f} ms, {:.1%} late".format(name, 1000 * sum(delays) / len(delays), len(late) / len(delays)))

report("FIFO", lambda packet: packet.time)
report("shortest first", lambda packet: packet.size)
report("deadline first", lambda packet: packet.time + BUDGET[packet.flow_id])
