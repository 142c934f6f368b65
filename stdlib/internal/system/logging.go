package system

import (
	"cmp"
	"strings"

	"go.starlark.net/starlark"

	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
)

func loggingModule() *object.Module {
	return &object.Module{
		Name: "logging", Doc: "Loggers, levels, `basicConfig`, `Formatter`, `StreamHandler` and `FileHandler`.", Python: pythonFiles(),
		Members: []object.Member{callSite()},
	}
}

func warningsModule() *object.Module {
	return &object.Module{
		Name: "warnings", Doc: "`warn`, `simplefilter`, `filterwarnings` and `catch_warnings`.", Python: pythonFiles(),
		Members: []object.Member{
			callSite(),
			object.Func("_main_path", nil, func(in *object.Interp, _ object.Args) (starlark.Value, error) {
				return starlark.String(strings.Join(in.Args[:min(len(in.Args), 1)], "")), nil
			}, ""),
			object.Func("_source_line", object.Rows{py.Text("path"), py.Int("line")}, func(in *object.Interp, args object.Args) (starlark.Value, error) {
				return starlark.String(sources{}.line(in, args.Text(0), args.Int(1))), nil
			}, ""),
		},
	}
}

// callSite gives the file, line and function of a call in the script: with depth 1, the innermost.
func callSite() object.Member {
	return object.Func("_call_site", object.Rows{py.Int("depth")}, func(in *object.Interp, args object.Args) (starlark.Value, error) {
		site := starlark.Tuple{starlark.String("(unknown file)"), starlark.MakeInt(0), starlark.String("(unknown function)")}
		depth := args.Int(0)
		for frame := range in.Callers() {
			if file := frame.Pos.Filename(); !strings.HasPrefix(cmp.Or(file, "<"), "<") || file == "<string>" {
				function := frame.Name[strings.LastIndex(frame.Name, ".")+1:]
				site = starlark.Tuple{starlark.String(file), starlark.MakeInt(int(frame.Pos.Line)), starlark.String(function)}
				if depth--; depth <= 0 {
					break
				}
			}
		}
		return site, nil
	}, "")
}
