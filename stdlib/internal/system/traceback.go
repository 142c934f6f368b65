package system

import (
	"fmt"
	"strings"

	"go.starlark.net/starlark"

	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/show"
)

func tracebackModule() *object.Module {
	return &object.Module{Name: "traceback", Doc: "The exception that is being handled, as text.", Members: []object.Member{
		object.Func("format_exc", nil, func(in *object.Interp, _ object.Args) (starlark.Value, error) {
			return starlark.String(strings.Join(described(in, in.Handled()), "")), nil
		}, "The calls that it passed through, its class and its message."),
		object.Func("print_exc", object.Rows{py.Maybe("file").KeywordOnly()}, func(in *object.Interp, args object.Args) (starlark.Value, error) {
			to := py.Given(args, 0)
			if to == nil {
				to = stream(in, "stderr")
			}
			return nil, Write(in, to, strings.Join(described(in, in.Handled()), ""))
		}, "Writes that to standard error, or to a file."),
		object.Func("format_exception", py.Params("exc"), func(in *object.Interp, args object.Args) (starlark.Value, error) {
			exc, _ := args.At(0).(*object.Object)
			if args.At(0) != starlark.None && (exc == nil || !exc.Class().IsSubclass(in.ExceptionClass(raise.BaseException))) {
				return nil, object.WrongType(args.At(0), "an exception")
			}
			return py.Strings(described(in, exc)), nil
		}, "The same for any exception, as a list of strings."),
	}}
}

// maxSource bounds the bytes of a file whose lines a traceback shows.
const maxSource = 16 << 20

// sources are the lines of the files that have been read, by path.
type sources map[string][]string

// line is empty, as in Python, if the file cannot be read.
func (s sources) line(in *object.Interp, file string, number int) string {
	if s[file] == nil {
		data, _ := in.ReadFile(file, maxSource)
		s[file] = strings.Split(string(data), "\n")
	}
	if number < 1 || number > len(s[file]) {
		return ""
	}
	return strings.TrimSpace(s[file][number-1])
}

// described returns the traceback of an exception, which may be nil, with a string for each call.
func described(in *object.Interp, exc *object.Object) (parts []string) {
	if exc == nil {
		return []string{"NoneType: None\n"}
	}
	read := sources{}
	for _, frame := range raise.Backtrace(in.Raise(exc)) {
		if parts == nil {
			parts = append(parts, "Traceback (most recent call last):\n")
		}
		file, number := frame.Pos.Filename(), int(frame.Pos.Line)
		call := fmt.Sprintf("  File \"%s\", line %d, in %s\n", file, number, frame.Name)
		if line := read.line(in, file, number); line != "" {
			call += "    " + line + "\n"
		}
		parts = append(parts, call)
	}
	last := object.TypeName(exc)
	if message := show.Str(exc); message != "" {
		last += ": " + message
	}
	return append(parts, last+"\n")
}

func excInfo(in *object.Interp, _ object.Args) (starlark.Value, error) {
	if exc := in.Handled(); exc != nil {
		return starlark.Tuple{exc.Class(), exc, starlark.None}, nil
	}
	return starlark.Tuple{starlark.None, starlark.None, starlark.None}, nil
}

// exceptHook is sys.excepthook as it starts.
func exceptHook() object.Member {
	return object.Func("excepthook", py.Params("type", "value", "traceback"), func(in *object.Interp, args object.Args) (starlark.Value, error) {
		if !object.IsException(args.At(1)) {
			return nil, object.WrongType(args.At(1), "an exception")
		}
		return nil, Write(in, stream(in, "stderr"), strings.Join(described(in, args.At(1).(*object.Object)), ""))
	}, "Writes an exception to standard error. A function that is put in its place is called for one that ends the run.")
}
