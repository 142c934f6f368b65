// Package pyplot is matplotlib.pyplot, both its functions and its Figure and
// Axes objects, drawn by package chart.
//
// What decides the data in a figure is done or refused. What only decides its
// look is done or ignored with a warning, so that it never costs a run.
package pyplot

import (
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"nsstar/internal/suggest"
	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
)

// Modules returns matplotlib and its submodules.
func Modules() []*object.Module {
	settings := []object.Member{rcParams(), rc()}
	members := func() []object.Member {
		return slices.Concat(
			sessionFunctions(), forwarded(figureMethods(), (*session).figure),
			forwarded(slices.Concat(plotting(), labelling()), (*session).axes), axisFunctions(), settings,
			[]object.Member{figureTable(), axesTable(), gridSpecTable(), colourMaps(), theRest()},
			needless("tight_layout", "subplots_adjust", "draw", "ion", "ioff", "pause", "switch_backend"),
			unsupported("style", "setp", "minorticks_on", "locator_params", "box", "autoscale", "MaxNLocator", "FuncFormatter"),
		)
	}
	return []*object.Module{
		{
			Name: "matplotlib", Doc: "Plots: see matplotlib.pyplot.",
			Members: slices.Concat(settings, needless("use"), unsupported("style")),
		},
		{
			Name:  "matplotlib.pyplot",
			Doc:   "Figures, saved as PNG, SVG, PDF or JPEG. The functions act on the current figure and Axes.",
			Later: members,
		},
		{Name: "pylab", Doc: "An old name for matplotlib.pyplot. Take array functions from numpy.", Later: members},
		{Name: "matplotlib.gridspec", Doc: "Uneven grids of plots.", Members: []object.Member{gridSpecTable()}},
		{
			Name: "matplotlib.ticker", Doc: "Accepted and ignored: set ticks with `set_xticks`.",
			Members: unsupported(strings.Fields(`AutoMinorLocator EngFormatter FormatStrFormatter FuncFormatter LogLocator
				MaxNLocator MultipleLocator NullFormatter PercentFormatter ScalarFormatter StrMethodFormatter`)...),
		},
	}
}

// theRest answers for the names that pyplot lacks. A drawing that Axes refuses gets the same advice.
func theRest() object.Member {
	return function("__getattr__", "", func(c *call) starlark.Value {
		name := c.text("", "name")
		pyplot, err := c.In.Import("matplotlib.pyplot")
		py.Check(c.In, err)
		advice := suggest.DidYouMean(name, pyplot.AttrNames())
		if instead := refusedPlots()[name]; instead != "" {
			advice = "; " + name + "() is not supported: " + instead
		}
		py.Check(c.In, raise.AttributeError.Errorf("module 'matplotlib.pyplot' has no attribute '%s'%s", name, advice))
		return nil
	}, "name")
}

// needless declares functions whose work, such as layout, is always done or never needed.
func needless(names ...string) []object.Member {
	var members []object.Member
	for _, name := range names {
		members = append(members, function(name, "Not needed; does nothing.", func(c *call) starlark.Value {
			c.Keywords = nil
			return nil
		}, "*args"))
	}
	return members
}

func unsupported(names ...string) []object.Member {
	var members []object.Member
	for _, name := range names {
		members = append(members, object.Lazy(name, func(in *object.Interp) (starlark.Value, error) {
			return ignored{object.Opaque(name), in}, nil
		}, "Ignored, with a warning."))
	}
	return members
}

// ignored stands for a styling facility that nsstar lacks, and for all that is reached through it.
type ignored struct {
	object.Opaque
	in *object.Interp
}

func (i ignored) Name() string        { return string(i.Opaque) }
func (i ignored) AttrNames() []string { return nil }

func (i ignored) Attr(name string) (starlark.Value, error) {
	if strings.HasPrefix(name, "_") {
		return nil, nil
	}
	return ignored{i.Opaque + "." + object.Opaque(name), i.in}, nil
}

func (i ignored) CallInternal(*starlark.Thread, starlark.Tuple, []starlark.Tuple) (starlark.Value, error) {
	warnIgnored(i.in, i.Name()+"()")
	return i, nil
}

func warnIgnored(in *object.Interp, what string) {
	in.Warn("pyplot: %s is not supported, and is ignored", what)
}

// otherwiseIgnored is the __getattr__ of a class. It ignores the setters that the class lacks, and some more names.
func otherwiseIgnored[T any](names string) object.Row {
	return object.Method("__getattr__", object.Rows{object.Arg("name", object.String)},
		func(self *object.Object, _ *T, args object.Args) (starlark.Value, error) {
			name := args.Text(0)
			if strings.HasPrefix(name, "set_") || slices.Contains(strings.Fields(names), name) {
				return ignored{object.Opaque(name), args.In}, nil
			}
			return nil, raise.AttributeError.Errorf("'%s' object has no attribute '%s'%s",
				object.TypeName(self), name, suggest.DidYouMean(name, self.AttrNames()))
		}, "")
}
