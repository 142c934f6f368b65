import numpy as np

DESCRIPTIONS.append((np.ndarray, lambda a: f"{a.dtype}{a.shape}{a.tolist()}"))
MAKERS = dict(
    seed=between(0, 2**32 - 1), x=real(-5, 5), a=either(real(0.05, 1), real(1, 40), one(1, 2)), b=real(0.1, 9), p=either(real(0.001, 1), one(0.5, 1)),
    n=either(between(1, 9), between(1, 5000)), k=between(0, 5), size=one(None, 1, 30, (2, 3)), items=several(between(0, 99), 5, 30), yes=flag,
)

# The last draw of each case shows that both took as much from the stream.
for start, r in [("random.seed(seed)", "random"), ("r = random.Random(seed)", "r")]:
    table("\n".join(f"{start}; {call.strip().replace('@', r + '.')}, {r}.random()" for call in """
        [@$(uniform gauss normalvariate lognormvariate)(x, b) for _ in range(30)]
        [@$(gammavariate betavariate weibullvariate)(a, b) for _ in range(30)]
        [round(@vonmisesvariate(a, b), 9) for _ in range(30)]
        [@$(expovariate paretovariate)(a) for _ in range(30)]
        @triangular(), @triangular(x, x + a + b, x + a), @gauss(), @expovariate(), [@binomialvariate(n, p) for _ in range(30)]
        @randint(-k, n), @randrange(n), @randrange(n, -n, -k - 1), @randrange(10**30), @getrandbits(n % 99), @randbytes(k)
        @choice(items), @choices(items, k=k), @choices(items, items, k=k), @choices("abc", cum_weights=[a, a + b, 99], k=k)
        @sample(items, k), @sample(range(n + 5), k), @sample("ab", k, counts=[n, 5]), @shuffle(items), items
        @seed(one(x, str(x), str(x).encode(), -n, n**9)())
        @gauss(), [(state := @getstate()) and @gauss(), @setstate(state), @gauss()]
    """.strip().splitlines()), **MAKERS)

SHARED = """
    @random(size), @standard_normal(size), @uniform(x, x + a, size), @normal(x, b, size), @lognormal(x, b, size), @normal([x, 0], [[a], [b]])
    @$(exponential weibull rayleigh poisson standard_gamma chisquare standard_t)(a, size)
    @$(gamma beta)(a, b, size)
    @poisson(n, size), @binomial(n, p, size), @geometric(p, size), @zipf(1.1 + a, size), @triangular(x, x + a, x + a + b, size)
    sum(@binomial(n + 2000, p, 3000).tolist()), sum(@poisson(n, 1000).tolist()), math.fsum(@normal(size=1000)), math.fsum(@exponential(size=1000))
    @standard_exponential(size), @negative_binomial(a, p, size), @laplace(x, b, size)
    @multinomial(n, [p / 2, p / 3, 0, 1 - p * 5 / 6], size), @dirichlet([a + 0.1, b, 1], size)
    @choice(n + 30, size, yes), @choice(items, k, yes), @choice(["a", "bc", "d"], min(k, 3), yes, [p / 2, p / 3, 1 - p * 5 / 6])
    @permutation(k), @permutation(items), @permutation(np.eye(3)), @shuffle(items), items
"""
LEGACY = SHARED + """@rand(), @rand(k, 2), @randn(), @randn(k), @random_sample(size), @pareto(a, size), @seed([seed, n])
    @randint(n), @randint(-k, n, size), @randint(2**40, size=size), @randint([0, k], [n, 9])
"""
NEWER = SHARED + "@integers(n), @integers(-k, n, size, endpoint=yes), @integers(2**40, size=size), @integers([0, k], [n, 9]), @pareto(a, size)"
for start, r, calls in [
    ("np.random.seed(seed)", "np.random", LEGACY), ("r = np.random.RandomState(seed)", "r", LEGACY), ("r = np.random.default_rng(seed)", "r", NEWER)
]:
    table("\n".join(f"{start}; {call.strip().replace('@', r + '.')}, {r}.random()" for call in calls.strip().splitlines()), **MAKERS)

table("""
    s = np.random.SeedSequence([seed, n]); [np.random.default_rng(child).random() for child in s.spawn(k) + s.spawn(1)[0].spawn(2)]
    isinstance(np.random.default_rng(seed), np.random.Generator)
""", **MAKERS)
