package keywords

import (
	"fmt"
	"strings"

	"go.starlark.net/starlark"

	"nsstar/internal/suggest"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
)

func imports() []object.Member {
	module := object.Arg("module", object.String)
	return []object.Member{
		object.Func("try_import_", object.Rows{module, object.Arg("member", object.String).Default(starlark.String(""))}, tryImport,
			"Returns a module, or a member of one. If there is no such thing, returns a value that stops the run when it is used."),
		object.Func("import_all_", object.Rows{module}, importAll,
			"`from module import *`. If there is no such module, it warns and binds nothing."),
	}
}

func tryImport(in *object.Interp, args object.Args) (starlark.Value, error) {
	name, member := args.Text(0), args.Text(1)
	module, err := in.Import(name)
	switch {
	case in.Matches(err, raise.ModuleNotFoundError):
		return lacking(in, "%v; %s", err, insteadOf(name)), nil
	case err != nil || member == "":
		return module, err
	}
	v, err := in.LookupAttr(module, member)
	if err != nil && module.Variable("__file__") == nil {
		return lacking(in, "%v", err), nil // a built-in module's own explanation
	}
	if v != nil || err != nil {
		return v, err
	}
	v, err = in.Import(module.Name() + "." + member)
	if in.Matches(err, raise.ModuleNotFoundError) {
		return lacking(in, "cannot import name '%s' from '%s'%s", member, name, suggest.DidYouLookFor(member, module.AttrNames())), nil
	}
	return v, err
}

// lacking returns the stand-in for something that Python might have had. Its
// error is fatal, for a script that caught it would go on to a different result.
func lacking(in *object.Interp, format string, args ...any) starlark.Value {
	return &absent{in, func() error { return raise.Fatal(fmt.Errorf(format, args...)) }}
}

// insteadOf says what to do without a module.
func insteadOf(module string) string {
	switch top, _, _ := strings.Cut(module, "."); top {
	case "polars":
		return "`nsstar doc pandas` lists what nsstar has for tables"
	case "threading", "_thread", "asyncio":
		return "a run has one thread: write generators and start them with env.process"
	case "multiprocessing", "concurrent", "joblib":
		return "for many runs at once, use `nsstar sweep`"
	case "scipy":
		return "of scipy, nsstar has only what `nsstar doc scipy.stats` lists"
	case "seaborn", "plotly", "bokeh":
		return "draw with matplotlib.pyplot"
	case "pickle", "shelve":
		return "save data with the json or csv module"
	}
	return "`nsstar doc` lists the built-in modules, and a script's own go in its folder"
}

func importAll(in *object.Interp, args object.Args) (starlark.Value, error) {
	module, err := in.Import(args.Text(0))
	if in.Matches(err, raise.ModuleNotFoundError) {
		in.Warn("%v, so `from %s import *` binds nothing", err, args.Text(0))
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	names, err := module.PublicNames()
	if err != nil {
		return nil, err
	}
	importer := in.Caller()
	for _, name := range names {
		v, err := in.LookupAttr(module, name)
		if v == nil && err == nil {
			v, err = in.Import(module.Name() + "." + name)
		}
		if err != nil {
			return nil, err
		}
		importer.Set(name, v)
	}
	return nil, nil
}
