package keywords

import (
	"fmt"

	"go.starlark.net/starlark"

	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/show"
)

// These stand-ins call the script's functions, which may yield_. So they are scripts themselves.

const trySource = `
def try_(body, *classes):
    arity(body, "try_")
    try:
        return body(), None
    except BaseException as error:
        if classes and not isinstance(error, classes):
            raise
        caught(error)
        return None, error
`

const withSource = `
def with_(manager, body):
    wanted = arity(body, "with_")
    with manager as entered:
        return body(entered) if wanted else body()
`

const forSource = `
def for_(iterable, element, if_=None, flat=False):
    def genexpr(items, wanted):
        for item in items:
            if wanted < 2:
                if if_ is not None and not if_(item):
                    continue
                value = element(item)
            else:
                parts = take_apart(item, wanted)
                if if_ is not None and not if_(*parts):
                    continue
                value = element(*parts)
            if flat:
                for inner in value:
                    yield inner
            else:
                yield value
    return generator(genexpr)(iter(iterable), arity(element, "for_"))
`

func blocks() []object.Member {
	value := func(name string) object.Row { return object.Arg(name, object.Any) }
	helpers := []object.Member{
		object.Func("arity", object.Rows{value("function"), value("caller")}, arity, ""),
		object.Func("take_apart", object.Rows{object.Arg("item", object.Items), object.Arg("wanted", object.Int)}, takeApart, ""),
		object.Func("caught", object.Rows{value("error")}, func(in *object.Interp, args object.Args) (starlark.Value, error) {
			in.Caught(args.At(0).(*object.Object))
			return nil, nil
		}, ""),
	}
	body := object.Arg("body", object.Callable)
	loop := object.Rows{
		value("iterable"), object.Arg("element", object.Callable),
		object.Arg("if_", object.Optional(object.Callable, nil)).Default(starlark.None),
		object.Arg("flat", object.Bool).Default(starlark.False),
	}
	return []object.Member{
		object.Scripted(object.Func("try_", object.Rows{body, object.Rest("classes", "")}, nil,
			"The try statement: `value, error = try_(body, KeyError)`. Calls `body` and returns its result and None, "+
				"or None and the exception. Catches only instances of `classes`, if any are given."), trySource, helpers...),
		object.Scripted(object.Func("with_", object.Rows{value("manager"), body}, nil,
			"The with statement: `with_(open(path), lambda f: f.read())`. Calls `body` between the manager's `__enter__` "+
				"and `__exit__`, with the result of `__enter__` if it has a parameter, and returns its result."), withSource, helpers...),
		object.Scripted(object.Func("for_", loop, nil,
			"A generator expression: `for_(xs, lambda x: 2 * x, if_ = lambda x: x > 0)`. A function of several parameters "+
				"takes an item apart. With `flat`, each element is an iterable whose items are produced in turn."), forSource, helpers...),
	}
}

// arity returns how many parameters a script's function has, and 1 for any other.
func arity(_ *object.Interp, args object.Args) (starlark.Value, error) {
	if !object.IsCallable(args.At(0)) {
		return nil, fmt.Errorf("%s(): %w", show.Str(args.At(1)), object.WrongType(args.At(0), "a function"))
	}
	n := 1
	if fn, ok := args.At(0).(object.ScriptFunction); ok {
		if params, others := fn.Parameters(); len(params) > 0 || !others {
			n = len(params)
		}
	}
	return starlark.MakeInt(n), nil
}

func takeApart(_ *object.Interp, args object.Args) (starlark.Value, error) {
	switch parts, want := object.Get[starlark.Tuple](args, 0), args.Int(1); {
	case len(parts) < want:
		return nil, raise.ValueError.Errorf("not enough values to unpack (expected %d, got %d)", want, len(parts))
	case len(parts) > want:
		return nil, raise.ValueError.Errorf("too many values to unpack (expected %d, got %d)", want, len(parts))
	default:
		return parts, nil
	}
}
