"""What does a real program make of a 200 ms round trip?

    nsstar run proxy.star LISTEN_PORT HOST PORT [tcp|udp]

What a client sends to LISTEN_PORT on this machine reaches the server at HOST and
PORT 0.1 s later, and replies take as long. Ctrl-C ends the run.
"""

# nsstar only: it needs a real client and a real server.

load("ns", "ProxyPacketGenerator", "ProxySink", "Wire")
load("simpy", "Environment")
load("sys", "argv", "exit")

if len(argv) not in (4, 5):
    exit("usage: nsstar run proxy.star LISTEN_PORT HOST PORT [tcp|udp]")
protocol = argv[4] if len(argv) == 5 else "tcp"

env = Environment()
client = ProxyPacketGenerator(env, "client", listen_port = int(argv[1]), protocol = protocol)
server = ProxySink(env, "server", (argv[2], int(argv[3])), protocol = protocol)
there, back = Wire(env, lambda: 0.1), Wire(env, lambda: 0.1)
client.out, there.out, server.out, back.out = there, server, back, client

print("listening on port", client.listen_port)
env.run()
