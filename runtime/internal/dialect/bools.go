package dialect

import (
	"slices"
	"strings"

	"go.starlark.net/syntax"
)

// A Starlark bool is not a number, and a hook on every operand would slow all
// arithmetic. So the pass follows the bools through the file, by name alone:
// variables, attributes, parameters and string keys of one name count as one,
// and a collection or a function counts as what it holds or returns. A wrong
// guess costs a hook that does nothing.

// aBool is the name from which all bools flow.
const aBool = "True"

// flows says which names take their values from which.
type flows struct {
	into    map[string][]string
	params  map[string][]string // of the functions of each name, without self
	aliases map[string][]string // the functions that a method's or a class's name calls
	calls   []*syntax.CallExpr
}

// findBools returns the names that may stand for a bool.
func findBools(file *syntax.File) map[string]bool {
	f := &flows{into: map[string][]string{}, params: map[string][]string{}, aliases: map[string][]string{}}
	f.walk(file, "")
	for _, call := range f.calls {
		f.arguments(call)
	}
	found := map[string]bool{aBool: true}
	for pending := []string{aBool}; len(pending) > 0; pending = pending[1:] {
		for _, name := range f.into[pending[0]] {
			if !found[name] {
				found[name], pending = true, append(pending, name)
			}
		}
	}
	return found
}

func (p *pass) mayBeBool(x syntax.Expr) (may bool) {
	if p.final {
		sources(x, func(name string) { may = may || p.bools[name] })
	}
	return may
}

// walk records the flows below a node, which is in the function of that name.
func (f *flows) walk(root syntax.Node, function string) {
	syntax.Walk(root, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.DefStmt:
			if n != root {
				f.define(n)
				return false
			}
		case *syntax.ReturnStmt:
			f.flow(n.Result, function)
		case *syntax.AssignStmt:
			if n.Op == syntax.EQ || isBitwise(n.Op-syntax.PLUS_EQ+syntax.PLUS) {
				f.assign(n.LHS, n.RHS)
			}
		case *syntax.ForStmt:
			f.assign(n.Vars, n.X)
		case *syntax.ForClause:
			f.assign(n.Vars, n.X)
		case *syntax.BinaryExpr:
			if n.Op == syntax.EQ { // a keyword argument, or a default
				f.assign(n.X, n.Y)
			}
		case *syntax.DictEntry:
			f.flow(n.Value, stringIn(n.Key))
		case *syntax.CallExpr:
			f.call(n, function)
		}
		return true
	})
}

func (f *flows) define(def *syntax.DefStmt) {
	name := def.Name.Name
	f.params[name] = nil
	for _, param := range def.Params {
		eachName(param, func(id *syntax.Ident) {
			if id.Name != "self" && id.Name != "cls" {
				f.params[name] = append(f.params[name], id.Name)
			}
		})
	}
	f.walk(def, name)
}

func (f *flows) flow(value syntax.Expr, name string) {
	if name != "" {
		sources(value, func(source string) { f.into[source] = append(f.into[source], name) })
	}
}

func (f *flows) assign(target, value syntax.Expr) {
	switch x := unparen(target).(type) {
	case *syntax.TupleExpr:
		values, ok := unparen(value).(*syntax.TupleExpr)
		for i, part := range x.List {
			if ok && len(values.List) == len(x.List) {
				f.assign(part, values.List[i])
			} else {
				f.assign(part, value)
			}
		}
	case *syntax.IndexExpr:
		f.flow(value, stringIn(x.Y))
		f.assign(x.X, value)
	default:
		f.flow(value, nameOf(x))
	}
}

func (f *flows) call(call *syntax.CallExpr, function string) {
	f.calls = append(f.calls, call)
	for _, arg := range call.Args {
		switch nameOf(call.Fn) {
		case "append", "appendleft", "add", "extend", "insert", "put":
			if method, ok := call.Fn.(*syntax.DotExpr); ok {
				f.assign(method.X, arg)
			}
		case "yield_":
			f.flow(arg, function)
		case "class_":
			if member, ok := arg.(*syntax.BinaryExpr); ok {
				name := nameOf(member.X)
				if name == "__init__" {
					name = stringIn(call.Args[0])
				}
				f.aliases[name] = append(f.aliases[name], nameOf(member.Y))
			}
		}
	}
}

// arguments records the flows from a call's positional arguments to parameters.
func (f *flows) arguments(call *syntax.CallExpr) {
	name := nameOf(call.Fn)
	for _, function := range append([]string{name}, f.aliases[name]...) {
		params := f.params[function]
		for i, arg := range call.Args[:min(len(call.Args), len(params))] {
			f.flow(arg, params[i])
		}
	}
}

// sources visits the names from which an expression may take a bool.
func sources(x syntax.Expr, visit func(name string)) {
	var parts []syntax.Expr
	switch x := unparen(x).(type) {
	case *syntax.Ident, *syntax.DotExpr:
		visit(source(nameOf(x)))
	case *syntax.IndexExpr:
		if key := stringIn(x.Y); key != "" {
			visit(key)
		} else {
			parts = append(parts, x.X)
		}
	case *syntax.UnaryExpr:
		if x.Op == syntax.NOT {
			visit(aBool)
		}
	case *syntax.BinaryExpr:
		switch op := x.Op; {
		case isComparison(op) || op == syntax.IN || op == syntax.NOT_IN:
			visit(aBool)
		case op == syntax.AND || op == syntax.OR || isBitwise(op) || isSequence(x.X):
			parts = append(parts, x.X, x.Y)
		}
	case *syntax.CallExpr:
		parts = passedOn(x)
	case *syntax.CondExpr:
		parts = append(parts, x.True, x.False)
	case *syntax.TupleExpr:
		parts = x.List
	case *syntax.ListExpr:
		parts = x.List
	case *syntax.DictExpr:
		parts = x.List
	case *syntax.DictEntry:
		parts = append(parts, x.Value)
	case *syntax.SliceExpr:
		parts = append(parts, x.X)
	case *syntax.Comprehension:
		parts = append(parts, x.Body)
	case *syntax.LambdaExpr:
		parts = append(parts, x.Body)
	}
	for _, part := range parts {
		sources(part, visit)
	}
}

// source returns aBool for a name that stands for one in any file, and otherwise the name.
func source(name string) string {
	known := []string{
		"False", "all", "any", "bool", "callable", "empty", "endswith", "full", "hasattr", "isclose", "isdigit", "isfinite",
		"isinf", "isinstance", "isnan", "issubclass", "processed", "startswith", "triggered",
	}
	if strings.HasPrefix(name, "is_") || strings.HasPrefix(name, "has_") || slices.Contains(known, name) {
		return aBool
	}
	return name
}

// passedOn returns the parts of a call that its result may come from.
func passedOn(call *syntax.CallExpr) []syntax.Expr {
	parts := []syntax.Expr{call.Fn}
	switch nameOf(call.Fn) {
	case "copy", "get", "items", "pop", "popleft", "values":
		if method, ok := call.Fn.(*syntax.DotExpr); ok {
			parts = append(parts, method.X)
		}
		return append(parts, call.Args...)
	case "choice", "choices", "classmethod", "defaultdict", "deque", "enumerate", "for_", "fromkeys", "generator", "getattr", "list", "max",
		"min", "next", "process", "property", "reversed", "sorted", "staticmethod", "try_", "tuple", "with_", "yield_", "yield_from_", "zip":
		return append(parts, call.Args...)
	}
	return parts
}

func isBitwise(op syntax.Token) bool {
	return op == syntax.AMP || op == syntax.PIPE || op == syntax.CIRCUMFLEX
}

// nameOf returns the name of a variable or an attribute, or "".
func nameOf(x syntax.Expr) string {
	switch x := x.(type) {
	case *syntax.Ident:
		return x.Name
	case *syntax.DotExpr:
		return x.Name.Name
	}
	return ""
}

// stringIn returns the text of a string literal, or "".
func stringIn(x syntax.Expr) (text string) {
	if literal, ok := x.(*syntax.Literal); ok {
		text, _ = literal.Value.(string)
	}
	return text
}
