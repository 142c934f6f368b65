"""How do a two-rate shaper and a two-rate marker differ?

A source sends at 3 Mb/s against a contract of 1 Mb/s committed and 2 Mb/s
peak. The marker colours packets and lets them through at once; the shaper
holds them until the peak bucket has the tokens.
"""

load("ns", "DistPacketGenerator", "Splitter", "TrTCM", "TwoRateTokenBucketShaper")
load("simpy", "Environment")

def tally_init(self):
    self.colors = ""
    self.last = 0

def tally_put(self, packet):
    self.colors += packet.color[0]
    self.last = env.now

Tally = class_("Tally", __init__ = tally_init, put = tally_put)

env = Environment()
source = DistPacketGenerator(env, "source", lambda: 0.004, lambda: 1500, size = 30 * 1500)
marker = TrTCM(env, cir = 1e6, cbs = 4000, pir = 2e6, pbs = 7900)
shaper = TwoRateTokenBucketShaper(env, cir = 1e6, cbs = 4000, pir = 2e6, pbs = 7900)
splitter = Splitter()
source.out = splitter
splitter.out1, splitter.out2 = marker, shaper
marker.out, shaper.out = Tally(), Tally()
env.run()

print("g = green, y = yellow, r = red")
for name, tally in [("marker", marker.out), ("shaper", shaper.out)]:
    print("{} {}, the last at {:.0f} ms".format(name, tally.colors, 1000 * tally.last))
