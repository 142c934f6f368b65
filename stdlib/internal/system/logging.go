package system

import (
	_ "embed"
	"strings"

	"go.starlark.net/starlark"

	"nsstar/stdlib/object"
)

//go:embed logging.star
var loggingSource string

func loggingModule() *object.Module {
	return &object.Module{
		Name: "logging", Doc: "Loggers, levels, `basicConfig`, `Formatter`, `StreamHandler` and `FileHandler`.", Source: loggingSource,
		Members: []object.Member{object.Const("_call_site", starlark.NewBuiltin("_call_site", callSite), "")},
	}
}

// callSite gives the file, line and function of the innermost call from outside the caller's file.
func callSite(thread *starlark.Thread, _ *starlark.Builtin, _ starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
	own := thread.CallFrame(1).Pos.Filename()
	for i := range thread.CallStackDepth() {
		if frame := thread.CallFrame(i); frame.Pos.Line > 0 && frame.Pos.Filename() != own {
			function := strings.NewReplacer("<toplevel>", "<module>").Replace(frame.Name[strings.LastIndex(frame.Name, ".")+1:])
			return starlark.Tuple{starlark.String(frame.Pos.Filename()), starlark.MakeInt(int(frame.Pos.Line)), starlark.String(function)}, nil
		}
	}
	return starlark.Tuple{starlark.String("(unknown file)"), starlark.MakeInt(0), starlark.String("(unknown function)")}, nil
}
