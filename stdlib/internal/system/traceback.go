package system

import (
	"go.starlark.net/starlark"

	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
)

func tracebackModule() *object.Module {
	return &object.Module{Name: "traceback", Doc: "The exception that is being handled, as text. It has no frames.", Members: []object.Member{
		object.Func("format_exc", nil, func(in *object.Interp, _ object.Args) (starlark.Value, error) {
			return starlark.String(handledText(in)), nil
		}, "Its class and message."),
		object.Func("print_exc", object.Rows{py.Maybe("file").KeywordOnly()}, func(in *object.Interp, args object.Args) (starlark.Value, error) {
			to := py.Given(args, 0)
			if to == nil {
				to = stream(in, "stderr")
			}
			return nil, Write(in, to, handledText(in))
		}, "Writes its class and message to standard error, or to a file."),
	}}
}

func handledText(in *object.Interp) string {
	if exc := in.Handled(); exc != nil {
		return object.TypeName(exc) + ": " + object.Str(exc) + "\n"
	}
	return "NoneType: None\n"
}

func excInfo(in *object.Interp, _ object.Args) (starlark.Value, error) {
	if exc := in.Handled(); exc != nil {
		return starlark.Tuple{exc.Class(), exc, starlark.None}, nil
	}
	return starlark.Tuple{starlark.None, starlark.None, starlark.None}, nil
}
