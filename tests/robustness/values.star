"""Makes the arguments for the test of wrong values."""

load("networkx", "path_graph")
load("ns", "Flow", "Packet", "Port", "TCPReno")
load("numpy", "array")
load("probe", "probe")
load("simpy", "Environment", "Store")
load("specimens.star", "connected", "network", "process", "server", "specimens")

def fail_(*args, **kwargs):
    raise_(KeyError("from the script"))

def itself():
    items = []
    items.append(items)
    return items

Unready = class_("Unready", Port, __init__ = lambda self: None)
Hostile = class_("Hostile", __len__ = fail_, __iter__ = fail_, __eq__ = fail_, __bool__ = fail_, __getattr__ = fail_, __float__ = fail_)

# Each entry makes a value for an environment. A parameter whose name or type is the entry's key is likely to accept it.
plausible = {
    "env": lambda env: env,
    "int": lambda env: 2,
    "number": lambda env: 2,
    "float": lambda env: 0.5,
    "bool": lambda env: True,
    "str": lambda env: "a",
    "callable": lambda env: lambda *args, **kwargs: 1,
    "function": lambda env: lambda *args, **kwargs: 1,
    "path": lambda env: "file",
    "probs": lambda env: [1, 2],
    "vticks": lambda env: [1, 2],
    "iterable": lambda env: [1, 2],
    "weights": lambda env: [1, 2],
    "dict": lambda env: {0: 1, 1: 0},
    "packet": lambda env: Packet(0, 100, 1),
    "element": connected,
    "port": connected,
    "flow": lambda env: Flow(0, "a", "b", size = 2000),
    "cc": lambda env: TCPReno(),
    "graph": lambda env: path_graph(3),
    "G": lambda env: path_graph(3),
    "array": lambda env: array([[1.0, 2.0], [3.0, 4.0]]),
    "event": lambda env: env.timeout(1),
    "generator": lambda env: generator(process)(env),
    "resource": Store,
    "store": Store,
    "events": lambda env: [env.timeout(1)],
    "server": lambda env: "WFQ",
    "net": network,
    "source": lambda env: 0,
    "target": lambda env: 2,
    "node": lambda env: 1,
    "b": lambda env: 1,
    "destination": lambda env: 2,
    "previous": lambda env: {0: None, 1: 0, 2: 1},
    "duplex": lambda env: "half",
    "tcp_type": lambda env: "cubic",
    "protocol": lambda env: "tcp",
    "heap": lambda env: [1, 2],
    "data": lambda env: 300,
    "Q": lambda env: array([[-1.0, 1.0], [2.0, -2.0]]),
    "P": lambda env: array([[0.5, 0.5], [1.0, 0.0]]),
    "D_list": lambda env: [array([[-1.0]]), array([[1.0]])],
    "lines": lambda env: 'graph [ node [ id 0 label "a" ] ]',
    "graphml_string": lambda env: '<graphml><graph edgedefault="directed"><node id="a"/></graph></graphml>',
}

wrong = [lambda env, v = v: v for v in [
    None, False, 0, -1, 3, 1 << 40, -(1 << 63), 1 << 200, -0.5, 1e-320, 1e300, float("inf"), float("-inf"), float("nan"),
    "", "µ\n{%", b"\xff", (), (None,), (1, 2), range(0), range(3), slice(None), int, fail_, len,
]] + [
    lambda env: [],
    lambda env: [None, "a", -1.5],
    lambda env: [[1], [2, 3]],
    lambda env: {},
    lambda env: {"a": None, 1: []},
    lambda env: set([1]),
    lambda env: itself(),
    lambda env: array([]),
    lambda env: object(),
    lambda env: Unready(),
    lambda env: Hostile(),
    lambda env: Environment(),
    lambda env: lambda *args, **kwargs: None,
    lambda env: lambda *args, **kwargs: -1,
]

# A proxy is never given an address but these, so that it talks only to the test.
addresses = {
    "listen_host": lambda env: "127.0.0.1",
    "listen_port": lambda env: 0,
    "destination": lambda env: server(env, "tcp").sock.getsockname(),
}

probe(Environment, plausible, wrong + list(plausible.values()), addresses, specimens)
