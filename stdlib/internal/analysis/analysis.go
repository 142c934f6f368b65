// Package analysis declares what the last lines of a script use on its results:
// pandas, scipy.stats, numpy.testing and textwrap.
//
// They are written in Python, in the folder python, over numpy and the special
// functions here. A file is compiled when a script first uses one of its names.
package analysis

import (
	"embed"
	"io/fs"
	"strings"

	"go.starlark.net/starlark"

	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
)

//go:embed all:python
var embedded embed.FS

// Modules returns this package's modules.
func Modules() []*object.Module {
	files, _ := fs.Sub(embedded, "python") // The name is valid.
	modules := []*object.Module{
		pandas(), stats(), special(),
		{Name: "textwrap", Python: files, Doc: "`wrap`, `fill`, `shorten`, `dedent`, `indent` and `TextWrapper`."},
		{
			Name: "numpy.testing", Python: files,
			Doc: "`assert_allclose`, `assert_array_equal`, `assert_array_less`, `assert_array_almost_equal`, `assert_almost_equal` and `assert_equal`.",
		},
	}
	for name := range strings.FieldsSeq(`_pandas.cells _pandas.arrays _pandas.index _pandas.summaries _pandas.labelled _pandas.operators _pandas.series
		_pandas.frame _pandas.building _pandas.locators _pandas.groups _pandas.reshaping _pandas.printing _pandas.files _pandas.plotting _pandas.windows
		_scipy.family _scipy.continuous _scipy.discrete _scipy.samples`) {
		modules = append(modules, &object.Module{Name: name, Python: files})
	}
	return modules
}

func pandas() *object.Module {
	return &object.Module{
		Name: "pandas", Doc: "Small tables, with the results and the printing of pandas 3. analysis.md lists their methods.",
		Members: []object.Member{
			object.Borrow("_pandas.frame", "DataFrame", "A table, from records, rows, a dict of columns or an array."),
			object.Borrow("_pandas.series", "Series", "One column, with a label for each value."),
			object.Borrow("_pandas.index", "Index", "The labels of rows or columns."),
			object.Borrow("_pandas.files", "read_csv", "Reads a DataFrame from a CSV file."),
			object.Borrow("_pandas.reshaping", "concat", "Joins tables end to end or, with axis=1, side by side."),
			object.Borrow("_pandas.reshaping", "merge", "Joins the rows of two tables that have equal keys."),
			object.Borrow("_pandas.labelled", "isna", "Whether a value, or each of some, is None or nan."),
			object.Borrow("_pandas.labelled", "isnull", "The same as `isna`."),
			object.Borrow("_pandas.labelled", "notna", "The opposite of `isna`."),
			object.Borrow("_pandas.labelled", "notnull", "The same as `notna`."),
			object.Borrow("_pandas.printing", "set_option", "Sets max_rows, min_rows, max_columns, max_colwidth, width, precision or float_format of `display`."),
			object.Borrow("_pandas.printing", "options", "The same settings as attributes, as in `options.display.width`."),
			theRest("pandas"),
		},
	}
}

func stats() *object.Module {
	members := []object.Member{
		object.Borrow("_scipy.samples", "sem", "The standard error of the mean."),
		object.Borrow("_scipy.samples", "describe", "The count, range, mean, variance, skewness and kurtosis."),
		object.Borrow("_scipy.samples", "skew", "The skewness of a sample."),
		object.Borrow("_scipy.samples", "kurtosis", "The excess kurtosis of a sample."),
		theRest("scipy.stats"),
	}
	for name := range strings.FieldsSeq("norm truncnorm t expon uniform gamma erlang chi2 lognorm pareto lomax weibull_min rayleigh triang beta f") {
		members = append(members, object.Borrow("_scipy.continuous", name, "A continuous distribution."))
	}
	for name := range strings.FieldsSeq("poisson binom bernoulli geom nbinom randint") {
		members = append(members, object.Borrow("_scipy.discrete", name, "A discrete distribution."))
	}
	return &object.Module{
		Name: "scipy.stats", Members: members,
		Doc: "Distributions, with `rvs`, `pdf` or `pmf`, `cdf`, `sf`, `ppf`, `isf`, `interval`, `mean`, `median`, `var` and `std`; summaries of samples.",
	}
}

// theRest answers for the many names of a package that are not here.
func theRest(module string) object.Member {
	return object.Func("__getattr__", object.Rows{py.Text("name")}, func(_ *object.Interp, args object.Args) (starlark.Value, error) {
		return nil, raise.AttributeError.Errorf("module '%s' has no attribute '%s'; `nsstar doc %[1]s` lists what nsstar has of it", module, args.Text(0))
	}, "")
}
