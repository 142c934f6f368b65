// Package system declares what connects a script with its surroundings: print,
// files, clocks, arguments and logs, with modules such as sys, os and argparse.
package system

import (
	"math"
	"strings"

	"go.starlark.net/starlark"

	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/show"
)

// Modules returns this package's modules.
func Modules() []*object.Module {
	return []*object.Module{
		sysModule(), ioModule(), osModule(), pathModule(), pathlibModule(), timeModule(), datetimeModule(),
		argparseModule(), loggingModule(), warningsModule(), tracebackModule(), atexitModule(),
		momentsModule(), unittestModule(), timeitModule(), tqdmModule("tqdm"), tqdmModule("tqdm.auto"),
	}
}

// Builtins returns print, input, open and exit.
func Builtins() []object.Member {
	text := func(name, fallback string) object.Row {
		return object.Arg(name, object.Optional(object.String, fallback)).Default(starlark.String(fallback))
	}
	params := object.Rows{object.Rest("values", ""), text("sep", " "), text("end", "\n"), py.Maybe("file"), py.Flag("flush", false)}
	return []object.Member{
		object.Func("print", params, printValues, "Writes values to standard output, or to a file."),
		object.Func("input", object.Rows{py.Any("prompt").Default(starlark.String(""))}, input, "Reads a line from standard input."),
		openFunction(), exitFunction(), object.Alias("quit", exitFunction()),
	}
}

// stream returns what the script has as sys.stdin, sys.stdout or sys.stderr.
func stream(in *object.Interp, name string) starlark.Value {
	return py.Member(in, "sys", name)
}

func printValues(in *object.Interp, args object.Args) (starlark.Value, error) {
	var line strings.Builder
	for i, v := range args.Rest {
		if i > 0 {
			line.WriteString(args.Text(0))
		}
		line.WriteString(show.Str(v))
	}
	line.WriteString(args.Text(1))
	to := py.Given(args, 2)
	if to == nil {
		to = stream(in, "stdout")
	}
	py.Check(in, Write(in, to, line.String()))
	if args.Bool(3) {
		py.Call(in, py.Attr(in, to, "flush"))
	}
	return nil, nil
}

// Write writes text to a file, or to any object with a write method.
func Write(in *object.Interp, to starlark.Value, text string) error {
	if f, ok := object.Native[file](to); ok && !f.binary {
		return f.write(text)
	}
	_, err := in.Call(py.Attr(in, to, "write"), starlark.String(text))
	return err
}

func input(in *object.Interp, args object.Args) (starlark.Value, error) {
	py.Check(in, Write(in, stream(in, "stdout"), show.Str(args.At(0))))
	py.Check(in, in.Stdout.Flush())
	line := show.Str(py.Call(in, py.Attr(in, stream(in, "stdin"), "readline")))
	if line == "" {
		return nil, raise.Kind("EOFError").Errorf("EOF when reading a line")
	}
	return starlark.String(strings.TrimSuffix(line, "\n")), nil
}

func exitFunction() object.Member {
	return object.Func("exit", object.Rows{py.Maybe("status")}, func(_ *object.Interp, args object.Args) (starlark.Value, error) {
		if !args.Has(0) {
			return nil, raise.SystemExit.With()
		}
		return nil, raise.SystemExit.With(args.At(0))
	}, "Ends the run with an exit status, or with a message and status 1.")
}

// The version of Python whose behaviour scripts get.
const majorVersion, minorVersion = 3, 14

func sysModule() *object.Module {
	list := func(name string, items func(in *object.Interp) []string, doc string) object.Member {
		return object.Lazy(name, func(in *object.Interp) (starlark.Value, error) { return py.Strings(items(in)), nil }, doc)
	}
	limit := object.Int.Where("a positive int", func(n int) bool { return n > 0 })
	return &object.Module{Name: "sys", Doc: "The run's arguments, streams and exit status.", Members: []object.Member{
		list("argv", func(in *object.Interp) []string {
			in.ArgsRead = true
			return in.Args
		}, "The script's path and its arguments."),
		list("path", func(*object.Interp) []string { return nil }, "More folders in which imports look for modules."),
		standardStream("stdin", "Standard input."),
		standardStream("stdout", "Standard output. `print` writes to whatever is assigned here."),
		standardStream("stderr", "Standard error."),
		object.Alias("__stdout__", standardStream("stdout", "The original standard output.")),
		object.Alias("__stderr__", standardStream("stderr", "The original standard error.")),
		exitFunction(),
		object.Func("exc_info", nil, excInfo, "The class of the exception that is being handled, the exception, and None."),
		exceptHook(), object.Alias("__excepthook__", exceptHook()),
		object.Const("maxsize", starlark.MakeInt(math.MaxInt64), "2**63 - 1."),
		object.Const("version", starlark.String("3.14.0 (nsstar)"), "The version of Python that scripts are read as."),
		record("version_info", "That version, as a named tuple.", "major minor micro releaselevel serial",
			starlark.MakeInt(majorVersion), starlark.MakeInt(minorVersion), starlark.MakeInt(0), starlark.String("final"), starlark.MakeInt(0)),
		record("float_info", "The `max`, `min` and `epsilon` of floats.", "max min epsilon",
			starlark.Float(math.MaxFloat64), starlark.Float(0x1p-1022), starlark.Float(0x1p-52)),
		object.Const("platform", starlark.String("nsstar"), "The same on every system, so that runs repeat."),
		object.Func("getrecursionlimit", nil, func(in *object.Interp, _ object.Args) (starlark.Value, error) {
			return starlark.MakeInt(in.RecursionLimit()), nil
		}, "How deeply calls may nest."),
		object.Func("setrecursionlimit", object.Rows{object.Arg("limit", limit)}, func(in *object.Interp, args object.Args) (starlark.Value, error) {
			in.SetRecursionLimit(args.Int(0))
			return nil, nil
		}, "Sets how deeply calls may nest."),
	}}
}

func atexitModule() *object.Module {
	params := object.Rows{object.Arg("func", object.Callable), object.Rest("args", ""), object.Keywords("kwargs", "")}
	return &object.Module{Name: "atexit", Doc: "Work for the end of the run.", Members: []object.Member{
		object.Func("register", params, func(in *object.Interp, args object.Args) (starlark.Value, error) {
			fn := args.At(0)
			in.AtExit(func() error {
				_, err := in.CallKw(fn, args.Rest, args.Keywords)
				return err
			})
			return fn, nil
		}, "Calls a function when the script has ended; the last one registered goes first."),
	}}
}

// record declares a named tuple.
func record(name, doc, fields string, values ...starlark.Value) object.Member {
	return object.Lazy(name, func(in *object.Interp) (starlark.Value, error) {
		return py.Record(in, name, fields, values...), nil
	}, doc)
}
