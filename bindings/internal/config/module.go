package config

import (
	"go.starlark.net/starlark"

	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
)

// YAML returns the module yaml, which reads as Config does.
func YAML() *object.Module {
	yamlError := &object.ExceptionType{Name: "YAMLError", Doc: "The text cannot be read.", Base: raise.Exception}
	safeLoad := func(in *object.Interp, args object.Args) (starlark.Value, error) {
		source := args.At(0)
		read, err := in.LookupAttr(source, "read")
		if read != nil {
			source, err = in.Call(read)
		}
		if err != nil {
			return nil, err
		}
		text, ok := starlark.AsString(source)
		if data, isBytes := source.(starlark.Bytes); isBytes {
			text = string(data)
		} else if !ok {
			return nil, object.WrongType(source, "text or an open file")
		}
		v, err := parse([]byte(text))
		if err != nil {
			return nil, in.RaiseNew(yamlError, "safe_load(): %v", err)
		}
		return v, nil
	}
	return &object.Module{Name: "yaml", Doc: "Reads YAML 1.1.", Members: []object.Member{
		yamlError,
		object.Func("safe_load", object.Rows{object.Arg("stream", object.Any)}, safeLoad, "The value of YAML text, or of an open file."),
	}}
}
