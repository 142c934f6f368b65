package runtime

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"nsstar/bindings"
	"nsstar/internal/ast"
	"nsstar/runtime/internal/compile"
	"nsstar/runtime/python"
	"nsstar/stdlib/hashed"
	"nsstar/stdlib/object"
	"nsstar/stdlib/ops"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/show"
)

// evaluation declares the builtins that reach the compiler, or the caller's variables.
func evaluation() *object.Module {
	scope := func(name string) object.Row { return object.Arg(name, object.Any).Default(starlark.None) }
	params := object.Rows{object.Arg("source", object.String), scope("globals"), scope("locals")}
	return &object.Module{Name: "builtins", Members: []object.Member{
		object.Func("eval", params, func(in *object.Interp, args object.Args) (starlark.Value, error) {
			text := strings.TrimSpace(args.Text(0))
			if err := checkExpression(in, text); err != nil {
				return nil, err
			}
			return evaluate(in, text, args)
		}, "The value of a Python expression, among the caller's variables or those of the given dicts."),
		object.Func("exec", params, func(in *object.Interp, args object.Args) (starlark.Value, error) {
			_, err := evaluate(in, args.Text(0), args)
			return nil, err
		}, "Runs Python statements, among the caller's variables or those of the given dicts."),
		object.Func("globals", nil, func(in *object.Interp, _ object.Args) (starlark.Value, error) {
			return variablesOf(in, in.Caller()), nil
		}, "The calling module's variables, as a dict."),
		object.Func("locals", nil, func(in *object.Interp, _ object.Args) (starlark.Value, error) {
			return localsOf(in), nil
		}, "A copy of the calling function's variables, as a dict."),
	}}
}

func checkExpression(in *object.Interp, text string) error {
	file, err := python.Parse("<string>", decode([]byte(text)), library{*object.State[*loader](in)})
	if fault, ok := errors.AsType[syntax.Error](err); ok {
		return syntaxKind(fault).Errorf("%s", fault.Msg)
	}
	if stmts := file.Body.Stmts; len(stmts) == 1 {
		if _, ok := stmts[0].(*ast.ExprStmt); ok {
			return nil
		}
	}
	return raise.SyntaxError.Errorf("invalid syntax: eval takes one expression")
}

// variables is a module's own dict.
type variables struct {
	bindings.LiveDict
	module *object.Namespace
}

// variablesOf takes nil for no module.
func variablesOf(in *object.Interp, module *object.Namespace) starlark.Value {
	if module == nil {
		return new(hashed.Dict)
	}
	return variables{bindings.Variables(in, module), module}
}

func localsOf(in *object.Interp) starlark.Value {
	pairs, inFunction := in.Locals()
	if !inFunction {
		return variablesOf(in, in.Caller())
	}
	d := new(hashed.Dict)
	for _, pair := range pairs {
		_ = d.SetKey(pair[0], pair[1]) // A string is a key.
	}
	return d
}

// evaluate runs text in the calling module or, where dicts or a function's variables
// are to be seen, in a module of its own. What it binds there goes to the last dict.
func evaluate(in *object.Interp, text string, args object.Args) (starlark.Value, error) {
	var scopes []starlark.Value
	_, inFunction := in.Locals()
	switch globals, locals := args.At(1), args.At(2); {
	case globals != starlark.None && locals != starlark.None:
		scopes = []starlark.Value{globals, locals}
	case globals != starlark.None:
		if own, ok := globals.(variables); ok {
			return runText(in, text, own.module)
		}
		scopes = []starlark.Value{globals}
	case locals != starlark.None:
		scopes = []starlark.Value{variablesOf(in, in.Caller()), locals}
	case inFunction || in.Caller() == nil:
		scopes = []starlark.Value{variablesOf(in, in.Caller()), localsOf(in)}
	default:
		return runText(in, text, in.Caller())
	}
	module, before := in.NewNamespace("builtins"), starlark.StringDict{}
	for _, scope := range scopes {
		entries, ok := object.Plain(scope).(*hashed.Dict)
		if !ok {
			return nil, object.WrongType(scope, "a dict of variables")
		}
		for name, v := range entries.Entries() {
			module.Set(show.Str(name), v)
		}
	}
	for _, name := range module.Variables() {
		before[name] = module.Variable(name)
	}
	result, err := runText(in, text, module)
	last := scopes[len(scopes)-1]
	for _, name := range slices.Concat(before.Keys(), module.InOrder()) {
		if v := module.Variable(name); v == nil {
			_ = ops.DelItem(in, last, starlark.String(name)) // It may have come from the other dict.
		} else if before[name] == nil || !object.Identical(v, before[name]) {
			err = cmp.Or(err, ops.SetItem(in, last, starlark.String(name), v))
		}
	}
	return result, err
}

func runText(in *object.Interp, text string, module *object.Namespace) (starlark.Value, error) {
	if len(text) > maxScriptSize {
		return nil, raise.Limitf("the text is larger than %s, the limit for a script", show.Size(maxScriptSize))
	}
	l := *object.State[*loader](in)
	v, err := l.exec(decode([]byte(text)), true, compile.Options{Path: "<string>", Module: module, Result: true})
	if fault, ok := err.(syntax.Error); ok { //nolint:errorlint // One that is wrapped is of a file that the text imports.
		return nil, syntaxKind(fault).Errorf("%s", fault.Msg)
	}
	return v, err
}

func syntaxKind(fault syntax.Error) raise.Kind {
	switch {
	case strings.Contains(fault.Msg, "tabs and spaces"):
		return "TabError"
	case strings.Contains(fault.Msg, "indent"):
		return "IndentationError"
	}
	return raise.SyntaxError
}
