import io

import numpy as np
import pandas as pd

DESCRIPTIONS.append((np.ndarray, lambda a: str(a.tolist())))
DESCRIPTIONS.append((pd.Series, lambda s: f"{s.name} {s.dtype} {s.index.names} {list(s.index)} {s.tolist()}"))
DESCRIPTIONS.append((pd.DataFrame, lambda t: f"{t.index.names} {list(t.index)} {[(label, str(c.dtype), c.tolist()) for label, c in t.items()]}"))
decimal = either(real(-9, 9), real(0, 1), one(0.5, 2.0))
gappy = either(decimal, decimal, one(math.nan))


def columns(*elements):
    def make():
        element, n = R.choice(elements), R.choice([1, 2, 5, 12])
        return pd.Series([element() for _ in range(n)], R.choice([None, R.sample(range(15), n)]), name=R.choice([None, "v"]))

    return make


def frames(**elements):
    def make():
        n = R.choice([1, 3, 6, 14])
        return pd.DataFrame({label: [element() for _ in range(n)] for label, element in elements.items()}, R.choice([None, R.sample(range(15), n)]))

    return make


MAKERS = dict(
    s=columns(between(-3, 6), decimal, gappy), z=columns(between(-3, 6), gappy), c=columns(between(0, 3), one("tcp", "udp", "é"), flag, one(0.5, 2.0, math.nan)),
    t=frames(a=between(0, 3), b=gappy, d=decimal), T=frames(key=one("x", "y", "z"), a=between(0, 2), b=gappy, ok=flag, n=between(-5, 5)),
    n=between(0, 4), k=between(-2, 2), x=either(between(-2, 3), decimal), q=real(0, 1), yes=flag, no=flag, by=one("key", "a", ["key", "a"]),
)

for owner in "s", "t":
    table("""
        @.$(count sum prod mean median min max std var sem nunique any all idxmin idxmax describe)()
        @.$(abs copy cummax cummin cumsum isna isnull notna notnull dropna to_numpy to_dict to_csv to_string keys items)()
        @.$(head tail round)(n), @.$(diff shift)(k), @.fillna(x), @.clip(min(x, k), max(x, k))
        @.quantile(q), @.quantile([q, 1]), @.std(ddof=n), @.$(agg aggregate)(["sum", "max"])
        @.shape, @.size, @.ndim, @.empty, @.values, @.dtypes, @.index, repr(@), @.get(n), @.get("a", x)
        @.astype(one(float, str, bool, int)()), @.apply(lambda v: v * 2)
        @.sort_index(ascending=yes), @.reset_index(drop=yes)
        @.iloc[k], @.iloc[k:n], @.iloc[[0, -1]]
        @.loc[n]
        w = @.rolling(n + 1, one(None, 1)()); w.$(mean sum min max)()
        @.expanding(n + 1).$(mean sum min max)()
        @ $(+ - * / // % < ==) x, x $(+ - * / // % < ==) @
        pd.$(isna isnull notna notnull)(@), pd.concat([@, @.head(n)], ignore_index=yes)
    """.replace("@", owner), **MAKERS)

table("""
    s $(+ - * /) z
    s.$(argmax argmin tolist to_list item to_frame)()
    s.between(k, x), s.isin([k, x]), s.map({k: x}), s.rename("w"), s.name, s.dtype, s.iat[0], s.at[s.index[-1]]
    s.$(nlargest nsmallest)(n), s.sort_values(ascending=yes, kind="stable", na_position=one("first", "last")())
    c.unique().tolist(), c.nunique(), c.value_counts(normalize=yes), c.to_csv(), repr(c), c.describe()
    s.groupby(s > 0).sum(), T.groupby(["key", "a"]).b.sum().unstack(), s[s > x]
    u = T.groupby(["key", "a"]).b.sum(); u.unstack(fill_value=n), u.groupby(level=0).max()
    i = T.set_index(by).index; list(i.copy()), i.tolist(), i.to_list(), i.empty, i.get_level_values(0), i.name, list(i.names), i.nlevels, i.shape, i.size
    i = s.index; i.max(), i.min(), i.values, i.dtype, pd.Index(c.tolist(), name="i")
    T.T, T.transpose().shape, T.columns, T.assign(e=T.a * x), T.drop(columns="b"), T.rename(columns={"a": "z"}), T.iat[0, k], T.at[T.index[0], "b"]
    T.insert(n, "e", x); T
    T.iterrows(), T.itertuples(index=yes), T.to_dict(one("list", "records", "index")()), repr(T), T.to_csv(index=yes)
    T.sort_values(by, ascending=yes, kind="stable"), T.$(nlargest nsmallest)(n, "a"), T.drop_duplicates(by, keep=one("first", "last", False)()), T.set_index(by)
    T.merge(t, one("inner", "left", "right", "outer")(), "a"), pd.merge(T, T.head(n), on=by)
    T.drop_duplicates(["key", "a"]).pivot(index="a", columns="key", values="b"), pd.concat([T, t]), pd.concat([s, z], axis=1)
    u = T.drop_duplicates(["key", "a"]); u.pivot(index="key", columns="a", values="ok"), u.groupby(by).size()
    pd.DataFrame.from_dict(T.to_dict()), pd.DataFrame.from_records(T.to_dict("records")), pd.Series(s.to_dict())
    ~ pd.read_csv(io.StringIO(T.to_csv(index=yes)), nrows=n + 1)
    pd.set_option("display.precision", n); r = repr(t); pd.options.display.precision = 6; r
""", **MAKERS)

for group in 'T.groupby(by)[["b", "n"]]', 'T.groupby("key", sort=yes).b':
    table("""
        g = @; g.$(count sum prod mean median min max std var sem nunique any all first last size cumsum)()
        g = @; g.$(agg aggregate)(["min", "count"]), g.transform("max"), g.apply(len), g.ngroups, g.shift(k), g.diff()
        g = @; g.get_group(next(iter(g))[0])
    """.replace("@", group), **MAKERS)
table("""
    g = t.sort_values("a", kind="stable").groupby("a").d; g.sum(), g.mean(), g.transform("mean")
    g = t.groupby("a"); g.describe(), g.quantile(q)
    g = t.groupby("a").d; g.describe(), g.quantile(q), g.idxmax(), g.idxmin()
""", **MAKERS)
