"""The four graph classes: order, attributes, views and copies."""

nx = import_("networkx")
copy = import_("copy")

def show(g):
    print(g, g.graph, len(g), g.number_of_edges(), g.size(weight = "weight"))
    print(" ", g.nodes, g.nodes(data = True), g.nodes.data("role", "none"))
    print(" ", g.edges, g.edges(), g.edges(data = True), g.edges.data("weight", 0))
    print(" ", g.degree, dict(g.degree(weight = "weight")), g.adj)
    print(" ", [(n, list(g.neighbors(n))) for n in g], dict(g.adjacency()))

for kind in (nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph):
    g = kind(name = "lab", year = 2031)
    g.add_node("b", role = "core")
    g.add_nodes_from([3, ("a", {"role": "edge"}), (0, 1)], rack = 1)
    print(g.add_edge("a", "b", weight = 2.5), g.add_edge("b", "a", colour = "red"))
    print(g.add_edges_from([(3, "b"), ((0, 1), 3, {"weight": 4}), (3, 3)], weight = 7))
    g.add_weighted_edges_from([("z", "a", 1), ("b", "z", 9)])
    g.nodes[3]["rack"] = 2
    show(g)
    print(g[3], g["b"]["a"], "a" in g, [] in g, 3.0 in g.nodes, ("a", "b") in g.edges, ("b", 3) in g.edges)
    print(g.has_edge(3, "b"), g.has_edge(3, "nowhere"), g.get_edge_data("z", "a"), g.get_edge_data(3, "z", default = 0))
    print(g.edges(["z", "b"]), g.edges("a", data = "weight"), g.degree(3), g.degree["b"], g.degree(["z", 3]))
    print(g.number_of_edges("a", "b"), len(g.edges), len(g["b"]), g.is_directed(), g.is_multigraph())
    print(repr(g.nodes), repr(g.edges), list(g.nodes.items())[:2], g.nodes.get("nowhere"))
    print(nx.get_node_attributes(g, "role"), nx.get_edge_attributes(g, "weight"))
    if g.is_directed():
        print(g.in_edges, g.in_edges("b", data = True), g.in_degree, g.out_degree("b"), list(g.predecessors("a")), g.pred)
        show(g.reverse())
    for twin in (g.copy(), copy.deepcopy(g), g.to_directed(), nx.relabel_nodes(g, {3: "three"}), nx.convert_node_labels_to_integers(g, 1)):
        nx.set_node_attributes(twin, "copied", "role")
        print(twin, twin.nodes.data("role"), twin.adj)
    g.remove_edge("a", "b")
    g.remove_node(3)
    g.remove_edges_from([("z", "a"), ("no", "edge")])
    g.add_edge(3, "a")
    show(g)

g = nx.Graph({"a": ["b", "c"], "c": ["a", "d"]})
g.edges["c", "a"]["rate"] = 10
g["d"]["c"]["rate"] = 5
nx.set_edge_attributes(g, {("b", "a"): 1}, "rate")
nx.set_node_attributes(g, {"d": {"x": 1, "y": 2}})
nx.add_path(g, "def", rate = 2)
show(g)
show(g.subgraph(["a", "c", "d", "e"]).copy())
show(nx.DiGraph([(1, 2), (2, 1, {"w": 1}), (0, 2)]).to_undirected())
print(sorted(g.nodes - set(["a"])), g.nodes == g.copy().nodes, g.edges == set(g.edges), g["b"] == {"a": {"rate": 1}}, next(g.neighbors("c")), nx.path_weight(g, ["b", "a", "c"], "rate"))
