"""Every path function on random graphs full of ties: the order of results is networkx's."""

nx = import_("networkx")
random = import_("random")

def digest(value):
    """A short stand-in for a long result."""
    total = 0
    for character in repr(value):
        total = (total * 31 + ord(character)) % 1000003
    return total

def by_parity(u, v, data):
    return 1 + (u + v) % 2

def avoid_node_5(u, v, data):
    return None if 5 in (u, v) else by_parity(u, v, data)

def build(kind):
    g = kind()
    nodes = list(range(10))
    random.shuffle(nodes)
    nx.add_path(g, nodes + nodes[:1])
    for _ in range(random.randrange(3, 14)):
        g.add_edge(random.randrange(10), random.randrange(10), weight = random.choice([0, 1, 1, 2, 2.0, 3]))
    return g

for trial in range(40):
    g = build([nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph][trial % 4])
    pairs = [(s, t) for s in range(0, 10, 3) for t in range(10)]
    results = [
        [nx.shortest_path(g, s, t) for s, t in pairs],
        [nx.shortest_path(g, s, t, weight = "weight") for s, t in pairs],
        [nx.shortest_path(g, s, t, "weight", "bellman-ford") for s, t in pairs],
        [(nx.shortest_path_length(g, s, t), nx.shortest_path_length(g, s, t, "weight")) for s, t in pairs],
        [(nx.dijkstra_path(g, s, t), nx.bidirectional_dijkstra(g, s, t)) for s, t in pairs],
        [list(nx.all_shortest_paths(g, s, t, weight)) for s, t in pairs for weight in (None, by_parity)],
        [list(nx.all_simple_paths(g, s, t, 4)) for s, t in pairs],
        [nx.shortest_path(g, target = 0), nx.shortest_path_length(g, target = 0, weight = "weight")],
        [dict(nx.all_pairs_shortest_path(g, 2)), dict(nx.all_pairs_dijkstra(g)), dict(nx.shortest_path_length(g))],
        [nx.single_source_dijkstra(g, 0, cutoff = 3, weight = avoid_node_5), nx.single_source_bellman_ford(g, 0)],
        nx.dijkstra_predecessor_and_distance(g, 0),
        [nx.diameter(g), nx.radius(g, weight = "weight"), nx.eccentricity(g), nx.average_shortest_path_length(g)],
    ]
    if not g.is_multigraph():
        results.append([[path for _, path in zip(range(6), nx.shortest_simple_paths(g, 0, t, weight))] for t in range(10) for weight in (None, "weight")])
    if not g.is_directed():
        results.append(list(nx.minimum_spanning_tree(g).edges))
    print(results[1][9], [digest(result) for result in results])

g = nx.Graph([(1, 2), (9, 3), (3, 17)])
print(nx.is_connected(g), list(nx.connected_components(g)), nx.has_path(g, 1, 3), nx.has_path(g, 17, 9))
g = nx.DiGraph([(1, 2), (2, 3, {"weight": -4}), (1, 3)])
print(nx.is_weakly_connected(g), nx.is_strongly_connected(g), nx.bellman_ford_path(g, 1, 3), nx.bellman_ford_path_length(g, 1, 3))
