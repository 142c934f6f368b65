import numpy as np
from scipy import stats

DESCRIPTIONS.append((np.ndarray, lambda a: f"{a.dtype}{a.tolist()}"))
size, chance = either(real(0.3, 5), real(1, 60), one(1, 2)), real(0.02, 0.98)
SHAPES = {
    "norm expon uniform rayleigh": [], "t gamma chi2 pareto lomax weibull_min": [size], "erlang": [between(1, 9)], "lognorm triang": [chance],
    "truncnorm": [real(-4, 2), one(2.5, 6, math.inf)], "beta f": [size, size],
    "poisson": [size], "bernoulli geom": [chance], "binom": [between(0, 200), chance], "nbinom": [size, chance], "randint": [between(-3, 2), between(3, 40)],
}

for names, shapes in SHAPES.items():
    for name in names.split():
        discrete = hasattr(getattr(stats, name), "pmf")
        placing = [between(0, 2)] if discrete else [real(-2, 2), size]
        table(f"""
            ~ d = stats.{name}; d.name, d.ppf(q, *args), d.isf(q, *args), d.interval(q, *args), d.mean(*args), d.median(*args), d.var(*args), d.std(*args)
            ~ d = stats.{name}; d.cdf(xs, *args), d.sf(xs, *args), d.{"pmf" if discrete else "pdf"}(xs, *args), d.rvs(*args, size=3, random_state=seed)
            ~ d = stats.{name}(*args); d.random_state = np.random.default_rng(seed); d.rvs(), d.cdf(xs), d.mean(), d.args, d.kwds, d.dist.name, type(d.random_state).__name__
        """, args=lambda: [make() for make in shapes + placing], q=chance, xs=several(either(between(-1, 9), real(-3, 30)), 1, 3), seed=between(0, 999))

table("""
    stats.sem(xs), stats.sem(xs, ddof=0)
    ~ stats.sem([xs, xs[::-1]], axis=1), stats.describe(xs), stats.$(skew kurtosis)(xs, bias=yes)
""", xs=several(real(0, 9), 4, 30), yes=flag)
