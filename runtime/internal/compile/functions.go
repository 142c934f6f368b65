package compile

import (
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"nsstar/internal/ast"
	"nsstar/runtime/internal/vm"
	"nsstar/stdlib/unboxed"
)

// isSpread reports whether an argument is * or ** of something.
func isSpread(args []ast.Expr) bool { return slices.ContainsFunc(args, isStarred) }

func (f *function) call(e *ast.Call, to vm.Reg) {
	if isSpread(e.Args) {
		fn := f.value(e.Func)
		f.emitAt(e, vm.Instr{Op: vm.CallStarred, A: to, B: fn, Site: &vm.Site{Args: f.spread(e.Args)}})
		return
	}
	if f.isYield(e) {
		f.yield(e, e.Args[0], nameOf(e.Func) != "yield_", to)
		return
	}
	in := vm.Instr{Op: vm.Call, A: to, Site: &vm.Site{}}
	if method, ok := e.Func.(*ast.Attribute); ok {
		in.Flag, in.B = true, f.temps(2)
		f.method(method, in.B)
	} else {
		in.B = f.value(e.Func)
	}
	before := len(f.proto.Code)
	for _, arg := range e.Args {
		if k, ok := arg.(*ast.Keyword); ok {
			arg, in.Site.Names = k.Value, append(in.Site.Names, nameOf(k.Label))
		}
		in.Site.Args = append(in.Site.Args, f.value(arg))
	}
	if in.Flag && len(f.proto.Code) == before {
		if f.proto.Code[before-1].Flag = true; !f.yields {
			f.temps(vm.InlineRoom - 2)
		}
		f.inlinable = append(f.inlinable, f.proto.Code[before-1].Site)
		if f.loops > 0 && !f.yields { // Short methods use these most.
			f.pooled(unboxed.Int(0))
			f.pooled(unboxed.Int(1))
		}
	}
	f.emitAt(e, in)
}

// isYield reports whether a call is of the builtin yield_ or yield_from_, with one argument by position.
func (f *function) isYield(e *ast.Call) bool {
	name, ok := e.Func.(*ast.Name)
	if !ok || name.ID != "yield_" && name.ID != "yield_from_" || !f.Unit.Starlark || len(e.Args) != 1 {
		return false
	}
	_, named := e.Args[0].(*ast.Keyword)
	_, owner := f.resolve(f.scope, name.ID)
	return owner == nil && !named
}

// method looks up what is about to be called, into two registers.
func (f *function) method(e *ast.Attribute, to vm.Reg) {
	defer f.release(f.top)
	in := vm.Instr{Op: vm.GetMethod, A: to, Site: nameSite(nameOf(e.Label))}
	if c, ok := e.X.(*ast.Call); ok && nameOf(c.Func) == "super" && len(c.Args) == 2 && nameOf(c.Args[0]) != "" && nameOf(c.Args[1]) != "" {
		in.Op, in.B, in.Site.Args = vm.GetSuper, f.value(c.Func), f.values(c.Args)
	} else {
		in.B = f.value(e.X)
	}
	f.emitAt(e, in)
}

// spread collects arguments: those by position in a list, and then the others in a dict.
func (f *function) spread(args []ast.Expr) []vm.Reg {
	var positional, named []ast.Expr
	for _, arg := range args {
		star, _ := arg.(*ast.Starred)
		if _, ok := arg.(*ast.Keyword); ok || star != nil && star.Op == "**" {
			named = append(named, arg)
		} else {
			positional = append(positional, arg)
		}
	}
	regs := []vm.Reg{f.collection(ast.List, positional), f.collection(ast.Dict, nil)}
	for _, arg := range named {
		top := f.top
		var more vm.Reg
		if k, ok := arg.(*ast.Keyword); ok {
			more = f.collection(ast.Dict, []ast.Expr{&ast.Pair{Key: &ast.Value{Of: starlark.String(nameOf(k.Label))}, Value: k.Value}})
		} else {
			more = f.value(arg.(*ast.Starred).X)
		}
		f.emitAt(arg, vm.Instr{Op: vm.Extend, Flag: true, A: regs[1], B: more})
		f.release(top)
	}
	return regs
}

// nested begins the function of a node inside this one.
func (f *function) nested(node ast.Node, name string) *function {
	inner := f.newFunction(f, f.scopes[node], name, node.Where().Start)
	switch {
	case isClass(f.own):
		inner.proto.Name, inner.proto.Qualified = f.own.Node.(*ast.Class).Name.(*ast.Name).ID+"."+name, f.proto.Qualified+"."+name
	case f.parent != nil && !f.own.Global[name]:
		inner.proto.Qualified = f.proto.Qualified + ".<locals>." + name
	}
	return inner
}

// define makes the function of a def, which has a body, or of a lambda, which has a result.
func (f *function) define(node ast.Node, name string, params []ast.Expr, body *ast.Block, result ast.Expr, to vm.Reg) {
	inner, site := f.nested(node, name), new(vm.Site)
	p, starred, named := inner.proto, []string(nil), false
	for _, e := range params {
		param := e.(*ast.Param)
		if param.Prefix != "" {
			if named = true; param.Name != nil {
				starred = append(starred, nameOf(param.Name))
				p.Rest, p.Keywords = p.Rest || param.Prefix == "*", param.Prefix == "**"
			}
			continue
		}
		if param.Default != nil {
			p.Optional, site.Args = append(p.Optional, len(p.Params)), append(site.Args, f.value(param.Default))
		}
		if p.Params = append(p.Params, nameOf(param.Name)); !named {
			p.Positional++
		}
		if param.ByPosition {
			p.ByPosition++
		}
	}
	ast.Inspect(node, func(n ast.Node) bool {
		_, isYield := n.(*ast.Yield)
		name, isName := n.(*ast.Name)
		_, isDef := n.(*ast.Def)
		_, isLambda := n.(*ast.Lambda)
		inner.yields = inner.yields || isYield || isName && name.ID == "yield_"
		return n == node || !isDef && !isLambda
	})
	inner.declare(inner.own, slices.Concat(p.Params, starred))
	if p.Body = result; body != nil {
		doc, documented := docstring(body)
		p.Doc, p.Body = string(doc), onlyResult(body.Stmts, documented)
		inner.block(body)
	}
	site.Proto = inner.finish(result)
	f.emit(vm.Instr{Op: vm.NewFunction, A: to, Site: site})
}

func onlyResult(stmts []ast.Stmt, documented bool) ast.Expr {
	if documented {
		stmts = stmts[1:]
	}
	if len(stmts) == 1 {
		if s, ok := stmts[0].(*ast.Simple); ok && s.Keyword == "return" && len(s.Args) == 1 {
			return s.Args[0]
		}
	}
	return nil
}

// docstring returns the text that a block starts with, without the indentation of its lines.
func docstring(b *ast.Block) (starlark.String, bool) {
	if len(b.Stmts) == 0 {
		return "", false
	}
	s, ok := b.Stmts[0].(*ast.ExprStmt)
	if !ok {
		return "", false
	}
	text, ok := constantOf(s.X).(starlark.String)
	lines := strings.Split(strings.TrimLeft(string(text), " "), "\n")
	margin := len(text)
	for _, line := range lines[1:] {
		if rest := strings.TrimLeft(line, " "); rest != "" {
			margin = min(margin, len(line)-len(rest))
		}
	}
	if margin == len(text) {
		margin = 0
	}
	for i, line := range lines[1:] {
		lines[1+i] = line[min(margin, len(line)):]
	}
	return starlark.String(strings.Join(lines, "\n")), ok
}

// decorated binds a name to what build makes, passed through the decorators.
func (f *function) decorated(name ast.Expr, decorators []ast.Expr, build func(to vm.Reg)) {
	regs, r := f.values(decorators), f.temp()
	build(r)
	for i, decorator := range slices.Backward(regs) {
		f.emitAt(decorators[i], vm.Instr{Op: vm.Call, A: r, B: decorator, Site: &vm.Site{Args: []vm.Reg{r}}})
	}
	f.assign(name, r)
}

// class runs a class's body, as a function that fills in a dict, and makes the class of that.
func (f *function) class(s *ast.Class, to vm.Reg) {
	site := nameSite(nameOf(s.Name))
	args, members, body := f.spread(s.Args), f.collection(ast.Dict, nil), f.temp()
	site.Args = []vm.Reg{members, args[0], args[1]}

	inner := f.nested(s, site.Name)
	inner.proto.Params, inner.proto.Positional = []string{vm.ClassMembers}, 1
	cell := inner.declare(inner.own, inner.proto.Params)[1]
	inner.setMember("__classcell__", cell.reg)
	inner.setMember("__qualname__", inner.constant(starlark.String(inner.proto.Qualified)))
	if doc, ok := docstring(s.Body); ok {
		inner.setMember("__doc__", inner.constant(doc))
	}
	inner.block(s.Body)

	f.emitAt(s, vm.Instr{Op: vm.NewFunction, A: body, Site: &vm.Site{Proto: inner.finish(nil)}})
	f.emit(vm.Instr{Op: vm.Call, A: body, B: body, Site: &vm.Site{Args: []vm.Reg{members}}})
	f.emit(vm.Instr{Op: vm.NewClass, A: to, Site: site})
}
