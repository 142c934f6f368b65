import io

import numpy as np

DESCRIPTIONS.append((np.ndarray, lambda a: f"{a.dtype}{a.shape}{a.tolist()}" if a.ndim else repr(a[()])))
SHAPES = [(1,), (3,), (3,), (9,), (20,), (2, 3), (3, 3), (1, 3), (3, 1), (2, 2, 3), (0,)]
whole, decimal = between(-4, 9), either(real(-9, 9), real(0, 1), one(0.0, 2.5, -1.5, 3.0, 0.285))
special = either(decimal, decimal, decimal, one(math.nan, math.inf, -math.inf, 1e-9, 1e20))


def arrays(elements, shapes=SHAPES):
    def make():
        shape, element = R.choice(shapes), R.choice(elements)
        return np.array([element() for _ in range(math.prod(shape))]).reshape(shape)

    return make


def distinct():
    return np.array(R.sample(range(50), 12)).reshape(R.choice([(12,), (3, 4)])) / R.choice([1, 7])


def index():
    return R.choice([0, -1, 2, 9, slice(1, None), slice(None, None, -2), slice(-2, 9), None, [0, 0], [[1], [0]], [True, False, True], ...])


MAKERS = dict(
    a=arrays([whole, decimal, special, flag]), b=arrays([whole, decimal, flag], [(), (3,), (1,), (2, 1)]),
    f=arrays([whole, decimal, special]), g=arrays([whole, decimal], [(), (3,), (1,), (2, 1)]), d=distinct,
    h=arrays([whole, decimal], SHAPES[:-1]), i=arrays([between(0, 6)], SHAPES[:-1]), j=arrays([between(0, 2)], [(), (3,), (2,)]),
    v=arrays([whole, decimal], [(1,), (2,), (7,), (40,), (300,)]), u=arrays([whole, real(-9, 9)], [(7,)]), w=arrays([real(0.1, 2), between(1, 4)], [(7,)]),
    M=arrays([real(-9, 9), between(-90, 90)], [(3, 3)]), x=either(whole, decimal), y=either(whole, decimal), q=either(real(0, 1), one(0, 0.5, 1, [0.25, 0.9])),
    n=between(0, 6), k=between(-2, 2), axis=one(None, 0, 1, -1), yes=flag, no=flag,
    kind=one(None, int, float, bool), shape=one(0, 3, (2, 3), [1, 2], (2, 0)), at=index, to=index,
)

table("""
    np.$(array asarray)(a.tolist(), dtype=one(None, float, bool)()), np.$(array asarray)(h, kind), np.copy(a), np.fromiter(iter(v), float)
    np.$(zeros ones)(shape, kind), np.$(zeros ones)_like(a, kind), np.empty(shape, kind).shape, np.empty_like(a).dtype
    np.full(shape, x, kind), np.full_like(a, x), np.full((2, 3), g)
    np.arange(x), np.arange(x, y), np.arange(x, y, one(1, 2, -3, 0.1, -0.7)()), np.arange(n, dtype=float)
    np.linspace(x, y, n, yes), np.linspace(x, y, n, yes, retstep=True), np.linspace(x, y, n, dtype=int)
    ~ np.logspace(x, y, n, yes), np.logspace(x, y, n, base=2)
    np.eye(n, None, k, kind), np.eye(2, n), np.identity(n, kind)
    np.diag(h, k)
    np.fill_diagonal(M, one(x, u[:3])()); M
    np.meshgrid(u[:n], w[:2], indexing=one("xy", "ij")())
    np.$(pi e inf nan newaxis)
    np.$(bool bool_ int64 int_ float64 double str_)(x), np.dtype(np.$(bool bool_ int64 int_ float64 double str_)).name
    [isinstance(z, np.$(generic number integer floating ndarray)) for z in (x, h.flatten()[0], h, (h > 0).any())]
    t = a.dtype; t.name, str(t), t == float, t == np.int64, t != "bool", {t: 1}[a.dtype]
    a.shape, a.ndim, a.size, a.T, a.tolist(), a.flatten(), a.copy(), np.shape(a), np.ndim(a), np.size(a), len(a), list(a)
    a.item()
    h.astype(kind or float), h.astype(str)
    a.fill(x); a
    f.sort(one(0, -1)()); f + 0
    repr(a), str(a), repr(f * 1e5), str(f / 1e3), repr(np.tile(h, 90))
    np.set_printoptions(precision=n, suppress=yes, linewidth=40); s = repr(f / 100); np.set_printoptions(precision=8, suppress=False, linewidth=75); s
    a[at]
    h[at, to]
    h[at] = x; h
    h[at, to] = x; h
    h[at] = -h[at]; h
    a[a > x], x in a
    h[h > x] += 1; h
    np.$(ravel transpose squeeze atleast_1d atleast_2d nonzero flatnonzero argwhere where)(a)
    a.$(ravel transpose squeeze nonzero)()
    a.reshape(-1, 3), np.reshape(a, (3, -1))
    np.$(concatenate stack)([a, a[::-1]], k)
    np.concatenate([a, b], None)
    np.$(vstack hstack column_stack)([a, one(a, b)()])
    np.append(a, one(a, b)(), axis)
    np.insert(h, k, g.ravel())
    np.delete(a, one(k, [0, -1], slice(1, 3))(), axis)
    np.take(h, j, axis), h.take(j)
    np.repeat(h, j, axis), h.repeat(n)
    np.tile(a, shape)
    np.flip(a, axis)
    np.roll(a, k, axis)
    np.$(split array_split)(h, one(n + 1, [1, 2], [2, -1])(), one(0, -1)())
""", **MAKERS)

table("""
    np.$(abs absolute negative square sign fabs floor ceil trunc rint isnan isinf isfinite logical_not nan_to_num sqrt radians degrees)(f)
    np.$(abs isnan isfinite logical_not)(a), -f, +f, abs(a), ~i, ~(a > 0)
    ~ np.$(cbrt exp expm1 log log2 log10 log1p sin cos tan arcsin arccos arctan tanh)(f)
    np.$(add subtract multiply divide true_divide remainder floor_divide mod)(f, b)
    np.$(minimum maximum)(f, b) + 0
    np.$(equal not_equal less less_equal greater greater_equal logical_and logical_or logical_xor isclose allclose array_equal isin)(a, b)
    np.$(bitwise_and bitwise_or bitwise_xor left_shift right_shift power)(i, j)
    ~ np.$(power pow hypot arctan2)(f, g)
    f**2, f**0.5, (f + 0.0) ** -1, i**j, h.flatten()[0] ** 2, abs(h.flatten()[0]) ** 0.3
    f $(+ - * / // % < == >=) b, b $(+ - * / // % < == >=) f, x $(+ - * / // % < == >=) f
    h $(+ - * / // %)= one(x, h[::-1])(); h
    np.$(round around)(f, k), f.round(n)
    np.clip(f, x, y) + 0, np.clip(f, None, g) + 0, f.clip(min=x) + 0
    np.where(a > x, a, b), np.nan_to_num(f, nan=x), np.isclose(h, x, rtol=0.3, atol=n)
    np.vectorize(lambda p, r: p + r if p > 0 else 1)(h, g)
    np.$(sum prod mean var std all any count_nonzero argmin argmax nansum nanmean nanstd average)(a, axis, keepdims=yes)
    np.$(min max amin amax ptp median nanmedian nanmin nanmax)(f, axis, keepdims=yes) + 0
    h.$(sum prod mean var std all any argmin argmax min max cumsum cumprod)(axis) + 0
    np.$(sum mean var std cumsum)(v.tolist()), np.$(sum mean std)(np.outer(v, w), axis)
    np.$(nansum nanmean nanstd)(np.where(v > 5, np.nan, v))
    ~ np.$(sum mean std)(np.outer(v, w).T, axis), np.$(sum mean std)(np.outer(v, w)[::2, 1:], axis)
    np.$(var std nanstd)(f, axis, ddof=n)
    np.$(cumsum cumprod)(a, axis)
    np.average(u, weights=w), np.average(M, axis, M * M)
    np.diff(a, n + 1, k)
    np.diff(u, prepend=x, append=w)
    np.trapezoid(u, w), np.trapezoid(h, dx=x)
    np.quantile(h, q, axis, method=one("linear", "midpoint", "lower", "higher", "nearest")()) + 0
    np.percentile(v, np.array(q) * 100) + 0, np.percentile(v, [50, 99]) + 0
    np.sort(f, axis) + 0, np.argsort(d, axis), d.argsort(), np.argsort(a, kind="stable")
    np.searchsorted(np.sort(v), f, one("left", "right")()), u.searchsorted(99)
    np.digitize(f, np.sort(u), yes)
    np.unique(h + 0, yes, no, True)
    np.bincount(i.ravel(), minlength=n), np.bincount(np.arange(7) % 3, w)
    np.histogram(v, one(n + 1, [-3, 0, 0.5, 7], "auto", "fd", "sturges", "sqrt", "rice", "scott")(), density=yes)
    ~ np.histogram(u, n + 1, (-2, 5), yes, w)
    np.interp(f, np.cumsum(w), u), np.interp(x, np.cumsum(w), u, left=y, right=n)
    ~ np.convolve(v, w, one("full", "same", "valid")())
    ~ np.cov(u, w), np.cov(M, ddof=0), np.cov(u), np.corrcoef(u, w), np.corrcoef(M)
    ~ np.dot(M, g), M.dot(M), np.matmul(u, w), M @ M[0], np.outer(h, g), np.trace(M), M.trace()
    ~ np.polyfit(np.cumsum(w), u, abs(k)), np.polyval(u, h)
    ~ np.linalg.solve(M, u[:3]), np.linalg.inv(M), np.linalg.det(M), np.linalg.matrix_power(M, k), np.linalg.norm(h, axis=axis)
    np.linalg.inv(np.zeros((n + 1, n + 1))) if yes else issubclass(np.linalg.LinAlgError, ValueError)
    s = io.StringIO(); np.savetxt(s, M, one("%.18e", "%d", "%.2f")(), ",", header="a,b" * yes); s.getvalue()
    np.savetxt("m.txt", M); np.loadtxt("m.txt", skiprows=abs(k), usecols=one(None, 1, (0, 2))(), unpack=yes)
    np.testing.$(assert_allclose assert_array_equal assert_array_less assert_almost_equal assert_array_almost_equal assert_equal)(h, h + one(0, 1e-9, 1e-5, 1)())
    z = h.flatten()[0]; z.shape, z.ndim, z.size, z.dtype, z.T, z.item(), z.tolist(), z.astype(kind or float), z.round(n), z.clip(x, y) + 0, z.reshape(1), z.repeat(2)
    z = h.flatten()[0]; z.$(sum prod mean var std all any argmin argmax min max cumsum cumprod copy flatten ravel squeeze transpose)()
""", **MAKERS)
