"""Pareto and Markovian traffic draw the numbers that ns.py draws."""

import numpy as np
from ns.utils.generators.MAP_MSP_generator import (
    BMAP_generator,
    check_BMAP_representation,
    solve_CTMC,
    solve_DTMC,
    sum_matrix_list,
)
from ns.utils.generators.pareto_onoff_generator import pareto_onoff_generator, paretovariate_generator

print(paretovariate_generator(), paretovariate_generator(5, alpha=0.5))
print([gap for gap, _ in zip(pareto_onoff_generator(on_rate=5e4), range(12))])

D0, D1, D2 = np.array([[-9.0, 1], [2, -6]]), np.array([[5.0, 1], [0, 1]]), np.array([[0.0, 2], [3, 0]])
single, batches = BMAP_generator([D0, D1 + D2]), BMAP_generator([D0, D1, D2], initial=1)
for _ in range(5):
    print(next(single), *next(batches))

print(sum_matrix_list([D0, D1, D2]).tolist())
print(solve_CTMC(D0 + D1 + D2).tolist(), solve_DTMC([[0.9, 0.1], [0.5, 0.5]]).shape)
for candidate in ([D0, D1, D2], [D0, D1], [D0], [D0, [[1]]], [[[-1, 1], [1, -1]], [[0, 0], [0, 0]]]):
    print(check_BMAP_representation(candidate), check_BMAP_representation(candidate, prec=10))
