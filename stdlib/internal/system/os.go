package system

import (
	_ "embed"
	"io/fs"
	"path"
	"path/filepath"
	"strings"
	"syscall"

	"go.starlark.net/starlark"

	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
)

var (
	//go:embed os.star
	osSource string
	//go:embed pathlib.star
	pathlibSource string
	//go:embed argparse.star
	argparseSource string
	//go:embed argparse_help.star
	argparseHelpSource string
)

func pathlibModule() *object.Module {
	match := object.Func("_match", object.Rows{py.Text("pattern"), py.Text("name")}, func(_ *object.Interp, args object.Args) (starlark.Value, error) {
		matched, err := path.Match(strings.ReplaceAll(args.Text(0), "[!", "[^"), args.Text(1))
		return starlark.Bool(matched), err
	}, "")
	return &object.Module{Name: "pathlib", Doc: "`Path`: file names as objects.", Source: pathlibSource, Members: []object.Member{match}}
}

func argparseModule() *object.Module {
	return &object.Module{
		Name: "argparse", Doc: "`ArgumentParser`, for the arguments that follow the script's name.",
		Source: argparseHelpSource + argparseSource,
	}
}

// onPath declares a function whose first parameter is a path.
func onPath(name string, fn func(path string, args object.Args) (starlark.Value, error), doc string, more ...object.Row) *object.Function {
	return object.Func(name, append(object.Rows{object.Arg("path", py.Path)}, more...), func(_ *object.Interp, args object.Args) (starlark.Value, error) {
		return fn(args.Text(0), args)
	}, doc)
}

func osModule() *object.Module {
	mode := py.IntOr("mode", 0o777)
	remove := onPath("remove", func(name string, args object.Args) (starlark.Value, error) {
		return nil, args.In.Files().Remove(name, false)
	}, "Deletes a file.")
	rename := onPath("rename", func(name string, args object.Args) (starlark.Value, error) {
		return nil, args.In.Files().Rename(name, args.Text(1))
	}, "Renames a file or folder.", object.Arg("dst", py.Path))
	return &object.Module{Name: "os", Doc: "Files and folders. Also `environ` and `getenv`.", Source: osSource, Members: []object.Member{
		object.Const("sep", starlark.String("/"), "The separator in paths."),
		object.Const("linesep", starlark.String("\n"), "The end of a line."),
		object.Const("curdir", starlark.String("."), "The working folder, in a path."),
		object.Const("pardir", starlark.String(".."), "The parent folder, in a path."),
		object.Const("devnull", starlark.String("/dev/null"), "The file that discards what is written to it."),
		object.Const("name", starlark.String("posix"), "The style of paths."),
		remove, object.Alias("unlink", remove), rename, object.Alias("replace", rename),
		onPath("rmdir", func(name string, args object.Args) (starlark.Value, error) {
			return nil, args.In.Files().Remove(name, true)
		}, "Deletes an empty folder."),
		onPath("mkdir", func(name string, args object.Args) (starlark.Value, error) {
			return nil, args.In.Files().Mkdir(name, fs.FileMode(args.Int(1)).Perm())
		}, "Makes a folder.", mode),
		onPath("makedirs", func(name string, args object.Args) (starlark.Value, error) {
			if _, err := args.In.Files().Peek(name); err == nil && !args.Bool(2) {
				return nil, &fs.PathError{Op: "mkdir", Path: name, Err: syscall.EEXIST}
			}
			return nil, args.In.Files().MkdirAll(name, fs.FileMode(args.Int(1)).Perm())
		}, "Makes a folder, and those above it.", mode, py.Flag("exist_ok", false)),
		object.Func("listdir", object.Rows{object.Arg("path", py.Path).Default(starlark.String("."))}, listDir, "The names in a folder, sorted."),
		onPath("chdir", func(name string, args object.Args) (starlark.Value, error) {
			return nil, args.In.Files().Chdir(name)
		}, "Changes the working folder."),
		object.Func("getcwd", nil, func(in *object.Interp, _ object.Args) (starlark.Value, error) {
			return starlark.String(filepath.ToSlash(in.Files().Abs("."))), nil
		}, "The working folder."),
		onPath("fspath", func(name string, _ object.Args) (starlark.Value, error) { return starlark.String(name), nil }, "A path as a string."),
		object.Func("_getenv", object.Rows{py.Text("key")}, func(in *object.Interp, args object.Args) (starlark.Value, error) {
			if value, set := in.LookupEnv(args.Text(0)); set {
				return starlark.String(value), nil
			}
			return nil, nil
		}, ""),
		object.Func("_variables", nil, func(in *object.Interp, _ object.Args) (starlark.Value, error) { return py.Strings(in.EnvNames()), nil }, ""),
	}}
}

func listDir(in *object.Interp, args object.Args) (starlark.Value, error) {
	names, err := in.Files().List(args.Text(0))
	return py.Strings(names), err
}

func pathModule() *object.Module {
	text := func(name string, fn func(in *object.Interp, path string) string, doc string) *object.Function {
		return onPath(name, func(path string, args object.Args) (starlark.Value, error) {
			return starlark.String(fn(args.In, path)), nil
		}, doc)
	}
	pair := func(name string, fn func(path string) (a, b string), doc string) object.Member {
		return onPath(name, func(path string, _ object.Args) (starlark.Value, error) {
			a, b := fn(path)
			return starlark.Tuple{starlark.String(a), starlark.String(b)}, nil
		}, doc)
	}
	test := func(name string, holds func(fs.FileMode) bool, doc string) object.Member {
		return onPath(name, func(path string, args object.Args) (starlark.Value, error) {
			info, err := args.In.Files().Stat(path)
			return starlark.Bool(err == nil && path != "" && holds(info.Mode())), nil
		}, doc)
	}
	return &object.Module{Name: "os.path", Doc: "Paths as strings, with / between the parts.", Members: []object.Member{
		object.Const("sep", starlark.String("/"), "The separator in paths."),
		onPath("join", joinPaths, "Joins paths. An absolute one starts afresh.", object.Rest("paths", "")),
		pair("split", splitPath, "The folder and the last part."),
		pair("splitext", splitExtension, "The path up to its extension, and the extension."),
		text("dirname", func(_ *object.Interp, p string) string { p, _ = splitPath(p); return p }, "The folder."),
		text("basename", func(_ *object.Interp, p string) string { _, p = splitPath(p); return p }, "The last part."),
		text("normpath", func(_ *object.Interp, p string) string { return path.Clean(p) }, "The path without `.`, `..` and doubled separators."),
		text("expanduser", expandUser, "The path with the home folder for a leading ~."),
		text("abspath", func(in *object.Interp, p string) string { return filepath.ToSlash(in.Files().Abs(p)) }, "The absolute path. Links are not followed."),
		text("realpath", func(in *object.Interp, p string) string { return filepath.ToSlash(in.Files().Real(p)) }, "The absolute path, with links followed."),
		onPath("relpath", func(p string, args object.Args) (starlark.Value, error) {
			relative, err := filepath.Rel(args.In.Files().Abs(args.Text(1)), args.In.Files().Abs(p))
			return starlark.String(filepath.ToSlash(relative)), err
		}, "The path as seen from another folder.", object.Arg("start", py.Path).Default(starlark.String("."))),
		onPath("isabs", func(p string, _ object.Args) (starlark.Value, error) { return starlark.Bool(path.IsAbs(p)), nil }, "Whether it starts with /."),
		test("exists", func(fs.FileMode) bool { return true }, "Whether there is such a file or folder."),
		test("isfile", fs.FileMode.IsRegular, "Whether there is such a file."),
		test("isdir", fs.FileMode.IsDir, "Whether there is such a folder."),
		onPath("getsize", func(p string, args object.Args) (starlark.Value, error) {
			info, err := args.In.Files().Stat(p)
			if err != nil {
				return nil, err
			}
			return starlark.MakeInt64(info.Size()), nil
		}, "The size of a file, in bytes."),
	}}
}

func joinPaths(joined string, args object.Args) (starlark.Value, error) {
	for _, v := range args.Rest {
		switch part := py.As(args.In, py.Path, v); {
		case path.IsAbs(part) || joined == "":
			joined = part
		case strings.HasSuffix(joined, "/"):
			joined += part
		default:
			joined += "/" + part
		}
	}
	return starlark.String(joined), nil
}

func splitPath(p string) (folder, name string) {
	folder, name = path.Split(p)
	if trimmed := strings.TrimRight(folder, "/"); trimmed != "" {
		folder = trimmed
	}
	return folder, name
}

func splitExtension(p string) (rest, extension string) {
	_, name := path.Split(p)
	extension = path.Ext(strings.TrimLeft(name, "."))
	return strings.TrimSuffix(p, extension), extension
}

func expandUser(in *object.Interp, p string) string {
	if p != "~" && !strings.HasPrefix(p, "~/") {
		return p
	}
	for _, variable := range []string{"HOME", "USERPROFILE"} {
		if home, _ := in.LookupEnv(variable); home != "" {
			return filepath.ToSlash(home) + p[1:]
		}
	}
	return p
}
