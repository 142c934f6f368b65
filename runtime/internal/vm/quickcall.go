package vm

import (
	"slices"

	"go.starlark.net/starlark"

	"nsstar/kernel"
	"nsstar/stdlib"
	"nsstar/stdlib/hashed"
	"nsstar/stdlib/object"
	"nsstar/stdlib/unboxed"
)

// quickForm returns the quick form of a call, or nil.
func (m *Machine) quickForm(callee starlark.Value, self unboxed.Value, in *Instr) object.Quick {
	site := in.Site
	n := len(site.Args)
	if site.Names != nil || n > object.MaxQuick || n == object.MaxQuick && !self.Empty() {
		return nil
	}
	if method, ok := callee.(*valueMethod); ok {
		if part := slices.Index([]object.Opaque{"keys", "values", "items"}, method.Opaque); part >= 0 && n == 0 && in.Mask == LoopedOver {
			return m.quickLoop(hashed.Part(part))
		}
		return method.method.Quick(n)
	}
	if use := object.Use(in.Mask); (use == object.Discarded || use == object.Yielded) && !self.Empty() {
		if form := object.FleetingForm(callee, n, use); form != nil {
			return form
		}
	}
	if form := object.QuickForm(callee, n+int(bit(!self.Empty()))); form != nil {
		return form
	}
	fn, ok := callee.(starlark.Callable)
	if !ok {
		return nil
	}
	if !self.Empty() {
		return m.quickNumeric(&object.BoundMethod{Self: self.Box(), Func: fn}, self, n)
	}
	return m.quickNumeric(fn, self, n)
}

// quickLoop starts a loop over a part of a dict, with no view between.
//
//go:noinline
func (m *Machine) quickLoop(part hashed.Part) object.Quick {
	return func(_ *object.Interp, dict, _, _ unboxed.Value) unboxed.Value {
		c := m.newCursor()
		c.dict, c.part = dict.Ref().(*hashed.Dict).Cursor(), part
		return unboxed.Ref(c)
	}
}

// quickNumeric covers the functions of math and random, and the methods of one Random, self.
func (m *Machine) quickNumeric(fn starlark.Value, self unboxed.Value, n int) object.Quick {
	form, ok := stdlib.Numeric(m.in, fn, n)
	if !ok {
		return nil
	}
	quick := quickNumbers(form)
	if self.Empty() {
		return quick
	}
	return func(in *object.Interp, x, y, z unboxed.Value) (v unboxed.Value) {
		if x != self {
			return v
		}
		return quick(in, y, z, v)
	}
}

//go:noinline
func quickNumbers(form stdlib.NumericFunc) object.Quick {
	call, ints := form.Call, form.Ints
	if form.Arity == 0 && !ints {
		return func(*object.Interp, unboxed.Value, unboxed.Value, unboxed.Value) unboxed.Value {
			result, err := call(0, 0)
			if err != nil {
				kernel.Abort(err)
			}
			return unboxed.Float(result)
		}
	}
	return func(_ *object.Interp, x, y, _ unboxed.Value) (v unboxed.Value) {
		if !x.IsReal() && !x.Empty() || !y.Empty() && !y.IsReal() || ints && (x.IsFloat() || y.IsFloat()) {
			return v
		}
		result, err := call(x.Real(), y.Real())
		if err != nil {
			kernel.Abort(err)
		}
		if ints {
			return unboxed.Int(int64(result))
		}
		return unboxed.Float(result)
	}
}

// callQuick is the step of a Call whose function has a quick form.
func callQuick(m *Machine, f *frame, in *Instr) (*Instr, error) {
	r, site := f.registers(), in.Site
	if *r.at(in.B) != site.seen || r.at(site.self).Empty() == site.takesSelf {
		return call(m, f, in)
	}
	m.in.Epoch++
	if v := site.quick(m.in, *r.at(site.operands[0]), *r.at(site.operands[1]), *r.at(site.operands[2])); !v.Empty() {
		*r.at(in.A) = v
		return in.next(), nil
	}
	return m.callInFull(f, in)
}

// quicken makes a Call use the quick form that its site has found.
func (m *Machine) quicken(in *Instr) {
	site := in.Site
	in.Op, site.operands = quickCall, [...]Reg{Nothing, Nothing, Nothing}
	if site.self = Nothing; in.Flag {
		site.self = in.B + RegSize
	}
	site.operands[0] = site.self
	copy(site.operands[bit(site.takesSelf):], site.Args)
	if method, ok := site.seen.Ref().(*valueMethod); ok && method.Opaque == "get" {
		in.Op = getCall
	}
	switch op := m.intrinsics[site.seen]; {
	case in.Flag:
	case op == lenCall:
		in.Op = op
	case op == extremeCall:
		if in.Op, site.sign = op, 1; site.seen.Ref().(starlark.Callable).Name() == "min" {
			site.sign = -1
		}
	case op == constantCall && site.operands[0] < Nothing:
		if site.Const = site.quick(m.in, *m.frame.at(site.operands[0]), unboxed.Value{}, unboxed.Value{}); !site.Const.Empty() {
			in.Op = op
		}
	}
}

// callGet is callQuick for a dict's get.
func callGet(m *Machine, f *frame, in *Instr) (*Instr, error) {
	if r, site := f.registers(), in.Site; *r.at(in.B) == site.seen {
		switch place, _, sure := (*hashed.Dict)(r.at(site.operands[0]).Pointer()).Peek(*r.at(site.operands[1])); {
		case sure && place != nil:
			*f.at(in.A) = unboxed.Of(*place)
			return in.next(), nil
		case sure && len(in.Site.Args) == 2:
			*f.at(in.A) = *f.at(in.Site.Args[1])
			return in.next(), nil
		}
	}
	return callQuick(m, f, in)
}

// callValueMethod is the step of a Call of a method of str, list or the like, which keeps nothing of its arguments.
func callValueMethod(m *Machine, f *frame, in *Instr) (*Instr, error) {
	r := f.registers()
	if *r.at(in.B) != in.Site.seen {
		return call(m, f, in)
	}
	first := len(m.lent)
	for _, reg := range in.Site.Args {
		m.lent = append(m.lent, m.in.Box(*r.at(reg)))
	}
	m.in.Epoch++
	method := (*valueMethod)(r.at(in.B).Pointer()).method
	v, err := method.Call(m.in, r.at(in.B+RegSize).Ref(), slices.Clip(m.lent[first:]), nil)
	for i := first; i < len(m.lent); i++ {
		m.lent[i] = nil
	}
	m.lent = m.lent[:first]
	if err != nil {
		return nil, err
	}
	*r.at(in.A) = unboxed.Of(v)
	return in.next(), nil
}
