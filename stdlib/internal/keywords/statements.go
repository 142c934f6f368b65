package keywords

import (
	"slices"

	"go.starlark.net/starlark"

	"nsstar/stdlib/hashed"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/show"
)

// newClass is class_. The member __keywords__, a dict, holds the keywords of the class statement.
func newClass(in *object.Interp, args object.Args) (starlark.Value, error) {
	if len(args.Rest) == 0 || args.Rest[0].Type() != "string" {
		return nil, raise.TypeError.Errorf("class_() takes the name of the class first, as a string")
	}
	name := show.Str(args.Rest[0])
	bases, err := object.Bases(name, args.Rest[1:])
	if err != nil {
		return nil, err
	}
	var keywords []starlark.Tuple
	members := slices.DeleteFunc(args.Keywords, func(pair starlark.Tuple) bool {
		d, ok := pair[1].(*hashed.Dict)
		if ok = ok && pair[0] == starlark.String("__keywords__"); ok {
			keywords = d.Items()
		}
		return ok
	})
	if slices.ContainsFunc(keywords, func(pair starlark.Tuple) bool { return pair[0].Type() != "string" }) {
		return nil, raise.TypeError.Errorf("class %s: keywords must be strings", name)
	}
	return in.NewClass(name, bases, members, keywords)
}

func generators() []object.Member {
	return []object.Member{
		object.Func("generator", object.Rows{object.Arg("function", object.Callable)}, func(in *object.Interp, args object.Args) (starlark.Value, error) {
			if fn, ok := args.At(0).(object.ScriptFunction); ok {
				return fn.AsGenerator(), nil
			}
			return nil, raise.TypeError.Errorf("generator(): got %s, want a function made by def or lambda", object.TypeName(args.At(0)))
		}, "Makes a function that uses `yield_` return a generator when it is called."),
		object.Scripted(object.Func("yield_", object.Rows{object.Arg("value", object.Any).Default(starlark.None)}, nil, "The yield expression."),
			"def yield_(value=None): return (yield value)"),
		object.Scripted(object.Func("yield_from_", object.Rows{object.Arg("iterable", object.Any)}, nil, "The `yield from` expression."),
			"def yield_from_(iterable): return (yield from iterable)"),
	}
}

func statements() []object.Member {
	declaration := func(name, doc string) object.Member {
		return object.Func(name, object.Rows{object.Rest("names", "")}, func(*object.Interp, object.Args) (starlark.Value, error) {
			return nil, raise.SyntaxError.Errorf("%s must be a statement of its own, with names in quotes", name)
		}, doc)
	}
	return []object.Member{
		object.Func("class_", object.Rows{object.Rest("name_and_bases", ""), object.Keywords("members", "")}, newClass,
			"The class statement: `class_(\"C\", Base, put = c_put)`."),
		object.Func("raise_", object.Rows{object.Arg("exception", object.Any).Default(starlark.None), object.Arg("cause", object.Any).Default(starlark.None)}, raiseStatement,
			"The raise statement. Without an exception, raises again the one that is being handled."),
		object.Func("import_", object.Rows{object.Arg("name", object.String)}, func(in *object.Interp, args object.Args) (starlark.Value, error) {
			return in.Import(args.Text(0))
		}, "Returns the module of a dotted name, or of a file that ends in .star."),
		declaration("global_", "The global statement: `global_(\"count\")`."),
		declaration("nonlocal_", "The nonlocal statement: `nonlocal_(\"count\")`."),
	}
}

func raiseStatement(in *object.Interp, args object.Args) (starlark.Value, error) {
	var exc, cause starlark.Value
	if args.At(0) != starlark.None {
		exc = args.At(0)
	}
	if args.Has(1) {
		cause = args.At(1)
	}
	return nil, in.RaiseFrom(exc, cause)
}
