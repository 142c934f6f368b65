// Package config is ns.utils.config: a script's parameters, read from a YAML file.
package config

import (
	"errors"
	"io/fs"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"nsstar/stdlib/hashed"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/show"
)

const (
	defaultFile = "./config.yml"
	maxFileSize = 16 << 20
)

type config struct{}

// Table declares the class Config.
func Table() object.Member {
	return &object.Table[config]{
		Name: "Config",
		Doc: "The parameters in a YAML file, which is read once. The environment variable config_file names it, " +
			"or else -c or --config among the script's arguments, or else it is " + defaultFile + ".",
		New: object.Zero[config],
		Rows: object.Rows{
			object.Static(object.Const("params", starlark.None, "The file's mapping params, with its keys as attributes.")),
			object.Static(object.Const("args", starlark.None, "The parsed arguments: args.config is the file that they name.")),
			object.Static(object.Const("_instance", starlark.None, "")),
			object.Static(object.Func("__new__", object.Rows{object.Arg("cls", object.Any), object.Rest("args", ""), object.Keywords("kwargs", "")}, instance, "")),
			object.Static(object.Func("namedtuple_from_dict", object.Rows{object.Arg("obj", object.Any)},
				func(in *object.Interp, args object.Args) (starlark.Value, error) { return asRecords(in, args.At(0)) },
				"Returns obj with each dict whose keys are all names replaced by a named tuple.")),
		},
	}
}

// instance returns the one Config. A load that fails leaves nothing behind, so it can be tried again.
func instance(in *object.Interp, args object.Args) (starlark.Value, error) {
	class, ok := args.At(0).(*object.Class)
	if !ok {
		return nil, object.WrongType(args.At(0), "a class")
	}
	if self, err := class.Attr("_instance"); err != nil || self != starlark.None {
		return self, err
	}
	file, err := fileArgument(in)
	if err != nil {
		return nil, err
	}
	parsed, err := call(in, "argparse", "Namespace", nil, starlark.Tuple{starlark.String("config"), starlark.String(file)})
	if err != nil {
		return nil, err
	}
	// Through os, because a script may set the variable itself.
	chosen, err := call(in, "os", "getenv", starlark.Tuple{starlark.String("config_file"), starlark.String(file)})
	if err != nil {
		return nil, err
	}
	params, err := load(in, show.Str(chosen))
	if err != nil {
		return nil, err
	}
	self := class.Instance()
	return self, errors.Join(class.SetField("params", params), class.SetField("args", parsed), class.SetField("_instance", self))
}

// fileArgument finds -c or --config. The other arguments are the script's own.
func fileArgument(in *object.Interp) (string, error) {
	argv, err := member(in, "sys", "argv")
	if err != nil {
		return "", err
	}
	args, err := object.SliceOf(object.String).From(object.Site{In: in}, argv)
	if err != nil {
		return "", err
	}
	const long = "--config" // which may be cut short, as argparse allows
	file := defaultFile
	for i := 1; i < len(args) && args[i] != "--"; i++ {
		name, value, joined := strings.Cut(args[i], "=")
		isOption := name == "-c" || len(name) > len("--") && strings.HasPrefix(long, name)
		switch {
		case isOption && joined:
			file = value
		case isOption && i+1 == len(args):
			return "", raise.ValueError.Errorf("the argument %s needs the name of a YAML file after it", name)
		case isOption:
			i++
			file = args[i]
		case strings.HasPrefix(args[i], "-c"):
			file = args[i][len("-c"):]
		}
	}
	return file, nil
}

func load(in *object.Interp, file string) (starlark.Value, error) {
	text, err := in.ReadFile(file, maxFileSize)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, raise.FileNotFoundError.Errorf("Config: there is no file %s; name one with -c FILE after the script", file)
	} else if err != nil {
		return nil, err
	}
	root, err := parse(text)
	if err != nil {
		return nil, raise.ValueError.Errorf("%s: %w", file, err)
	}
	if root == starlark.None {
		root = new(hashed.Dict)
	}
	mapping, ok := root.(*hashed.Dict)
	if !ok {
		return nil, raise.ValueError.Errorf("%s: the root is a %s, want a mapping with the key params", file, object.TypeName(root))
	}
	params, found, _ := mapping.Get(starlark.String("params"))
	if !found {
		if mapping.Len() > 0 {
			in.Warn("%s has no key params, so Config().params is empty", file)
		}
		params = new(hashed.Dict)
	}
	if _, ok := params.(*hashed.Dict); !ok {
		return nil, raise.ValueError.Errorf("%s: params is a %s, want a mapping", file, object.TypeName(params))
	}
	return asRecords(in, params)
}

func member(in *object.Interp, module, name string) (starlark.Value, error) {
	namespace, err := in.Import(module)
	if err != nil {
		return nil, err
	}
	return namespace.Attr(name)
}

func call(in *object.Interp, module, function string, args starlark.Tuple, kwargs ...starlark.Tuple) (starlark.Value, error) {
	fn, err := member(in, module, function)
	if err != nil {
		return nil, err
	}
	return in.CallKw(fn, args, kwargs)
}

// records turns dicts into named tuples.
type records struct {
	in *object.Interp
	// done keeps a value that has many aliases from being converted many times.
	// It holds nil for one that is being converted.
	done map[starlark.Value]starlark.Value
}

func asRecords(in *object.Interp, v starlark.Value) (starlark.Value, error) {
	return records{in, map[starlark.Value]starlark.Value{}}.convert(v)
}

func (r records) convert(v starlark.Value) (result starlark.Value, err error) {
	switch v.(type) {
	case starlark.Tuple:
		return r.list(v)
	case *hashed.Dict, *starlark.List, *hashed.Set:
	default:
		return v, nil
	}
	if done, seen := r.done[v]; seen {
		if done == nil {
			return nil, raise.RecursionError.Errorf("the %s contains itself", object.TypeName(v))
		}
		return done, nil
	}
	r.done[v] = nil
	if dict, ok := v.(*hashed.Dict); ok {
		result, err = r.record(dict)
	} else {
		result, err = r.list(v)
	}
	r.done[v] = result
	return result, err
}

func (r records) list(v starlark.Value) (starlark.Value, error) {
	items, err := r.in.Collect(v)
	converted := make([]starlark.Value, len(items))
	for i := 0; i < len(items) && err == nil; i++ {
		converted[i], err = r.convert(items[i])
	}
	return starlark.NewList(converted), err
}

// record returns a dict if some key cannot be an attribute.
func (r records) record(dict *hashed.Dict) (starlark.Value, error) {
	converted := hashed.NewDict(dict.Len())
	var names []string
	for _, pair := range dict.Items() {
		value, err := r.convert(pair[1])
		if err != nil {
			return nil, err
		}
		if err := converted.SetKey(pair[0], value); err != nil {
			return nil, err
		}
		if name, ok := pair[0].(starlark.String); ok {
			names = append(names, string(name))
		}
	}
	if len(names) < dict.Len() {
		return converted, nil
	}
	slices.Sort(names)
	var fields, values starlark.Tuple
	for _, name := range names {
		value, _, _ := converted.Get(starlark.String(name))
		fields, values = append(fields, starlark.String(name)), append(values, value)
	}
	class, err := call(r.in, "collections", "namedtuple", starlark.Tuple{starlark.String("Config"), fields})
	if r.in.Matches(err, raise.ValueError) {
		return converted, nil
	} else if err != nil {
		return nil, err
	}
	return r.in.CallKw(class, values, nil)
}
