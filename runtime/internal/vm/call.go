package vm

import (
	"slices"

	"go.starlark.net/starlark"

	"nsstar/stdlib"
	"nsstar/stdlib/hashed"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/seq"
	"nsstar/stdlib/unboxed"
)

// CallInternal implements starlark.Callable. It keeps nothing of args.
func (fn *Function) CallInternal(_ *starlark.Thread, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	f, err := fn.bind(nil, args, kwargs)
	if err != nil {
		return nil, err
	}
	v, err := fn.m.enter(f)
	return fn.m.in.Box(v), err
}

// CallWith implements object.ScriptFunction.
func (fn *Function) CallWith(n int, x, y, z unboxed.Value) (unboxed.Value, error) {
	f := newFrame(fn)
	if n == int(fn.arity) {
		r := f.registers()
		*r.at(0), *r.at(RegSize), *r.at(2 * RegSize) = x, y, z // Those that the call lacks are empty.
		return fn.m.enter(f)
	}
	b := binding{frame: f}
	for _, v := range []unboxed.Value{x, y, z}[:n] {
		b.positional(v)
	}
	if err := b.finish(); err != nil {
		return unboxed.Value{}, err
	}
	return fn.m.enter(f)
}

// enter carries out a call that Go code has made. The result is empty after an error.
func (m *Machine) enter(f *frame) (v unboxed.Value, err error) {
	if f.fn.generator {
		return unboxed.Ref(m.newGenerator(f)), nil
	}
	f.special, f.entry = true, true
	if err = m.push(f); err == nil {
		if err = m.run(nil); err == nil {
			v = m.takeResult()
		}
	}
	return v, err
}

func (m *Machine) takeResult() (v unboxed.Value) {
	v, m.result = m.result, unboxed.Value{}
	return v
}

// begin ends a step by going on in callee, or by making a generator of it.
func (m *Machine) begin(f *frame, in *Instr, callee *frame, err error) (*Instr, error) {
	switch {
	case err != nil:
		return nil, err
	case callee.fn.generator:
		g := m.newGenerator(callee)
		callee.coroutine.forLoop = in.Mask == LoopedOver
		return f.set(in, g, nil)
	}
	return callee.pc, m.push(callee)
}

// leave is the step of Return.
func leave(m *Machine, f *frame, in *Instr) (*Instr, error) {
	v, entry, instance := *f.at(in.B), f.entry, f.instance
	m.pop()
	switch {
	case entry:
		m.result = v
		return nil, nil
	case instance == nil:
	case v.IsNone():
		v = unboxed.Ref(instance)
	default:
		return nil, raise.TypeError.Errorf("__init__() should return None, not '%s'", object.TypeName(v.Box()))
	}
	in = m.frame.pc
	*m.frame.at(in.A) = v
	return in.next(), nil
}

// scripted finds the script's function behind a bound method, an instance with
// __call__ or a class, and its first argument. That is a new instance if fresh is.
func scripted(callee starlark.Value) (fn *Function, self starlark.Value, fresh *object.Object) {
	switch callee := callee.(type) {
	case *Function:
		return callee, nil, nil
	case *object.BoundMethod:
		fn, _ = callee.Func.(*Function)
		return fn, callee.Self, nil
	case *object.Object:
		fn, _ = callee.Class().Member("__call__").(*Function)
		return fn, callee, nil
	case *object.Class:
		if fn, ok := callee.Initializer().(*Function); ok && !fn.generator {
			fresh = callee.Instance()
			return fn, fresh, fresh
		}
	}
	return nil, nil, nil
}

func call(m *Machine, f *frame, in *Instr) (*Instr, error) {
	site, callee, self := in.Site, f.at(in.B), f.self(in)
	in.Op = Call
	if fn, ok := callee.Ref().(*Function); ok {
		frame, err := fn.bindSite(self, f, site)
		return m.begin(f, in, frame, err)
	}
	if *callee != site.seen || self.Empty() == site.takesSelf {
		site.seen, site.takesSelf, site.quick = *callee, !self.Empty(), m.quickForm(callee.Ref(), self, in)
		site.direct = object.Direct(callee.Ref())
	}
	if site.quick != nil {
		m.quicken(in)
		return in, nil
	}
	if _, ok := callee.Ref().(*valueMethod); ok && site.Names == nil {
		in.Op = valueCall
	}
	return m.callInFull(f, in)
}

func (f *frame) self(in *Instr) (self unboxed.Value) {
	if in.Flag {
		self = *f.at(in.B + RegSize)
	}
	return self
}

// callInFull is the step of Call for what is no Function, and has no quick form or declines it.
func (m *Machine) callInFull(f *frame, in *Instr) (*Instr, error) {
	site, callee, self := in.Site, f.at(in.B), f.self(in)
	if site.direct != nil {
		args, kwargs := m.boxArguments(f, site, self)
		v, err := site.direct.CallInternal(nil, args, kwargs)
		return f.set(in, v, err)
	}
	if self.Empty() {
		if fn, first, fresh := scripted(callee.Ref()); fn != nil {
			if fresh != nil && fresh.Class().IsException() {
				var room [4]starlark.Value
				args := room[:0]
				for _, reg := range site.Args[:len(site.Args)-len(site.Names)] {
					args = append(args, m.box(f, reg))
				}
				object.SetArgs(fresh, args)
			}
			frame, err := fn.bindSite(unboxed.Of(first), f, site)
			if err == nil {
				frame.special, frame.instance = fresh != nil, fresh
			}
			return m.begin(f, in, frame, err)
		}
	}
	args, kwargs := m.boxArguments(f, site, self)
	switch native := callee.Ref().(type) {
	case *valueMethod:
		m.in.Epoch++
		v, err := native.method.Call(m.in, args[0], args[1:], kwargs)
		return f.set(in, v, err)
	case *object.Object:
		return m.callWith(f, in, native, args, kwargs)
	}
	v, err := m.in.CallKw(m.in.Box(*callee), args, kwargs)
	return f.set(in, v, err)
}

func (m *Machine) boxArguments(f *frame, site *Site, self unboxed.Value) (args starlark.Tuple, kwargs []starlark.Tuple) {
	n := len(site.Args) - len(site.Names)
	first := int(bit(!self.Empty()))
	if args = m.in.Arguments(first + n); first > 0 {
		args[0] = m.in.Box(self)
	}
	for i, reg := range site.Args[:n] {
		args[first+i] = m.in.Box(*f.at(reg))
	}
	if site.Names == nil {
		return args, nil
	}
	if site.keys == nil {
		for _, name := range site.Names {
			site.keys = append(site.keys, starlark.String(name))
		}
	}
	kwargs = m.in.Keywords(len(site.keys))
	for i, key := range site.keys {
		kwargs[i] = m.in.Arguments(2)
		kwargs[i][0], kwargs[i][1] = key, m.box(f, site.Args[n+i])
	}
	return args, kwargs
}

func callStarred(m *Machine, f *frame, in *Instr) (*Instr, error) {
	args := *seq.Items(f.at(in.Site.Args[0]).Ref().(*starlark.List))
	return m.callWith(f, in, m.box(f, in.B), slices.Clip(args), f.at(in.Site.Args[1]).Ref().(*hashed.Dict).Items())
}

// callWith ends a step with a call. Go's stack stays out of it wherever it can,
// so that yield_ works in the function that is called.
func (m *Machine) callWith(f *frame, in *Instr, callee starlark.Value, args starlark.Tuple, kwargs []starlark.Tuple) (*Instr, error) {
	if inner, first, named, ok := stdlib.Partial(callee); ok && len(named)*len(kwargs) == 0 {
		callee, args, kwargs = inner, slices.Concat(first, args), slices.Concat(named, kwargs)
	}
	if fn, self, fresh := scripted(callee); fn != nil {
		if fresh != nil && fresh.Class().IsException() {
			object.SetArgs(fresh, args)
		}
		frame, err := fn.bind(self, args, kwargs)
		if err == nil {
			frame.special, frame.instance = fresh != nil, fresh
		}
		return m.begin(f, in, frame, err)
	}
	v, err := m.in.CallKw(callee, args, kwargs)
	return f.set(in, v, err)
}
