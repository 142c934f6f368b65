import bisect
import collections
import copy
import functools
import heapq
import itertools
import queue
import statistics

number = either(between(-9, 9), real(-9, 9), real(0, 1), one(0.0, -0.0, 1e-7, 1e300, math.inf, math.nan, True, 10**20))
MAKERS = dict(
    x=number, y=number, z=real(-3, 3), i=between(-9, 9), j=between(-9, 9), n=between(0, 30), k=between(0, 4), p=real(0.001, 0.999), yes=flag,
    xs=either(several(between(1, 9)), several(real(0.1, 99), 0, 30), several(either(between(-5, 5), real(-1e3, 1e3)))),
    us=several(real(-9, 9), 6, 6), vs=either(several(real(0.1, 9), 6, 6), several(between(1, 9), 6, 6)), ns=several(between(0, 9), 0, 9), word=text("abc"),
)

table("""
    math.$(pi e tau inf nan)
    math.$(sqrt cbrt exp exp2 log log2 log10 fabs floor ceil trunc frexp modf ulp degrees radians isnan isinf isfinite)(x)
    math.$(sin cos)(z * n)
    ~ math.$(expm1 log1p sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh erf erfc gamma lgamma)(x)
    math.$(pow log copysign fmod remainder nextafter isclose hypot)(x, y)
    ~ math.atan2(x, y)
    math.fma(x, y, one(z, x, -y)())
    math.ldexp(x, i * n * 9)
    math.isclose(z, z + p, rel_tol=0.3, abs_tol=k / 9)
    math.$(comb perm gcd lcm)(n, i), math.$(gcd lcm)(*ns)
    math.factorial(n), math.isqrt(n**n), math.log(n**400 + 1), math.log2(n**400 + 1), math.log10(n**400 + 1)
    math.fsum(xs), math.prod(xs), math.prod(ns, start=z), math.hypot(*xs), math.dist(us, vs), math.sumprod(us, vs)
    statistics.$(mean fmean median median_low median_high mode multimode variance pvariance stdev pstdev)(xs)
    statistics.$(variance pvariance stdev pstdev)(us, z)
    statistics.fmean(us, vs), statistics.harmonic_mean(ns + [1]), statistics.harmonic_mean(vs), statistics.harmonic_mean(vs, vs[::-1]), statistics.geometric_mean(vs)
    statistics.quantiles(xs, n=k + 1, method=one("exclusive", "inclusive")())
    statistics.$(correlation covariance linear_regression)(us, vs)
    statistics.linear_regression(us, vs, proportional=True), statistics.correlation(us, vs, method="ranked")
    d = statistics.NormalDist(z, k + p); d, d.mean, d.stdev, d.variance, d.pdf(i), d.zscore(i), d.inv_cdf(p), statistics.NormalDist.from_samples(us)
    ~ d = statistics.NormalDist(z, k + p); d.cdf(i)
    issubclass(statistics.StatisticsError, ValueError)
    operator.$(add sub mul truediv floordiv mod eq ne lt le gt ge iadd isub imul itruediv ifloordiv imod)(x, y)
    operator.$(and_ or_ xor lshift rshift pow iand ior ixor ilshift irshift ipow)(i, j)
    operator.$(abs neg pos invert index not_ truth)(x)
    operator.contains(ns, k), operator.is_(ns, ns), operator.is_not(ns, None), operator.getitem(ns, i)
    operator.itemgetter(k, -1)(ns), operator.attrgetter("real", "imag")(x), operator.methodcaller("count", k)(ns)
""", **MAKERS)

table("""
    ns.sort(); bisect.$(bisect bisect_left bisect_right)(ns, i), bisect.$(bisect bisect_left bisect_right)(ns, i, k, len(ns), key=lambda v: v // 2)
    ns.sort(); bisect.$(insort insort_left insort_right)(ns, float(i)); ns
    heapq.heapify(xs); heapq.$(heappush heappushpop heapreplace)(xs, z), xs
    heapq.heapify(xs); heapq.heappop(xs), xs
    heapq.$(nlargest nsmallest)(k, xs), heapq.$(nlargest nsmallest)(k, ns, key=lambda v: v % 3)
    heapq.merge(sorted(ns, reverse=yes), sorted(xs, reverse=yes), reverse=yes)
    itertools.$(batched combinations combinations_with_replacement permutations)(word[:5], k)
    itertools.$(dropwhile takewhile filterfalse)(lambda v: v > k, ns)
    itertools.$(chain compress product zip_longest)(word, ns)
    itertools.accumulate(xs), itertools.accumulate(ns, max, initial=i), itertools.pairwise(ns), itertools.repeat(x, i), itertools.tee(ns, k)
    itertools.islice(itertools.count(z, p), k, n, k + 1), itertools.islice(itertools.cycle(word), n), itertools.starmap(pow, zip(ns, ns))
    [(key, list(group)) for key, group in itertools.groupby(ns, lambda v: v // 4)], itertools.chain.from_iterable([ns, word])
    functools.reduce(operator.sub, xs), functools.reduce(max, ns, i), sorted(ns, key=functools.cmp_to_key(lambda a, b: a % 3 - b % 3))
    f = functools.partial(round, z, ndigits=k); f(), f.args, f.keywords, f.func is round
    f = $(functools.lru_cache functools.cache)(abs); [f(v) for v in ns], f.cache_info(), f.cache_clear(), f.cache_info()
    f = functools.lru_cache(k)(abs); [f(v) for v in ns], f.cache_info()
    functools.wraps(one)(lambda: 0).__name__, functools.update_wrapper(lambda: 0, shown).__doc__
    @functools.total_ordering
    | class Key:
    |     def __init__(self, v): self.v = v
    |     def __lt__(self, other): return self.v < other.v
    |     def __eq__(self, other): return self.v == other.v
    |     @functools.cached_property
    |     def once(self): return ns.pop()
    | key = Key(i); key <= Key(j), key > Key(j), key >= Key(j), key.once, key.once
    rows = [ns, {word: ns}]; a = copy.copy(rows); b = copy.deepcopy(rows); ns.append(i); a, b, b[0] is b[1][word]
    d = collections.deque(ns, one(None, k + 3)()); d.$(append appendleft count index remove rotate)(i), d, d.maxlen
    d = collections.deque(ns, one(None, k + 3)()); d.$(pop popleft clear copy reverse)(), d
    d = collections.deque(ns, one(None, k + 3)()); d.$(extend extendleft)(word), d, d.insert(i, j), d
    c = collections.Counter(word); c.$(update subtract)("ab" * k), c, c.most_common(one(None, k)()), c.elements(), c.total(), c["z"], +c, -c
    c = collections.Counter(word); c $(+ - & | <= > ==) collections.Counter("abb")
    d = collections.$(Counter OrderedDict)(dict(zip(word, ns))); d.copy(), d.get("a"), list(d.items()), list(d.keys()), list(d.values()), d.setdefault("b", i), d.pop("a"), d.popitem(), d.clear()
    d = collections.OrderedDict.fromkeys(word, i); d.update(z=1); d.move_to_end("a", yes); d, d.popitem(yes)
    d = collections.defaultdict(list); [d[letter].append(i) for letter in word]; dict(d), d.default_factory
    Row = collections.namedtuple("Row", "a b", defaults=[i]); row = Row(x); row, row._asdict(), row._replace(a=j), Row._fields, Row._make(us[:2])
    q = queue.$(Queue LifoQueue PriorityQueue)(n); [q.put_nowait(v) for v in ns]; q.qsize(), q.full(), q.empty(), q.maxsize, q.get_nowait(), q.put(i), q.get(), list(q.queue)
    issubclass(queue.Empty, Exception), issubclass(queue.Full, queue.Empty)
""", **MAKERS)
