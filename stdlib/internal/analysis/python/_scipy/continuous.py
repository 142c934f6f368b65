"""Continuous distributions in their standard forms."""

import math

import numpy as np

from _scipy.family import INF, NAN, Continuous, exp, in_turn, log_beta, poisson_mass, power, xlog
from _scipy.special import betainc, betaincinv, gammainc, gammaincc, gammainccinv, gammaincinv, ndtri


class Symmetric(Continuous):
    def _support(self, *shapes): return -INF, INF
    def _sf(self, x, *shapes): return self._cdf(-x, *shapes)
    def _isf(self, q, *shapes): return -self._ppf(q, *shapes)


class norm_gen(Symmetric):
    def _density(self, x): return math.exp(-x * x / 2) / math.sqrt(2 * math.pi)
    def _cdf(self, x): return math.erfc(-x * math.sqrt(0.5)) / 2
    def _ppf(self, q): return ndtri(q)
    def _moments(self): return 0, 1
    def _draw(self, stream, size): return stream.standard_normal(size)


class truncnorm_gen(Continuous):
    _shapes = ("a", "b")
    def _valid(self, a, b): return a < b
    def _support(self, a, b): return a, b
    def _density(self, x, a, b): return norm._density(x) / self._mass(a, b)
    def _cdf(self, x, a, b): return self._between(a, x) / self._mass(a, b)
    def _sf(self, x, a, b): return self._between(x, b) / self._mass(a, b)
    def _isf(self, q, a, b): return -self._ppf(q, -b, -a)
    def _between(self, a, b): return norm._sf(a) - norm._sf(b) if a > 0 else norm._cdf(b) - norm._cdf(a)

    def _mass(self, a, b):
        if a > 35 or b < -35:
            raise NotImplementedError("scipy.stats.truncnorm beyond 35 deviations is not supported by nsstar")
        return self._between(a, b)

    def _ppf(self, q, a, b):
        if a < 0:
            return ndtri(min(norm._cdf(a) + q * self._mass(a, b), 1))
        return -ndtri(norm._sf(b) + (1 - q) * self._mass(a, b))

    def _moments(self, a, b):
        low, high = self._density(a, a, b), self._density(b, a, b)
        mean = low - high
        return mean, 1 + (low and (a - mean) * low) - (high and (b - mean) * high)


class t_gen(Symmetric):
    _shapes = ("df",)
    # From here on, the expansion about the normal distribution is exact to a float, and the beta function is not.
    _MANY = 1e5

    def _density(self, x, df):
        if df == INF:
            return norm._density(x)
        if df > self._MANY:
            return math.exp(-0.25 / df - (df + 1) / 2 * math.log1p(x * x / df)) / math.sqrt(2 * math.pi)
        return math.exp(-log_beta(df / 2, 0.5) - (df + 1) / 2 * math.log1p(x * x / df)) / math.sqrt(df)

    def _cdf(self, x, df):
        if df > self._MANY:
            # Hill's normalising transformation (Communications of the ACM, algorithm 395).
            a = df - 0.5
            y = x * x if df == INF else a * math.log1p(x * x / df)
            return norm._cdf(math.copysign(math.sqrt(y) * (1 + (y + 3) / (48 * a * a)), x))
        if x * x < 1:
            return 0.5 + math.copysign(betainc(0.5, df / 2, x * x / (df + x * x)), x) / 2
        tail = betainc(df / 2, 0.5, df / (df + x * x)) / 2
        return tail if x < 0 else 1 - tail

    def _ppf(self, q, df):
        if df > self._MANY:
            z = ndtri(q)
            return z + (z**3 + z) / (4 * df) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * df * df)
        tail = 2 * min(q, 1 - q)
        y = betaincinv(0.5, df / 2, 1 - tail) if tail > 1e-3 else 1
        if y < 0.5:
            return math.copysign(math.sqrt(df * y / (1 - y)), q - 0.5)
        y = betaincinv(df / 2, 0.5, tail)
        return math.copysign(math.sqrt(df * (1 - y) / y) if y else INF, q - 0.5)

    def _moments(self, df):
        return 0 if df > 1 else INF, 1 if df == INF else df / (df - 2) if df > 2 else INF if df > 1 else NAN

    def _draw(self, stream, size, df):
        def one(df):
            z = stream.standard_normal()
            return math.sqrt(df / 2) * z / np.sqrt(stream.gamma(df / 2))

        return in_turn(one, size, df)


class expon_gen(Continuous):
    def _density(self, x): return math.exp(-x)
    def _cdf(self, x): return -math.expm1(-x)
    def _sf(self, x): return math.exp(-x)
    def _ppf(self, q): return -math.log1p(-q)
    def _isf(self, q): return -math.log(q)
    def _moments(self): return 1, 1
    def _draw(self, stream, size): return stream.exponential(1, size)


class uniform_gen(Continuous):
    def _support(self): return 0, 1
    def _density(self, x): return 1
    def _cdf(self, x): return x
    def _sf(self, x): return 1 - x
    def _ppf(self, q): return q
    def _isf(self, q): return 1 - q
    def _moments(self): return 0.5, 1 / 12
    def _draw(self, stream, size): return stream.uniform(0, 1, size)


class gamma_gen(Continuous):
    _shapes = ("a",)
    def _density(self, x, a): return poisson_mass(a - 1, x)
    def _cdf(self, x, a): return gammainc(a, x)
    def _sf(self, x, a): return gammaincc(a, x)
    def _ppf(self, q, a): return gammaincinv(a, q)
    def _isf(self, q, a): return gammainccinv(a, q)
    def _moments(self, a): return a, a
    def _draw(self, stream, size, a): return stream.gamma(a, 1, size)


class erlang_gen(gamma_gen):
    pass


class chi2_gen(Continuous):
    _shapes = ("df",)
    def _density(self, x, df): return gamma._density(x / 2, df / 2) / 2
    def _cdf(self, x, df): return gammainc(df / 2, x / 2)
    def _sf(self, x, df): return gammaincc(df / 2, x / 2)
    def _ppf(self, q, df): return 2 * gammaincinv(df / 2, q)
    def _isf(self, q, df): return 2 * gammainccinv(df / 2, q)
    def _moments(self, df): return df, 2 * df
    def _draw(self, stream, size, df): return stream.gamma(df / 2, 2, size)


class lognorm_gen(Continuous):
    _shapes = ("s",)
    def _density(self, x, s): return norm._density(math.log(x) / s) / (s * x) if x else 0
    def _cdf(self, x, s): return norm._cdf(math.log(x) / s)
    def _sf(self, x, s): return norm._sf(math.log(x) / s)
    def _ppf(self, q, s): return exp(s * ndtri(q))
    def _isf(self, q, s): return exp(-s * ndtri(q))
    def _moments(self, s): return exp(s * s / 2), exp(s * s) * (exp(s * s) - 1)
    def _draw(self, stream, size, s): return np.exp(s * stream.standard_normal(size))


class pareto_gen(Continuous):
    _shapes = ("b",)
    def _support(self, b): return 1, INF
    def _density(self, x, b): return b * power(x, -b - 1)
    def _cdf(self, x, b): return 1 - power(x, -b)
    def _sf(self, x, b): return power(x, -b)
    def _ppf(self, q, b): return power(1 - q, -1 / b)
    def _isf(self, q, b): return power(q, -1 / b)
    def _moments(self, b): return b / (b - 1) if b > 1 else INF, b / (b - 2) / (b - 1) ** 2 if b > 2 else INF


class lomax_gen(Continuous):
    _shapes = ("c",)
    def _density(self, x, c): return c / power(1 + x, c + 1)
    def _cdf(self, x, c): return -math.expm1(-c * math.log1p(x))
    def _sf(self, x, c): return math.exp(-c * math.log1p(x))
    def _ppf(self, q, c): return np.expm1(-math.log1p(-q) / c)
    def _isf(self, q, c): return power(q, -1 / c) - 1
    def _moments(self, c): return pareto._moments(c)[0] - 1, pareto._moments(c)[1]


class weibull_min_gen(Continuous):
    _shapes = ("c",)
    def _density(self, x, c): return c * power(x, c - 1) * math.exp(-power(x, c))
    def _cdf(self, x, c): return -math.expm1(-power(x, c))
    def _sf(self, x, c): return math.exp(-power(x, c))
    def _ppf(self, q, c): return power(-math.log1p(-q), 1 / c)
    def _isf(self, q, c): return power(-math.log(q), 1 / c)
    def _moments(self, c): return math.gamma(1 + 1 / c), math.gamma(1 + 2 / c) - math.gamma(1 + 1 / c) ** 2


class rayleigh_gen(Continuous):
    def _density(self, x): return x * math.exp(-x * x / 2)
    def _cdf(self, x): return -math.expm1(-x * x / 2)
    def _sf(self, x): return math.exp(-x * x / 2)
    def _ppf(self, q): return math.sqrt(-2 * math.log1p(-q))
    def _isf(self, q): return math.sqrt(-2 * math.log(q))
    def _moments(self): return math.sqrt(math.pi / 2), (4 - math.pi) / 2
    def _draw(self, stream, size): return np.sqrt(stream.gamma(1, 2, size))


class triang_gen(Continuous):
    _shapes = ("c",)
    def _valid(self, c): return 0 <= c <= 1
    def _support(self, c): return 0, 1
    def _density(self, x, c): return 2 * x / c if x < c or c == 1 else 2 * (1 - x) / (1 - c)
    def _cdf(self, x, c): return x * x / c if x < c else (x * x - 2 * x + c) / (c - 1)
    def _sf(self, x, c): return 1 - self._cdf(x, c)
    def _ppf(self, q, c): return math.sqrt(c * q) if q < c else 1 - math.sqrt((1 - c) * (1 - q))
    def _isf(self, q, c): return self._ppf(1 - q, c)
    def _moments(self, c): return (c + 1) / 3, (1 - c + c * c) / 18
    def _draw(self, stream, size, c): return stream.triangular(0, c, 1, size)


class beta_gen(Continuous):
    _shapes = ("a", "b")
    def _support(self, a, b): return 0, 1
    def _density(self, x, a, b): return exp(xlog(a - 1, x) + xlog(b - 1, -x, math.log1p) - log_beta(a, b))
    def _cdf(self, x, a, b): return betainc(a, b, x)
    def _sf(self, x, a, b): return betainc(b, a, 1 - x)
    def _ppf(self, q, a, b): return betaincinv(a, b, q)
    def _isf(self, q, a, b): return betaincinv(a, b, 1 - q) if q > 1e-4 else 1 - betaincinv(b, a, q)
    def _moments(self, a, b): return a / (a + b), a * b / ((a + b) ** 2 * (a + b + 1))
    def _draw(self, stream, size, a, b): return stream.beta(a, b, size)


class f_gen(Continuous):
    _shapes = ("dfn", "dfd")

    def _density(self, x, n, m):
        return exp(n / 2 * math.log(n / m) + xlog(n / 2 - 1, x) - (n + m) / 2 * math.log1p(n * x / m) - log_beta(n / 2, m / 2))

    def _cdf(self, x, n, m): return betainc(n / 2, m / 2, n * x / (m + n * x)) if n * x < 99 * m else 1 - self._sf(x, n, m)
    def _sf(self, x, n, m): return betainc(m / 2, n / 2, m / (m + n * x))
    def _ppf(self, q, n, m): return self._quantile(q, 1 - q, n, m)
    def _isf(self, q, n, m): return self._quantile(1 - q, q, n, m)

    def _quantile(self, below, above, n, m):
        y = betaincinv(n / 2, m / 2, below)
        if y < 0.5:
            return m * y / (n * (1 - y))
        y = betaincinv(m / 2, n / 2, above)
        return m * (1 - y) / (n * y) if y else INF

    def _moments(self, n, m):
        return m / (m - 2) if m > 2 else INF, 2 * m * m * (n + m - 2) / (n * (m - 2) ** 2 * (m - 4)) if m > 4 else INF

    def _draw(self, stream, size, n, m):
        return in_turn(lambda n, m: np.float64(stream.gamma(n / 2, 2) * m) / (stream.gamma(m / 2, 2) * n), size, n, m)


norm, t, expon, uniform, gamma = norm_gen(), t_gen(), expon_gen(), uniform_gen(), gamma_gen()
truncnorm = truncnorm_gen()
erlang, chi2, lognorm, pareto, lomax = erlang_gen(), chi2_gen(), lognorm_gen(), pareto_gen(), lomax_gen()
weibull_min, rayleigh, triang, beta, f = weibull_min_gen(), rayleigh_gen(), triang_gen(), beta_gen(), f_gen()
