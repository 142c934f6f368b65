package vm

import (
	"go.starlark.net/starlark"

	"nsstar/stdlib"
	"nsstar/stdlib/object"
	"nsstar/stdlib/unboxed"
)

func getAttr(m *Machine, f *frame, in *Instr) (*Instr, error) {
	site := in.Site
	switch x := f.at(in.B).Ref().(type) {
	case *object.Object:
		if v := site.Quickly(x); !v.Empty() {
			return f.setUnboxed(in, v, nil)
		}
		if getter, ok := site.Getter(x).(*Function); ok && getter.arity == 1 {
			callee := newFrame(getter)
			callee.regs()[0] = *f.at(in.B)
			return callee.pc, m.push(callee)
		}
		v, err := site.Get(x)
		return f.setUnboxed(in, v, err)
	case *object.Class:
		v, err := x.Attr(site.Name)
		if v != nil || site.Name != "__call__" {
			return f.set(in, v, err)
		}
	case *object.Namespace:
		if v := site.memberOf(x); !v.Empty() {
			*f.at(in.A) = v
			return in.next(), nil
		}
	}
	v, err := m.in.GetAttr(m.box(f, in.B), site.Name)
	return f.set(in, v, err)
}

// memberOf returns the variable of a module that the site names, if it has a value yet.
func (s *Site) memberOf(module *object.Namespace) unboxed.Value {
	if s.seen != unboxed.Ref(module) {
		s.seen, s.member = unboxed.Ref(module), module.Cell(s.Name)
	}
	return s.member.Value
}

func setAttr(m *Machine, f *frame, in *Instr) (*Instr, error) {
	if o, ok := f.at(in.A).Ref().(*object.Object); ok {
		return in.next(), in.Site.Set(o, *f.at(in.B))
	}
	return in.next(), m.in.SetAttr(m.box(f, in.A), in.Site.Name, m.box(f, in.B))
}

func delAttr(m *Machine, f *frame, in *Instr) (*Instr, error) {
	return in.next(), m.in.DelAttr(m.box(f, in.B), in.Site.Name)
}

// A valueMethod is a method of a type such as str or list. It takes the receiver
// first, and is only ever in a register between GetMethod and Call.
type valueMethod struct {
	object.Opaque
	method *stdlib.Method
}

func getMethod(m *Machine, f *frame, in *Instr) (*Instr, error) {
	x, site := *f.at(in.B), in.Site
	switch in.Op = GetMethod; holder := x.Ref().(type) {
	case *object.Object:
		if site.FindMethod(holder) {
			if method := site.Method(); in.Flag && site.Calls(holder) && method.SameType(samples.function) {
				in.inline(f, (*Function)(method.Pointer()))
			}
			return f.setMethod(in, site.Method(), x)
		}
	case *object.Namespace:
		site.memberOf(holder)
		in.Op = memberOfModule
	case nil:
	default:
		if method := stdlib.MethodOf(holder, site.Name); method != nil {
			site.seen, site.member, site.Const = x.Type(), nil, unboxed.Ref(&valueMethod{object.Opaque(site.Name), method})
			in.Op = methodOfValue
			return f.setMethod(in, site.Const, x)
		}
	}
	v, err := m.in.GetAttr(m.in.Box(x), site.Name)
	if err != nil {
		return nil, err
	}
	return f.setMethod(in, unboxed.Of(v), unboxed.Value{})
}

func (f *frame) setMethod(in *Instr, fn, self unboxed.Value) (*Instr, error) {
	*f.at(in.A), *f.at(in.A + RegSize) = fn, self
	return in.next(), nil
}

func getSuper(m *Machine, f *frame, in *Instr) (*Instr, error) {
	site := in.Site
	fn, class, self := *f.at(in.B), f.at(site.Args[0]), f.at(site.Args[1])
	if site.seen.Empty() {
		site.seen = unboxed.Of(m.builtin("super"))
	}
	after, isClass := class.Ref().(*object.Class)
	if o, ok := self.Ref().(*object.Object); ok && isClass && fn == site.seen {
		if method := site.Super(o, after); method != nil {
			return f.setMethod(in, unboxed.Ref(method), *self)
		}
	}
	v, err := m.in.Call(fn.Box(), class.Box(), self.Box())
	if err == nil {
		v, err = m.in.GetAttr(v, site.Name)
	}
	if err != nil {
		return nil, err
	}
	return f.setMethod(in, unboxed.Of(v), unboxed.Value{})
}

// builtin returns a builtin as it was before any script replaced it, or nil.
func (m *Machine) builtin(name string) starlark.Value { return m.builtins.Original(name) }
