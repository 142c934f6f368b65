"""Discrete distributions."""

import math

import numpy as np

from _scipy.family import INF, Discrete, log_beta, poisson_mass, xlog
from _scipy.special import betainc, gammainc, gammaincc


class poisson_gen(Discrete):
    _shapes = ("mu",)
    def _valid(self, mu): return mu >= 0
    def _density(self, k, mu): return poisson_mass(k, mu)
    def _cdf(self, k, mu): return gammaincc(k + 1, mu)
    def _sf(self, k, mu): return gammainc(k + 1, mu)
    def _moments(self, mu): return mu, mu
    def _draw(self, stream, size, mu): return stream.poisson(mu, size)


class binom_gen(Discrete):
    _shapes = ("n", "p")
    def _valid(self, n, p): return n >= 0 and n % 1 == 0 and 0 <= p <= 1
    def _support(self, n, p): return 0, n
    def _cdf(self, k, n, p): return self._outward(k, -1, n, p) if k + 1 < n * p else 1 - self._outward(k + 1, 1, n, p)
    def _sf(self, k, n, p): return 1 - self._outward(k, -1, n, p) if k + 1 < n * p else self._outward(k + 1, 1, n, p)
    def _moments(self, n, p): return n * p, n * p * (1 - p)
    def _draw(self, stream, size, n, p): return stream.binomial(n, p, size)

    def _density(self, k, n, p):
        return poisson_mass(k, n * p) * poisson_mass(n - k, n * (1 - p)) / poisson_mass(n, n)

    def _outward(self, k, step, n, p):
        """The sum of a tail from k on. The beta function loses digits where n counts the bits of a transfer."""
        total, term = 0, self._density(k, n, p)
        while term > total * 1e-17:
            total += term
            if not 0 <= k + step <= n:
                break
            term *= (n - k) * p / ((k + 1) * (1 - p)) if step > 0 else k * (1 - p) / ((n - k + 1) * p)
            k += step
        return total


class bernoulli_gen(Discrete):
    _shapes = ("p",)
    def _valid(self, p): return 0 <= p <= 1
    def _support(self, p): return 0, 1
    def _density(self, k, p): return p if k else 1 - p
    def _cdf(self, k, p): return 1 - p
    def _sf(self, k, p): return p
    def _moments(self, p): return p, p * (1 - p)
    def _draw(self, stream, size, p): return stream.binomial(1, p, size)


class geom_gen(Discrete):
    _shapes = ("p",)
    def _valid(self, p): return 0 < p <= 1
    def _support(self, p): return 1, INF
    def _density(self, k, p): return (1 - p) ** (k - 1) * p
    def _cdf(self, k, p): return -math.expm1(xlog(k, -p, math.log1p))
    def _sf(self, k, p): return math.exp(xlog(k, -p, math.log1p))
    def _moments(self, p): return 1 / p, (1 - p) / p / p
    def _draw(self, stream, size, p): return stream.geometric(p, size)

    def _least(self, enough, shapes):
        if shapes[0] == 1:
            raise NotImplementedError("the quantiles of scipy.stats.geom with p = 1 are not supported: they are 1, and scipy gives 0")
        return super()._least(enough, shapes)


class nbinom_gen(Discrete):
    _shapes = ("n", "p")
    def _valid(self, n, p): return n > 0 and 0 < p <= 1
    def _density(self, k, n, p): return math.exp(xlog(n, p) + xlog(k, -p, math.log1p) - log_beta(k + 1, n) - math.log(n + k))
    def _cdf(self, k, n, p): return betainc(n, k + 1, p)
    def _sf(self, k, n, p): return betainc(k + 1, n, 1 - p)
    def _moments(self, n, p): return n * (1 - p) / p, n * (1 - p) / p / p
    def _draw(self, stream, size, n, p): return stream.negative_binomial(n, p, size)


class randint_gen(Discrete):
    _shapes = ("low", "high")
    def _valid(self, low, high): return low < high and low % 1 == high % 1 == 0
    def _support(self, low, high): return low, high - 1
    def _density(self, k, low, high): return 1 / (high - low)
    def _cdf(self, k, low, high): return (k - low + 1) / (high - low)
    def _sf(self, k, low, high): return 1 - self._cdf(k, low, high)
    def _moments(self, low, high): return (low + high - 1) / 2, ((high - low) ** 2 - 1) / 12

    def _draw(self, stream, size, low, high):
        return (stream.integers if isinstance(stream, np.random.Generator) else stream.randint)(low, high, size)


poisson, binom, bernoulli, geom, nbinom, randint = poisson_gen(), binom_gen(), bernoulli_gen(), geom_gen(), nbinom_gen(), randint_gen()
