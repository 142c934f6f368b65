package keywords

import (
	"go.starlark.net/starlark"

	"nsstar/stdlib/object"
)

func blocks() []object.Member {
	body := object.Arg("body", object.Callable)
	return []object.Member{
		object.Func("try_", object.Rows{body, object.Rest("classes", "")}, try,
			"The try statement: `value, error = try_(body, KeyError)`. Calls `body` and returns its result and None, "+
				"or None and the exception. Catches only instances of `classes`, if any are given."),
		object.Func("with_", object.Rows{object.Arg("manager", object.Any), body}, with,
			"The with statement: `with_(open(path), lambda f: f.read())`. Calls `body` between the manager's `__enter__` "+
				"and `__exit__`, with the result of `__enter__` if it has a parameter, and returns its result."),
	}
}

// call is Interp.Call with an abort turned into an error.
func call(in *object.Interp, fn starlark.Value, args ...starlark.Value) (result starlark.Value, err error) {
	err = object.Try(func() error {
		result, err = in.Call(fn, args...)
		return err
	})
	return result, err
}

func try(in *object.Interp, args object.Args) (starlark.Value, error) {
	result, err := call(in, object.Get[starlark.Value](args, 0))
	if err == nil {
		return starlark.Tuple{result, starlark.None}, nil
	}
	exc := in.Exception(err)
	if exc == nil {
		return nil, err
	}
	if len(args.Rest) > 0 {
		wanted, badClass := in.IsInstance(exc, args.Rest)
		if badClass != nil {
			return nil, object.TypeError.Errorf("only exception classes can be caught: %w", badClass)
		}
		if !wanted {
			return nil, err
		}
	}
	in.Handling(exc)
	return starlark.Tuple{starlark.None, exc}, nil
}

func with(in *object.Interp, args object.Args) (starlark.Value, error) {
	manager, body := args.At(0), object.Get[starlark.Value](args, 1)
	exit, err := managerMethod(in, manager, "__exit__")
	if err != nil {
		return nil, err
	}
	enter, err := managerMethod(in, manager, "__enter__")
	if err != nil {
		return nil, err
	}
	entered, err := in.Call(enter)
	if err != nil {
		return nil, err
	}
	bodyArgs := []starlark.Value{entered}
	if fn, ok := body.(*starlark.Function); ok && fn.NumParams() == 0 {
		bodyArgs = nil
	}
	result, err := call(in, body, bodyArgs...)
	if err != nil {
		return starlark.None, exitWith(in, exit, err)
	}
	_, err = in.Call(exit, starlark.None, starlark.None, starlark.None)
	return result, err
}

func managerMethod(in *object.Interp, manager starlark.Value, name string) (starlark.Value, error) {
	method, err := in.LookupAttr(manager, name)
	if method == nil && err == nil {
		err = object.TypeError.Errorf("'%s' object does not support the context manager protocol (missed %s method)", object.TypeName(manager), name)
	}
	return method, err
}

// exitWith shows __exit__ the error of a body, and returns what is left of it.
func exitWith(in *object.Interp, exit starlark.Value, cause error) error {
	exc := in.Exception(cause)
	if exc == nil {
		return cause
	}
	defer in.Handling(in.Handling(exc))
	suppress, err := in.Call(exit, exc.Class(), exc, starlark.None)
	if err == nil && !suppress.Truth() {
		return cause
	}
	return err
}
