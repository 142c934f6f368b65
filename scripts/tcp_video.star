"""How does a video player follow a link whose rate changes?

The player asks for two seconds of video at a time over one connection, at the
best quality that its last download could have carried with a fifth to spare.
The link falls from 8 to 1.5 Mb/s at 20 s, and is back at 40 s.
"""

load("nsstar.routing", "Network", "PacketNetwork")
load("nsstar.transport", "TCP")
load("simpy", "Environment")

QUALITIES = [0.5e6, 1e6, 2.5e6, 5e6]  # bits a second
CHUNK, AHEAD = 2, 10  # seconds of video in a request, and the most that it keeps

net = Network()
net.add_link("player", "server", rate = 8e6, delay = 0.02)
env = Environment()
live = PacketNetwork(env, net)
live.set_rate("player", "server", 1.5e6, at = 20)
live.set_rate("player", "server", 8e6, at = 40)

def player():
    connection = live.connect("player", "server", transport = TCP("cubic"))
    quality, dry_at, stalled = QUALITIES[0], None, 0
    for _ in range(30):
        asked_at = env.now
        yield connection.send(400)
        yield connection.reply(quality * CHUNK / 8)

        if dry_at != None:
            stalled += max(0, env.now - dry_at)
        dry_at = max(env.now, dry_at or 0) + CHUNK
        measured = quality * CHUNK / (env.now - asked_at)
        best = max([q for q in QUALITIES if q <= 0.8 * measured] or QUALITIES[:1])
        if best != quality:
            print("at {:4.1f} s it measures {:.1f} Mb/s, and turns to {:.1f}".format(env.now, measured / 1e6, best / 1e6))
        quality = best
        yield env.timeout(max(0, dry_at - env.now - AHEAD))
    print("{:.1f} MB in all; stalled for {:.1f} s".format(connection.reverse.bytes_delivered / 1e6, stalled))

env.process(player())
env.run()
