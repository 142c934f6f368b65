// Package dialect compiles a Starlark syntax tree so that it means what the same
// text means in Python.
//
// Wherever the two differ, an operand is passed through a hook: `for x in xs`
// becomes `for x in $iter[xs]`. Hooks are indexed, not called, which costs a few
// nanoseconds and no allocation, and no script can spell their names.
//
// The pass also implements global_ and nonlocal_, by moving just the variables
// that they name: a global into the module's map of predeclared names, and a
// local into a cell.
package dialect

import (
	"fmt"
	"maps"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"nsstar/kernel"
	"nsstar/stdlib/object"
)

// Options describe the surroundings of a file.
type Options struct {
	// Builtins lists the names that the file may use without binding them.
	Builtins []string
	// IsMethod reports whether an attribute is one that $methods supplies.
	IsMethod func(name string) bool
	// Imported makes every global an attribute of the module.
	Imported bool
	// Lenient reports an undefined name only when it is reached, as Python does.
	Lenient bool
	// Names holds what functions are called in messages, where that is not their def's name.
	Names map[*syntax.DefStmt]string
}

// A Program is a compiled file.
type Program struct {
	*starlark.Program
	object.Code
	// Needs lists the predeclared names that the program reads: builtins, hooks,
	// and globals that it may bind later.
	Needs []string
	// Variables lists the names that the file binds, in any scope.
	Variables []string
	// Params lists the parameters of the functions of each name.
	Params map[string][]string
}

// Compile rewrites, resolves and compiles a file, which it consumes. Its errors
// are a syntax.Error or a resolve.ErrorList.
func Compile(file *syntax.File, opts Options) (_ *Program, err error) {
	defer kernel.Catch(&err)
	p := &pass{
		Options: opts, program: &Program{Params: map[string][]string{}},
		scopes: map[syntax.Node]*scope{}, hooks: map[string]bool{},
		functions: map[string]bool{}, functionAttrs: map[string]bool{}, functionsAt: map[object.Place]int{},
	}
	p.program.Bodies, p.program.InPlace = map[object.Place]syntax.Expr{}, map[object.Place]bool{}

	// The first rewriting only finds out which variables have to move.
	p.file(file)
	p.final, p.renamed = true, nil
	p.survey(file)
	stmts := p.file(file)

	start := syntax.MakePosition(&file.Path, 1, 1)
	stmts = slices.Concat(p.prologue(start), stmts, []syntax.Stmt{&syntax.ExprStmt{X: ident(start, lastName)}})
	file = &syntax.File{Path: file.Path, Stmts: stmts, Options: object.FileOptions()}
	p.program.Program, err = starlark.FileProgram(file, p.isPredeclared)
	return p.program, err
}

// A pass rewrites one file. It builds new nodes and leaves the old ones, which
// Interp.Body hands out, but the two trees share their identifiers.
type pass struct {
	Options
	program *Program
	final   bool
	// wideText says that the file has bytes, or a string that is not ASCII. Only
	// such a file pays for indexing them as Python does.
	wideText bool
	// oddKeys says that the file has named tuples, or enums that extend int or str.
	oddKeys bool
	bools   map[string]bool // the names that may stand for a bool

	scopes        map[syntax.Node]*scope
	top, scope    *scope
	inBody        int // how many functions with a Body enclose this place
	indirect      int // how many reads have become attributes of the module
	depth         int
	hooks         map[string]bool // that are used
	functions     map[string]bool // names that a def binds
	functionAttrs map[string]bool // attributes that are set on those
	functionsAt   map[object.Place]int
	renamed       []renamedDef
}

func (p *pass) file(file *syntax.File) []syntax.Stmt {
	p.top = p.enter(file, nil, file.Stmts)
	defer p.leave()
	return p.stmts(file.Stmts)
}

// hook returns the expression $name[x].
func (p *pass) hook(name string, pos syntax.Position, x syntax.Expr) syntax.Expr {
	return &syntax.IndexExpr{X: p.hookName(name, pos), Lbrack: pos, Y: x, Rbrack: pos}
}

func (p *pass) hookName(name string, pos syntax.Position) *syntax.Ident {
	p.hooks[name] = true
	return ident(pos, "$$"+name)
}

// prologue copies the hooks to globals, which are quicker to read than predeclared names.
func (p *pass) prologue(pos syntax.Position) (stmts []syntax.Stmt) {
	for _, name := range slices.Sorted(maps.Keys(p.hooks)) {
		stmts = append(stmts, assign(pos, ident(pos, "$$"+name), ident(pos, "$"+name)))
	}
	return stmts
}

// lastName is the last statement of the file. By the time that the resolver asks
// about it, it has seen every def.
const lastName = "$end"

func (p *pass) isPredeclared(name string) bool {
	if name == lastName {
		p.restoreNames()
	}
	if name == "None" || name == "True" || name == "False" {
		return false
	}
	p.program.Needs = append(p.program.Needs, name)
	return true
}

func fail(pos syntax.Position, format string, args ...any) {
	kernel.Abort(syntax.Error{Pos: pos, Msg: fmt.Sprintf(format, args...)})
}

func ident(pos syntax.Position, name string) *syntax.Ident {
	return &syntax.Ident{NamePos: pos, Name: name}
}

func assign(pos syntax.Position, target, value syntax.Expr) syntax.Stmt {
	return &syntax.AssignStmt{OpPos: pos, Op: syntax.EQ, LHS: target, RHS: value}
}

func dot(x syntax.Expr, pos syntax.Position, name string) syntax.Expr {
	return &syntax.DotExpr{X: x, Dot: pos, NamePos: pos, Name: ident(pos, name)}
}

func tuple(pos syntax.Position, items ...syntax.Expr) syntax.Expr {
	return &syntax.TupleExpr{Lparen: pos, List: items, Rparen: pos}
}

func unparen(x syntax.Expr) syntax.Expr {
	for {
		paren, ok := x.(*syntax.ParenExpr)
		if !ok {
			return x
		}
		x = paren.X
	}
}
