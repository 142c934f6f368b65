"""What does a link failure cost a TCP flow?

The flow takes the upper branch until R1-R2 fails at 3 s. Routers take half a
second to agree on the lower branch, which is slower. The link is back at 8 s.

           ┌── R2 ──┐        10 Mb/s
    H1 ── R1        R4 ── H2
           └── R3 ──┘         4 Mb/s
"""

load("nsstar.routing", "Network", "PacketNetwork", "ShortestPath")
load("simpy", "Environment")

plt = import_("matplotlib.pyplot")

net = Network()
for left, right in [("H1", "R1"), ("R4", "H2")]:
    net.add_link(left, right, rate = 12.5e6, delay = 0.001)
for left, right in [("R1", "R2"), ("R2", "R4")]:
    net.add_link(left, right, rate = 10e6, delay = 0.005)
for left, right in [("R1", "R3"), ("R3", "R4")]:
    net.add_link(left, right, rate = 4e6, delay = 0.005, cost = 2)

env = Environment()
live = PacketNetwork(env, net, hosts = ["H1", "H2"], routing = ShortestPath(convergence_delay = 0.5))
flow = live.add_flow("H1", "H2", data = 10e6, tcp_type = "reno")
live.fail_link("R1", "R2", at = 3)
live.restore_link("R1", "R2", at = 8)
env.run()

for time, path in flow.paths:
    print("from {:5.2f} s: {}".format(time, " > ".join(path)))
print("{} at {:.2f} s; packets lost {}, timeouts {}".format(flow.status, flow.finished_at, flow.packets_lost, flow.timeouts))

series = flow.series()
plt.plot(series["time"], [rate / 1e6 for rate in series["rate"]])
plt.title("A Reno flow whose link is down from 3 s to 8 s")
plt.xlabel("Time (s)")
plt.ylabel("Rate at H2 (Mb/s)")
plt.grid(True)
plt.savefig("routing_tcp_failure.png")
