"""What does a real program make of a slow link that loses packets?

    nsstar run proxy_lossy.star LISTEN_PORT HOST PORT [tcp|udp]

Each way has a 10 Mb/s port, 20 ms of delay and 2% loss. TCP streams still arrive
whole; UDP datagrams that are lost stay lost. Ctrl-C ends the run.
"""

# nsstar only: it needs a real client and a real server.

load("ns", "Port", "ProxyPacketGenerator", "ProxySink", "Wire")
load("simpy", "Environment")
load("sys", "argv", "exit")

RATE = 10e6  # bits a second
PACKET_SIZE = 1460  # bytes

if len(argv) not in (4, 5):
    exit("usage: nsstar run proxy_lossy.star LISTEN_PORT HOST PORT [tcp|udp]")
protocol = argv[4] if len(argv) == 5 else "tcp"

env = Environment()

def link_to(element):
    port = Port(env, RATE, qlimit = 200)
    port.out = Wire(env, lambda: 0.02, loss_dist = lambda packet_id: 0.02)
    port.out.out = element
    return port

client = ProxyPacketGenerator(env, "client", int(argv[1]), PACKET_SIZE, protocol)
server = ProxySink(env, "server", (argv[2], int(argv[3])), PACKET_SIZE, protocol)
client.out, server.out = link_to(server), link_to(client)

print("listening on port", client.listen_port)
env.run()
