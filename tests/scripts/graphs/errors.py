"""What goes wrong raises networkx's exceptions; subclasses and parsed text behave as there."""

import networkx as nx

g = nx.Graph([(1, 2), (3, 4)])
negative = nx.DiGraph([(1, 2, {"weight": -2}), (2, 1)])
for attempt in (
    lambda: nx.shortest_path(g, 1, 3),
    lambda: nx.shortest_path(g, 1, 9),
    lambda: nx.dijkstra_path(g, 9, 1),
    lambda: list(nx.all_shortest_paths(g, 1, 3)),
    lambda: next(nx.shortest_simple_paths(g, 1, 3)),
    lambda: nx.shortest_path(g, 1, 2, "weight", "guess"),
    lambda: nx.bellman_ford_path(negative, 1, 2),
    lambda: nx.single_source_dijkstra(negative, 1),
    lambda: nx.diameter(g),
    lambda: nx.is_connected(negative),
    lambda: nx.is_connected(nx.Graph()),
    lambda: g.remove_edge(1, 3),
    lambda: g.remove_node(9),
    lambda: g.neighbors(9),
    lambda: g.add_node(None),
    lambda: g.add_node([]),
    lambda: g.add_edges_from([(1,)]),
    lambda: g[9],
    lambda: g.nodes[9],
    lambda: g.edges[1, 3],
    lambda: nx.parse_gml("graph [ node [ id 1 label 1 ] edge [ source 1 target 2 ] ]"),
    lambda: nx.read_graphml("no such file.graphml"),
):
    try:
        print(attempt())
    except Exception as error:
        print(type(error).__name__)


class Topology(nx.Graph):
    def __init__(self, hosts):
        super().__init__(name="star")
        self.hosts = hosts
        self.add_edges_from(("hub", host) for host in hosts)


print(Topology(["a", "b"]), Topology(["a"]).hosts)

g = nx.parse_gml(
    """graph [ directed 1 name "A &amp; B"
      node [ id 7 label "x" position [ at 1.5 at 2 ] ] node [ id 3 label "y" ]
      edge [ source 3 target 7 rate 10 ] ]"""
)
print(g, g.nodes(data=True), g.edges(data=True))

g = nx.parse_graphml(
    """<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
      <key id="r" for="edge" attr.name="rate" attr.type="double"><default>1e6</default></key>
      <key id="u" for="node" attr.name="up" attr.type="boolean"/>
      <graph edgedefault="undirected">
        <node id="1"><data key="u">TRUE</data></node><node id="2"/><node id="3"/>
        <edge id="e" source="3" target="2"><data key="r">5</data></edge><edge source="1" target="2"/>
      </graph></graphml>""",
    node_type=int,
)
print(g.graph, g.nodes(data=True), g.adj)
