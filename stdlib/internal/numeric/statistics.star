"""The statistics that are built on sorted, math.fsum and the exact mean and variance."""

_math = import_("math")

def _require(condition, message):
    if not condition:
        raise_(StatisticsError(message))

def fmean(data, weights = None):
    data = data if hasattr(data, "__len__") else list(data)
    _require(len(data) > 0, "fmean requires at least one data point")
    if weights == None:
        return _math.fsum(data) / len(data)
    weights = list(weights)
    _require(len(weights) == len(data), "data and weights must be the same length")
    _require(_math.fsum(weights) != 0, "sum of weights must be non-zero")
    return _math.sumprod(data, weights) / _math.fsum(weights)

def geometric_mean(data):
    data = list(data)
    _require(data and min(data) >= 0, "geometric mean requires a non-empty dataset with no negative numbers")
    return _math.exp(fmean(map(_math.log, data))) if all(data) else 0.0

def harmonic_mean(data, weights = None):
    data = list(data)
    _require(data and min(data) >= 0, "harmonic mean requires a non-empty dataset with no negative numbers")
    if len(data) == 1 and weights == None:
        return data[0]
    weights = [1] * len(data) if weights == None else list(weights)
    _require(len(weights) == len(data) and min(weights) >= 0 and any(weights), "there must be a weight for each value, none negative and not all 0")
    if 0 in [x for x, weight in zip(data, weights) if weight]:
        return 0
    return _ratio_of_sums(weights, [weight / x for x, weight in zip(data, weights) if weight])

def _middle(data):
    data = sorted(data)
    _require(data, "no median for empty data")
    return data[(len(data) - 1) // 2:len(data) // 2 + 1]

def median(data):
    middle = _middle(data)
    return middle[0] if len(middle) == 1 else (middle[0] + middle[1]) / 2

def median_low(data):
    return _middle(data)[0]

def median_high(data):
    return _middle(data)[-1]

def multimode(data):
    counts = import_("collections").Counter(iter(data))
    most = max(counts.values(), default = 0)
    return [value for value, count in counts.items() if count == most]

def mode(data):
    modes = multimode(data)
    _require(modes, "no mode for empty data")
    return modes[0]

def quantiles(data, *, n = 4, method = "exclusive"):
    if method not in ("exclusive", "inclusive"):
        raise_(ValueError("Unknown method: %r" % method))
    data = sorted(data)
    _require(n >= 1, "n must be at least 1")
    _require(data, "must have at least one data point")
    if len(data) == 1:
        return data * (n - 1)

    def cut(i):
        # The cut's rank, counted from 0 in units of 1/n.
        rank = i * (len(data) - 1) if method == "inclusive" else i * (len(data) + 1) - n
        below = min(max(rank // n, 0), len(data) - 2)
        share = rank - below * n
        return (data[below] * (n - share) + data[below + 1] * share) / n

    return [cut(i) for i in range(1, n)]

def _centred(x, y):
    _require(len(x) == len(y), "both inputs must have the same number of data points")
    _require(len(x) >= 2, "at least two data points are required")
    return [[value - centre for value in data] for data, centre in ((x, fmean(x)), (y, fmean(y)))]

def covariance(x, y):
    return _math.sumprod(*_centred(x, y)) / (len(x) - 1)

def _ranks(data):
    """Equal values share the mean of their ranks."""
    bisect, ordered = import_("bisect"), sorted(data)
    return [(bisect.bisect_left(ordered, x) + bisect.bisect_right(ordered, x) + 1) / 2 for x in data]

def correlation(x, y, *, method = "linear"):
    if method not in ("linear", "ranked"):
        raise_(ValueError("Unknown method: %r" % method))
    x, y = _centred(x, y) if method == "linear" else _centred(_ranks(x), _ranks(y))
    _require(any(x) and any(y), "at least one of the inputs is constant")
    xx, yy = _math.sumprod(x, x), _math.sumprod(y, y)
    root = _math.sqrt(xx * yy)
    return _math.sumprod(x, y) / (root + _math.sumprod((xx, root), (yy, -root)) / (2 * root))  # with a step of Newton's method

def linear_regression(x, y, *, proportional = False):
    dx, dy = _centred(x, y)
    if proportional:
        dx, dy = x, y
    _require(any(dx), "x is constant")
    slope = _math.sumprod(dx, dy) / _math.sumprod(dx, dx)
    line = import_("collections").namedtuple("LinearRegression", "slope intercept")
    return line(slope, 0.0 if proportional else fmean(y) - slope * fmean(x))

def _normal_init(self, mu = 0.0, sigma = 1.0):
    _require(sigma >= 0, "sigma must be non-negative")
    self.mean, self.stdev, self.variance = float(mu), float(sigma), float(sigma * sigma)

def _normal_inv_cdf(self, p):
    _require(p > 0 and p < 1, "p must be in the range 0.0 < p < 1.0")
    return self.mean + _normal_quantile(p) * self.stdev

NormalDist = class_(
    "NormalDist",
    __init__ = _normal_init,
    __repr__ = lambda self: "NormalDist(mu=%r, sigma=%r)" % (self.mean, self.stdev),
    from_samples = classmethod(lambda cls, data: cls(mean(data), stdev(data))),
    zscore = lambda self, x: (x - self.mean) / self.stdev,
    pdf = lambda self, x: _math.exp((x - self.mean) * (x - self.mean) / (-2 * self.variance)) / _math.sqrt(_math.tau * self.variance),
    cdf = lambda self, x: _math.erfc((self.mean - x) / (self.stdev * _math.sqrt(2))) / 2,
    inv_cdf = _normal_inv_cdf,
)
