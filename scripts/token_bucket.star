"""What does a token bucket do to a burst?

Eight packets of 1000 bytes arrive at once at a bucket of 3000 bytes that fills
at 1 Mb/s. The first three pass, and the rest leave 8 ms apart. A peak rate
spreads out the first three as well.
"""

load("ns", "DistPacketGenerator", "PacketSink", "TokenBucketShaper")
load("simpy", "Environment")

plt = import_("matplotlib.pyplot")

def departures(peak):
    env = Environment()
    source = DistPacketGenerator(env, "burst", lambda: 0, lambda: 1000, size = 8000)
    shaper = TokenBucketShaper(env, rate = 1e6, bucket_size = 3000, peak = peak)
    sink = PacketSink(env)
    source.out = shaper
    shaper.out = sink
    env.run()
    times = [0] + [1000 * time for time in sink.arrivals[0]]
    plt.step(times, range(len(times)), where = "post", label = "peak {:g} Mb/s".format(peak / 1e6) if peak else "no peak rate")
    return " ".join(["{:3.0f}".format(1000 * time) for time in sink.arrivals[0]])

print("departures in ms")
print("no peak rate ", departures(None))
print("peak 4 Mb/s  ", departures(4e6))

plt.title("A burst leaves a token bucket")
plt.xlabel("time (ms)")
plt.ylabel("packets sent")
plt.legend()
plt.show()
