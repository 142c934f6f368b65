"""What a confidence interval needs. A distribution takes its shape, if it has one, and then loc and scale."""

_np = import_("numpy")
_normal = import_("statistics").NormalDist()

def sem(a, axis = 0, ddof = 1):
    return _np.std(a, axis = axis, ddof = ddof) / _np.sqrt(_np.shape(a)[axis])

def _distribution(name, bind, cdf, ppf):
    """bind gives the shapes as a tuple, loc and scale. cdf and ppf take a number and the shapes."""

    def method(compute):
        def valid(x, loc, scale, *shapes):
            return compute(x, loc, scale, shapes) if scale > 0 and all([shape > 0 for shape in shapes]) else _np.nan

        def call(x, *args, **kwargs):
            shapes, loc, scale = bind(*args, **kwargs)
            return _np.vectorize(valid)(x, loc, scale, *shapes)

        return call

    def quantile(q, loc, scale, shapes):
        if not (0 <= q and q <= 1):
            return _np.nan
        return loc + scale * ((q - 0.5) * _np.inf if q in (0, 1) else ppf(q, *shapes))

    inverse = method(quantile)

    def interval(confidence, *args, **kwargs):
        if not (0 <= confidence and confidence <= 1):
            raise_(ValueError("the confidence must be from 0 to 1"))
        return inverse((1 - confidence) / 2, *args, **kwargs), inverse((1 + confidence) / 2, *args, **kwargs)

    return class_(
        name,
        cdf = staticmethod(method(lambda x, loc, scale, shapes: cdf((x - loc) / scale, *shapes))),
        sf = staticmethod(method(lambda x, loc, scale, shapes: cdf((loc - x) / scale, *shapes))),
        ppf = staticmethod(lambda q, *args, **kwargs: inverse(q, *args, **kwargs)),
        interval = staticmethod(interval),
    )()

norm = _distribution("norm", lambda loc = 0, scale = 1: ((), loc, scale), _normal.cdf, _normal.inv_cdf)
t = _distribution("t", lambda df, loc = 0, scale = 1: ((df,), loc, scale), _t_cdf, _t_ppf)

def __getattr__(name):
    raise_(AttributeError("scipy.stats has only t, norm and sem here, not %s; draw variates with random or numpy.random" % name))
