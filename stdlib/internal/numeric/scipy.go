package numeric

import (
	_ "embed"

	"go.starlark.net/starlark"
	"gonum.org/v1/gonum/stat/distuv"

	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
)

//go:embed scipy.star
var scipySource string

func scipyModule() *object.Module {
	student := func(name string, x object.Converter[float64], f func(distuv.StudentsT, float64) float64) object.Member {
		df := object.Float.Where("from 1e-3 to 1e9 degrees of freedom", func(df float64) bool { return 1e-3 <= df && df <= 1e9 })
		return object.Func(name, object.Rows{object.Arg("x", x), object.Arg("df", df)}, func(_ *object.Interp, args object.Args) (starlark.Value, error) {
			return starlark.Float(f(distuv.StudentsT{Sigma: 1, Nu: args.Float(1)}, args.Float(0))), nil
		}, "")
	}
	return &object.Module{
		Name: "scipy.stats", Doc: "`sem`, and `cdf`, `sf`, `ppf` and `interval` of the distributions `t` and `norm`.", Source: scipySource,
		Members: []object.Member{
			student("_t_cdf", object.Float.Where("a finite number", py.IsFinite), distuv.StudentsT.CDF),
			student("_t_ppf", object.Float.Where("a probability", func(q float64) bool { return 0 < q && q < 1 }), distuv.StudentsT.Quantile),
		},
	}
}
