import networkx as nx


def graphs(*kinds, joined=False):
    def make():
        G = R.choice(kinds)()
        nodes = R.sample(range(8), 8)[: R.randint(5, 8)]
        G.add_nodes_from(nodes[:3], tier=1)
        pairs = [R.sample(nodes, 2) for _ in range(R.randint(3, 14))] + [nodes[:1] * 2] * (R.random() < 0.2)
        for u, v in pairs + list(zip(nodes, nodes[1:] + nodes[:1])) * joined:
            G.add_edge(u, v, **R.choice([{}, {"weight": R.randint(1, 3)}, {"weight": R.randint(1, 9) / 4, "delay": R.random()}]))
        return G

    return make


def described(G):
    edges = G.edges(keys=True, data=True) if G.is_multigraph() else G.edges(data=True)
    return f"{type(G).__name__} {G.graph} {list(G.nodes(data=True))} {list(edges)} {[list(G[n]) for n in G]}"


def ordered(sets):
    return [sorted(s) for s in sets]


def places(positions):
    return {node: [round(float(x) + 10, 3) for x in point] for node, point in positions.items()}


DESCRIPTIONS.append((nx.Graph, described))
KINDS = nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph
MAKERS = dict(
    G=graphs(*KINDS), C=graphs(*KINDS, joined=True), S=graphs(nx.Graph, nx.DiGraph), u=between(0, 7), v=between(0, 7), some=several(between(0, 9), 0, 5),
    weight=one(None, "weight", "delay"), cost=one("weight", "delay", lambda *edge: 1 + edge[0] % 2), most=one(None, 0, 1, 2, 2.5), yes=flag,
    n=between(0, 7), m=between(0, 4), p=either(real(0, 1), one(0, 1)), seed=between(0, 999), kind=one(None, *KINDS),
)
DESCRIPTIONS.append((type(flag), lambda _: "a function"))
DESCRIPTIONS.append((type, lambda kind: kind.__name__))

for kind in KINDS:
    table("""
        G.add_node(u + 3, tier=v); G.add_nodes_from(some, tier=2); G.add_nodes_from([(v, {"x": 1})]); G.add_edge(u, v, weight=n), G
        G.add_edges_from(zip(some, some[1:]), delay=1), G.add_edges_from([(u, v, {"x": 1})]), G.add_weighted_edges_from([(v, 9, p)], "x"), G
        G.remove_node(u); G
        G.remove_edge(u, v); G
        G.remove_nodes_from(some[:2]); G.remove_edges_from([(u, v), *list(G.edges)[:m]]); G
        H = G.copy(); G.clear(); H, G
        G.has_node(u), G.has_edge(u, v), u in G, len(G), G.order(), G.size(weight), G.number_of_nodes(), G.number_of_edges(), G.number_of_edges(list(G)[0], v)
        G.get_edge_data(u, v), G.get_edge_data(u, v, default=n), G.is_directed(), G.is_multigraph(), str(G)
        G.name = "net"; G.name, G.graph, str(G)
        G.neighbors(u), G.degree(u), G.degree[u], G.degree(u, weight), str(G[u]), G.adj[u], G.nodes[u]
        G.nodes, G.edges, G.degree, G.adj, G.nodes(data=yes), G.edges(data=True), G.edges(some), G.degree(some, weight), G.nodes(data="tier", default=n)
        str(G.nodes), str(G.edges), str(G.degree), str(G.edges(some, "weight", default=n)), [(node, str(near)) for node, near in G.adjacency()]
        G.nodes.data("tier"), G.nodes.get(u), list(G.nodes.items()), list(G.nodes.keys()), list(G.nodes.values()), G.nodes.isdisjoint(some)
        G.edges.data("delay", n), list(G.edges.items()), list(G.edges.keys()), list(G.edges.values()), len(G.edges), (u, v) in G.edges
        G.edges.get((u, v, 0) if G.is_multigraph() else (u, v)), G.edges.isdisjoint([(u, v)])
        G.adj.get(u), list(G.adj.items()), list(G.adj.keys()), list(G.adj.values())
        G.to_directed(), G.to_undirected(), G.subgraph(some), nx.Graph(G), nx.DiGraph(G), nx.MultiGraph(G), nx.MultiDiGraph(G)
    """ + """G.successors(u), G.predecessors(u), G.succ[u], G.pred[u], G.in_degree(u), G.out_degree(u, weight)
        G.in_edges, G.out_edges, G.in_edges(some, data=yes), G.out_edges(some), G.in_degree, G.out_degree(some), G.reverse()
    """ * kind().is_directed(), **{**MAKERS, "G": graphs(kind)})

table("""
    nx.$(nodes edges degree is_directed number_of_nodes number_of_edges)(G)
    nx.neighbors(G, u), nx.edges(G, some), nx.degree(G, some, weight)
    nx.get_node_attributes(G, "tier"), nx.get_edge_attributes(G, "delay"), nx.get_edge_attributes(G, "delay", n), nx.get_node_attributes(G, "tier", n)
    nx.set_node_attributes(G, n, "x"); nx.set_node_attributes(G, {u: 1}, "y"); nx.set_node_attributes(G, {v: {"z": 2}}); G
    nx.set_edge_attributes(G, n, "x"); nx.set_edge_attributes(G, dict.fromkeys(list(G.edges)[:m], p), "y"); G
    nx.add_path(G, some, delay=p); G
    nx.relabel_nodes(G, {u: "a", v: u}), nx.relabel_nodes(G, str), nx.relabel_nodes(G, {u: 20}, copy=False)
    nx.relabel_nodes(G, {u: v}, copy=yes or G.is_multigraph())
    nx.convert_node_labels_to_integers(G, n, one("default", "sorted", "increasing degree", "decreasing degree")(), one(None, "was")())
    nx.$(shortest_path shortest_path_length)(G, u, v, weight, one("dijkstra", "bellman-ford")())
    nx.$(shortest_path shortest_path_length)(G, u, weight=weight), nx.$(shortest_path shortest_path_length)(G, target=u, weight=weight)
    dict(nx.$(shortest_path shortest_path_length)(G, weight=weight))
    nx.$(has_path bidirectional_shortest_path)(G, u, v)
    nx.$(dijkstra_path dijkstra_path_length bidirectional_dijkstra bellman_ford_path bellman_ford_path_length all_shortest_paths)(G, u, v, cost)
    nx.all_shortest_paths(G, u, v)
    nx.all_simple_paths(G, u, v, m)
    nx.shortest_simple_paths(S, u, v, weight)
    nx.single_source_$(shortest_path shortest_path_length dijkstra_path dijkstra_path_length)(G, u, most)
    nx.single_source_$(dijkstra bellman_ford)(G, u, one(None, v)(), weight=cost)
    nx.single_source_bellman_ford_$(path path_length)(G, u, cost)
    nx.dijkstra_predecessor_and_distance(G, u, most, cost)
    nx.all_pairs_$(shortest_path shortest_path_length)(G, most)
    nx.all_pairs_$(dijkstra dijkstra_path dijkstra_path_length)(G, most, cost)
    nx.all_pairs_bellman_ford_$(path path_length)(G, cost)
    nx.set_edge_attributes(C, 2, "x"); nx.path_weight(C, nx.shortest_path(C, *list(C)[:2]), "x")
    nx.$(diameter radius eccentricity average_shortest_path_length)(one(G, C, C)(), weight=weight)
    nx.$(is_connected is_strongly_connected is_weakly_connected number_connected_components)(G)
    ordered(nx.connected_components(G))
    nx.minimum_spanning_tree(G, one("weight", "delay")())
    nx.$(empty path cycle complete star)_graph(n, kind)
    nx.$(wheel ladder)_graph(n)
    nx.$(empty path cycle complete star wheel)_graph(list(dict.fromkeys(some)))
    nx.$(balanced_tree full_rary_tree grid_2d_graph)(m, min(n, 4))
    nx.grid_2d_graph(m, n, periodic=yes)
    nx.$(gnp_random_graph erdos_renyi_graph)(n, p, seed, yes)
    nx.gnm_random_graph(n, m * 3, seed, yes)
    nx.barabasi_albert_graph(n * 2, m, seed)
    nx.watts_strogatz_graph(n * 2, m, p, seed)
    nx.write_graphml(G, "g.graphml"); nx.read_graphml("g.graphml"), nx.parse_graphml(open("g.graphml").read(), int)
    gml = f'graph [ directed {yes:d} node [ id {u} label "a" x {p:f} ] node [ id 9 label "b" ] edge [ source 9 target {u} y {n} ] ]'
    | with open("g.gml", "w") as file: file.write(gml)
    | nx.parse_gml(gml), nx.read_gml("g.gml", one("label", "id")())
    places(nx.circular_layout(G, m + 1)), places(nx.shell_layout(G)), places(nx.random_layout(G, seed=seed)), places(nx.spring_layout(S, iterations=5, seed=seed))
    nx.set_node_attributes(G, {node: node % 3 for node in G}, "x"); places(nx.multipartite_layout(G, "x"))
    error = nx.$(NetworkXError NetworkXNoPath NetworkXNotImplemented NetworkXPointlessConcept NetworkXUnbounded NetworkXUnfeasible NodeNotFound); [issubclass(error, base) for base in (nx.NetworkXException, nx.NetworkXError, nx.NetworkXUnfeasible)]
    nx.exception.NetworkXException is nx.NetworkXException
""", **MAKERS)
