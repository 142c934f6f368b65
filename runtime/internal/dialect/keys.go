package dialect

import (
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/syntax"
)

// An odd key equals a key of another type: a bool, a named tuple, an IntEnum's
// member. Only a file that may have one pays for looking it up as Python does.

// survey finds which of the values that need hooks the file may have.
func (p *pass) survey(file *syntax.File) {
	p.bools = findBools(file)
	loaded := map[string]bool{}
	syntax.Walk(file, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.LoadStmt:
			for _, id := range n.To {
				loaded[id.Name] = true
			}
		case *syntax.Ident:
			p.wideText = p.wideText || slices.Contains([]string{"bytes", "digest", "encode", "pack", "randbytes", "to_bytes"}, n.Name)
			p.oddKeys = p.oddKeys || slices.Contains([]string{"IntEnum", "IntFlag", "NamedTuple", "StrEnum", "namedtuple"}, n.Name)
		case *syntax.CallExpr:
			p.oddKeys = p.oddKeys || isName(n.Fn, "class_") && slices.ContainsFunc(n.Args, isImmutableType)
		case *syntax.DotExpr:
			// Another file's enum shows as Priority.HIGH.
			class := nameOf(n.X)
			_, inModule := n.X.(*syntax.DotExpr)
			p.oddKeys = p.oddKeys || isCapitals(n.Name.Name) && (loaded[class] || inModule || p.Imported) && isCapitals(class[:min(len(class), 1)])
		}
		return true
	})
}

func isImmutableType(x syntax.Expr) bool {
	return slices.Contains([]string{"float", "int", "str", "tuple"}, nameOf(x))
}

func isCapitals(name string) bool {
	return name == strings.ToUpper(name) && name != strings.ToLower(name)
}

func (p *pass) mayBeOddKey(x syntax.Expr) bool { return p.oddKeys || p.mayBeBool(x) }

// callee rewrites the function of a call, which may be a method that takes a key.
func (p *pass) callee(call *syntax.CallExpr) syntax.Expr {
	method, ok := call.Fn.(*syntax.DotExpr)
	takesKey := ok && len(call.Args) > 0 && slices.Contains([]string{"add", "discard", "get", "pop", "remove", "setdefault"}, method.Name.Name)
	out := p.expr(call.Fn)
	if takesKey && p.mayBeOddKey(call.Args[0]) {
		// $methods may be needed too, and passes on what it does not know.
		holder := &out.(*syntax.DotExpr).X
		if p.IsMethod(method.Name.Name) {
			holder = &(*holder).(*syntax.IndexExpr).Y
		}
		*holder = p.hook("keyed", method.Dot, *holder)
	}
	return out
}

// dict rewrites a dict display. Starlark's refuses a key that comes twice.
func (p *pass) dict(x *syntax.DictExpr) syntax.Expr {
	entries := each(x.List, p.expr)
	literals := map[string]bool{}
	var items []syntax.Expr
	for _, entry := range entries {
		entry := entry.(*syntax.DictEntry)
		if key, ok := entry.Key.(*syntax.Literal); ok && key.Token != syntax.FLOAT {
			literals[fmt.Sprint(key.Value)] = true
		}
		items = append(items, entry.Key, entry.Value)
	}
	if len(entries) <= max(len(literals), 1) {
		return &syntax.DictExpr{Lbrace: x.Lbrace, List: entries, Rbrace: x.Rbrace}
	}
	return p.hook("dict", x.Lbrace, tuple(x.Lbrace, items...))
}
