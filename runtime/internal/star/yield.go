package star

import (
	"regexp"
	"slices"
	"strings"

	"go.starlark.net/syntax"

	"nsstar/internal/ast"
)

// The parser reserves the word yield and has no rule for it. So it is shown
// `not` in its place, or None if nothing follows. Python allows a yield only at
// the start of a statement, of an assigned value or of brackets, and there it
// takes all that follows: the same tree, without that `not`.

const misplacedYield = "a yield inside an expression needs brackets: (yield value)"

// yields is what the reader knows about the keyword, at the place that it has reached.
type yields struct {
	from       map[int]bool    // by the offset of each yield, whether it is a yield from
	function   *ast.Def        // the def that a yield would make a generator; nil if it may not stand here
	opened     syntax.Position // of the yield whose value is being read
	generators map[string]bool // whether the latest def of each name has one
}

var (
	bareYield = regexp.MustCompile(`^yield[ \t]*(?:[\n)#;]|$)`)
	yieldFrom = regexp.MustCompile(`^yield[ \t]+from\b`)
)

// hideYield changes the yield at the start of text to what the parser takes, and reports whether it is a yield from.
func hideYield(text []byte) (from bool) {
	if bareYield.Match(text) {
		copy(text, "None ")
		return false
	}
	length := max(len("yield"), len(yieldFrom.Find(text)))
	copy(text, "not"+strings.Repeat(" ", length-len("not")))
	return length > len("yield")
}

// hidesYield reports whether the not or None at pos stands for a yield.
func (r *reader) hidesYield(pos syntax.Position) bool {
	if len(r.yields.from) == 0 {
		return false
	}
	_, hidden := r.yields.from[r.at(pos).Start]
	return hidden
}

// checkYield refuses one that is inside an expression.
func (r *reader) checkYield(pos syntax.Position) {
	if r.hidesYield(pos) && pos != r.yields.opened {
		fail(pos, misplacedYield)
	}
}

// whole converts an expression that may be a yield.
func (r *reader) whole(x syntax.Expr) ast.Expr {
	if len(r.yields.from) == 0 || !r.hidesYield(syntax.Start(x)) {
		return r.expr(x)
	}
	start := syntax.Start(x)
	def := r.yields.function
	if def == nil {
		fail(start, "a yield must be in a def, and outside any lambda or comprehension")
	}
	def.Decorators = []ast.Expr{&ast.Name{Origin: def.Origin, ID: "generator", Builtin: true}}
	r.yields.opened = start
	return &ast.Yield{Origin: r.at(start), From: r.yields.from[r.at(start).Start], Value: r.expr(x)}
}

// enterFunction notes whose yields follow, until leave is called.
func (r *reader) enterFunction(def *ast.Def) (leave func()) {
	outer := r.yields.function
	r.yields.function = def
	return func() { r.yields.function = outer }
}

// checkBody refuses a generator as the body of try_ or with_, which would make it and never run it.
func (r *reader) checkBody(call *syntax.CallExpr) {
	fn, ok := call.Fn.(*syntax.Ident)
	if !ok {
		return
	}
	if at := slices.Index([]string{"try_", "with_"}, fn.Name); at >= 0 && at < len(call.Args) {
		if body, ok := call.Args[at].(*syntax.Ident); ok && r.yields.generators[body.Name] {
			fail(body.NamePos, "yield makes "+body.Name+" a generator, which "+fn.Name+" would not run: in a body, write yield_(value)")
		}
	}
}

// yieldCall turns a call of yield_ or yield_from_ into the expression, which spares the call.
func (r *reader) yieldCall(e ast.Expr) ast.Expr {
	call, ok := e.(*ast.Call)
	if !ok || len(call.Args) != 1 {
		return e
	}
	switch call.Args[0].(type) {
	case *ast.Keyword, *ast.Starred:
		return e
	}
	if name, ok := call.Func.(*ast.Name); ok && (name.ID == "yield_" || name.ID == "yield_from_") && !r.bound[name.ID] {
		return &ast.Yield{Origin: call.Origin, From: name.ID != "yield_", Value: call.Args[0]}
	}
	return e
}
