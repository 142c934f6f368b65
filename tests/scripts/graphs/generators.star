"""Generated graphs have networkx's nodes and neighbours, in its order, for the same seed."""

nx = import_("networkx")

for g in [
    nx.empty_graph(2),
    nx.path_graph("xyz"),
    nx.path_graph(3, create_using = nx.DiGraph),
    nx.cycle_graph(1),
    nx.cycle_graph(4),
    nx.star_graph(3),
    nx.complete_graph(3, nx.DiGraph()),
    nx.wheel_graph(5),
    nx.ladder_graph(3),
    nx.balanced_tree(2, 2),
    nx.balanced_tree(1, 2),
    nx.full_rary_tree(3, 6),
    nx.grid_2d_graph(2, 3),
    nx.grid_2d_graph(3, 3, periodic = True),
    nx.erdos_renyi_graph(8, 0.3),
    nx.gnp_random_graph(6, 0.3, seed = 7, directed = True),
    nx.gnm_random_graph(8, 11, seed = 2),
    nx.watts_strogatz_graph(10, 4, 0.4, seed = 3),
    nx.watts_strogatz_graph(5, 4, 0.9),
    nx.barabasi_albert_graph(40, 3, seed = 4),
]:
    print(g, {n: list(g[n]) for n in g})
