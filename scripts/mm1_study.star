"""How does the delay of an M/M/1 queue grow with its load?

Packets of exponential size arrive as a Poisson stream at one port. Theory gives
a mean delay of 1 / (mu - lambda). One run tries one load; a sweep draws the curve:

    nsstar sweep mm1_study.star -p load=0.1:0.9:0.1 --seeds 10 --out mm1
"""

load("ns", "DistPacketGenerator", "PacketSink", "Port")
load("nsstar", "param", "record")
load("random", "expovariate")
load("simpy", "Environment")

utilisation = param("load", 0.5)
packets = param("packets", 20000)

RATE = 1e6  # bits per second
MEAN_SIZE = 1000  # bytes
service_rate = RATE / (8 * MEAN_SIZE)
arrival_rate = utilisation * service_rate

env = Environment()
source = DistPacketGenerator(
    env,
    "source",
    lambda: expovariate(arrival_rate),
    lambda: expovariate(1 / MEAN_SIZE),
    finish = packets / arrival_rate,
)
port = Port(env, RATE)
sink = PacketSink(env)
source.out = port
port.out = sink
env.run()

# The queue starts empty, so the first packets see less delay than later ones.
delays = sink.waits[0][packets // 10:]
delay = sum(delays) / len(delays)
theory = 1 / (service_rate - arrival_rate)

record("delay", delay)
record("delay.theory", theory)
print("load {}: mean delay {:.2f} ms, theory {:.2f} ms".format(utilisation, 1000 * delay, 1000 * theory))
