package object_test

import (
	"testing"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"nsstar/stdlib/object"
)

func TestBodyGivesLiveVariables(t *testing.T) {
	// watch(f) returns a function that gives the variables in f's body, or None if it has none.
	watch := object.Func("watch", object.Rows{object.Arg("f", object.Any)}, func(in *object.Interp, args object.Args) (starlark.Value, error) {
		fn := args.At(0).(*starlark.Function)
		body := in.Body(fn)
		if body == nil {
			return nil, nil
		}
		var reads []func() starlark.Value
		syntax.Walk(body, func(n syntax.Node) bool {
			if id, ok := n.(*syntax.Ident); ok && in.Variable(fn, id) != nil {
				reads = append(reads, in.Variable(fn, id))
			}
			return true
		})
		return in.Bind(object.Func("read", nil, func(*object.Interp, object.Args) (starlark.Value, error) {
			var values starlark.Tuple
			for _, read := range reads {
				values = append(values, read())
			}
			return values, nil
		}, "")), nil
	}, "")
	check(t, `load("m", "watch")`, map[string]string{
		"gap = 1\nread = watch(lambda p: p % gap < gap)\ngap = 2\nprint(read())": "(2, 2)",
		"def f():\n    'Doc.'\n    return True\nprint(watch(f)())":               "(True,)",
		"def f():\n    x = 1\n    return x\nprint(watch(f))":                     "None",
		`
def outer(a, b):
    def change():
        nonlocal_("a")
        a = 5
    read = watch(lambda: a + b)
    change()
    b = 6
    return read()
print(outer(1, 2))`: "(5, 6)",
	}, watch)
}
