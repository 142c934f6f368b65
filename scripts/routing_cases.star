"""How do Reno and FAST share links?

The three test cases of Caltech's CS 143 simulator project, with distance-vector
routing. Reno fills buffers until it loses a packet. FAST keeps 15 packets of
each flow waiting, and loses none. Each case draws six series for both.

    0   H1 ── H2

               ┌── R2 ──┐
    1   H1 ── R1        R4 ── H2
               └── R3 ──┘

              S2    T2    S3    T3
              │     │     │     │
    2   S1 ── R1 ── R2 ── R3 ── R4 ── T1
"""

load("nsstar.routing", "DistanceVector", "Network", "PacketNetwork")
load("simpy", "Environment")

plt = import_("matplotlib.pyplot")

CASES = [
    dict(
        core = ["H1-H2"],
        access = [],
        buffer = 64e3,
        flows = [("H1", "H2", 20e6, 1)],
        watched = ["H1-H2"],
    ),
    dict(
        core = ["R1-R2", "R1-R3", "R2-R4", "R3-R4"],
        access = ["H1-R1", "R4-H2"],
        buffer = 64e3,
        flows = [("H1", "H2", 20e6, 0.5)],
        watched = ["R1-R2", "R1-R3"],
    ),
    dict(
        core = ["R1-R2", "R2-R3", "R3-R4"],
        access = ["S1-R1", "S2-R1", "T2-R2", "S3-R3", "T1-R4", "T3-R4"],
        buffer = 128e3,
        flows = [("S1", "T1", 35e6, 0.5), ("S2", "T2", 15e6, 10), ("S3", "T3", 30e6, 20)],
        watched = ["R1-R2", "R2-R3", "R3-R4"],
    ),
]
LINK_PANELS = [("rate", 1e-6, "Link rate (Mb/s)"), ("buffer", 1, "Waiting (packets)"), ("loss", 1, "Loss (packets)")]
FLOW_PANELS = [("rate", 1e-6, "Flow rate (Mb/s)"), ("window", 1, "Window (packets)"), ("rtt", 1e3, "Round trip (ms)")]

def simulate(case, tcp_type):
    net = Network()
    for links, rate in [(case["core"], 10e6), (case["access"], 12.5e6)]:
        for link in links:
            left, right = link.split("-")
            net.add_link(left, right, rate = rate, delay = 0.01, buffer_size = case["buffer"])
    env = Environment()
    hosts = [node for node in net.nodes if not node.startswith("R")]
    live = PacketNetwork(env, net, hosts = hosts, routing = DistanceVector(interval = 5))
    for source, destination, data, start in case["flows"]:
        live.add_flow(source, destination, data = data, start = start, tcp_type = tcp_type)
    env.run()
    return live

def draw(axes, panels, lines):
    for ax, (key, scale, title) in zip(axes, panels):
        for label, series in lines.items():
            ax.plot(series["time"], [value * scale for value in series[key]], label = label, linewidth = 1)
        ax.set_ylabel(title)
        ax.set_ylim(bottom = 0)
        ax.grid(True)
    axes[0].legend()

print("case  TCP   flow  finished  lost  paths taken")
for number, case in enumerate(CASES):
    figure, axes = plt.subplots(6, 2, figsize = (11, 12), sharex = True)
    for column, tcp_type in enumerate(["Reno", "FAST"]):
        live = simulate(case, tcp_type)
        for flow in live.flows:
            print("{:4}  {:4}  {:4}  {:6.1f} s  {:4}  {}".format(
                number,
                tcp_type,
                flow.flow_id,
                flow.finished_at,
                flow.packets_lost,
                " ".join(["".join(path[1:-1]) or "direct" for _, path in flow.paths]),
            ))
        panels = [row[column] for row in axes]
        draw(panels[:3], LINK_PANELS, {name: live.link(*name.split("-")).series() for name in case["watched"]})
        draw(panels[3:], FLOW_PANELS, {"flow {}".format(flow.flow_id): flow.series() for flow in live.flows})
        panels[0].set_title("Case {}, {}".format(number, tcp_type))
        panels[-1].set_xlabel("Time (s)")
    figure.tight_layout()
    figure.savefig("routing_case{}.png".format(number))
