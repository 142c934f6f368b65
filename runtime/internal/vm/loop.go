package vm

import (
	"unsafe"

	"go.starlark.net/starlark"

	"nsstar/stdlib/hashed"
	"nsstar/stdlib/object"
	"nsstar/stdlib/seq"
	"nsstar/stdlib/unboxed"
)

// loop runs instructions until a step fails or goes back to Go code.
//
// A case either does its instruction and continues, or changes nothing and leaves
// it to the step. Nothing but m may be used again after a call that is not inlined, or
// Go would keep f, r and in on the stack. Nor may the loop grow much: Go inlines next to
// nothing into a function of over 5,000 nodes. m.frame is set only for such a call.
func (m *Machine) loop() error { //nolint:gocognit,gocyclo,cyclop,funlen,maintidx // See above.
	f := m.frame
	r, in := f.registers(), f.pc
	for {
		var (
			fn     *Function
			self   unboxed.Value
			callee *frame
			to     registers
			err    error
		)
		switch in.Op {
		case Move:
			*r.at(in.A), in = *r.at(in.B), in.next()
			continue
		case Const:
			*r.at(in.A), in = in.Site.Const, in.next()
			continue
		case Check:
			if !r.at(in.B).Empty() {
				in = in.next()
				continue
			}
		case Clear:
			*r.at(in.A), in = unboxed.Value{}, in.next()
			continue

		case GetGlobal:
			v := in.Site.Cell.Value
			if v.Empty() && in.Site.member != nil {
				v = in.Site.member.Value
			}
			if !v.Empty() {
				*r.at(in.A), in = v, in.next()
				continue
			}
		case SetGlobal:
			in.Site.Cell.Value, in = *r.at(in.B), in.next()
			continue
		case GetCell:
			if v := r.at(in.B).Cell().Value; !v.Empty() {
				*r.at(in.A), in = v, in.next()
				continue
			}
		case SetCell:
			r.at(in.A).Cell().Value, in = *r.at(in.B), in.next()
			continue
		case GetFree:
			if v := f.fn.free[in.B].Value; !v.Empty() {
				*r.at(in.A), in = v, in.next()
				continue
			}
		case SetFree:
			f.fn.free[in.A].Value, in = *r.at(in.B), in.next()
			continue

		// An int that is mixed with a float is rounded first, in Python as by Real.
		case Add, Add + inlined:
			x, y := r.at(in.B), r.at(in.C)
			if x.IsFloat() && y.IsFloat() {
				*r.at(in.A), in = unboxed.Float(x.Load()+y.Load()), in.next()
				continue
			}
			if x.IsInt() && y.IsInt() {
				if a, b := x.Int(), y.Int(); ((a+b)^a)&((a+b)^b) >= 0 {
					*r.at(in.A), in = unboxed.Int(a+b), in.next()
					continue
				}
			} else if x.IsNumber() && y.IsNumber() {
				*r.at(in.A), in = unboxed.Float(x.Real()+y.Real()), in.next()
				continue
			}
		case Subtract, Subtract + inlined:
			x, y := r.at(in.B), r.at(in.C)
			if x.IsFloat() && y.IsFloat() {
				*r.at(in.A), in = unboxed.Float(x.Load()-y.Load()), in.next()
				continue
			}
			if x.IsInt() && y.IsInt() {
				if a, b := x.Int(), y.Int(); (a^b)&((a-b)^a) >= 0 {
					*r.at(in.A), in = unboxed.Int(a-b), in.next()
					continue
				}
			} else if x.IsNumber() && y.IsNumber() {
				*r.at(in.A), in = unboxed.Float(x.Real()-y.Real()), in.next()
				continue
			}
		case Multiply, Multiply + inlined:
			x, y := r.at(in.B), r.at(in.C)
			if x.IsFloat() && y.IsFloat() {
				*r.at(in.A), in = unboxed.Float(x.Load()*y.Load()), in.next()
				continue
			}
			if x.IsInt() && y.IsInt() {
				if a, b := x.Int(), y.Int(); uint64(a+1<<31)|uint64(b+1<<31) < 1<<32 {
					*r.at(in.A), in = unboxed.Int(a*b), in.next()
					continue
				}
			} else if x.IsNumber() && y.IsNumber() {
				*r.at(in.A), in = unboxed.Float(x.Real()*y.Real()), in.next()
				continue
			}
		case Divide, Divide + inlined:
			if x, y := r.at(in.B), r.at(in.C); x.IsFloat() && y.IsFloat() && y.Load() != 0 {
				*r.at(in.A), in = unboxed.Float(x.Load()/y.Load()), in.next()
				continue
			}
			if x, y := *r.at(in.B), *r.at(in.C); x.IsReal() && y.IsReal() {
				if divisor := y.Real(); divisor != 0 {
					*r.at(in.A), in = unboxed.Float(x.Real()/divisor), in.next()
					continue
				}
			}
		case Quotient:
			if x, y := *r.at(in.B), *r.at(in.C); x.IsInt() && y.IsInt() && x.Int() >= 0 && y.Int() > 0 {
				*r.at(in.A), in = unboxed.Int(x.Int()/y.Int()), in.next()
				continue
			}
		case Modulo:
			if x, y := *r.at(in.B), *r.at(in.C); x.IsInt() && y.IsInt() && x.Int() >= 0 && y.Int() > 0 {
				*r.at(in.A), in = unboxed.Int(x.Int()%y.Int()), in.next()
				continue
			}

		case Compare, Compare + inlined:
			if x, y := r.at(in.B), r.at(in.C); x.IsInt() && y.IsInt() {
				*r.at(in.A), in = unboxed.Bool(intOrder(x.Int(), y.Int())&in.Mask != 0), in.next()
				continue
			}
			if x, y := r.at(in.B), r.at(in.C); x.IsReal() && y.IsReal() {
				*r.at(in.A), in = unboxed.Bool(floatOrder(x.Real(), y.Real())&in.Mask != 0), in.next()
				continue
			}
		case JumpCompare, JumpCompare + inlined:
			var outcome uint8
			if x, y := r.at(in.B), r.at(in.C); x.IsInt() && y.IsInt() {
				outcome = intOrder(x.Int(), y.Int())
			} else if x.IsFloat() && y.IsFloat() {
				outcome = floatOrder(x.Load(), y.Load())
			} else if x.IsReal() && y.IsReal() {
				outcome = floatOrder(x.Real(), y.Real())
			} else {
				break
			}
			if outcome&in.Mask != 0 {
				in = in.target()
				continue
			}
			in = in.next()
			continue
		case Jump:
			in = in.target()
			continue
		case Loop:
			if !m.in.Alert.Load() {
				in = in.target()
				continue
			}
		case JumpIf:
			if x := *r.at(in.B); x.IsBool() {
				if x.Bool() == in.Flag {
					in = in.target()
					continue
				}
				in = in.next()
				continue
			}
			var truth bool
			if x := r.at(in.B); x.SameType(samples.list) {
				truth = len(*seq.Items((*starlark.List)(x.Pointer()))) > 0
			} else if x.IsInt() {
				truth = x.Int() != 0
			} else if !x.IsNone() {
				break
			}
			if truth == in.Flag {
				in = in.target()
			} else {
				in = in.next()
			}
			continue
		case JumpIs:
			if x, y := *r.at(in.B), *r.at(in.C); x == y || x.IsNumber() && y.IsNumber() || x.SameType(samples.object) {
				if (x == y) == in.Flag {
					in = in.target()
				} else {
					in = in.next()
				}
				continue
			}
		case JumpNone:
			if r.at(in.B).IsNone() == in.Flag {
				in = in.target()
				continue
			}
			in = in.next()
			continue

		case UpdateAttr, UpdateAttr + inlined:
			if x, set := r.at(in.B), in.next().next(); x.SameType(samples.object) && set.Site.Assigns((*object.Object)(x.Pointer())) {
				slot, y, sign := set.Site.Slot((*object.Object)(x.Pointer())), r.at(in.next().C), int64(int8(in.Mask))
				if slot.IsModest() && y.IsModest() {
					slot.Add(sign * y.Int())
					in = set.next()
					continue
				}
				if slot.IsFloat() && y.IsFloat() {
					slot.Store(slot.Load() + float64(float64(sign)*y.Load()))
					in = set.next()
					continue
				}
			}
			fallthrough
		case GetAttr, GetAttr + inlined:
			if x := r.at(in.B); x.SameType(samples.object) {
				if o := (*object.Object)(x.Pointer()); in.Site.Reads(o) {
					if v := *in.Site.Slot(o); !v.Empty() {
						*r.at(in.A), in = v, in.next()
						continue
					}
				}
			}
		case SetAttr, SetAttr + inlined:
			if x := r.at(in.A); x.SameType(samples.object) {
				if o := (*object.Object)(x.Pointer()); in.Site.Assigns(o) {
					*in.Site.Slot(o), in = *r.at(in.B), in.next()
					continue
				}
			}
		case inlinedCall:
			if x, site := r.at(in.B), in.Site; x.SameType(samples.object) && site.Calls((*object.Object)(x.Pointer())) {
				in = site.other
				continue
			}
		case GetMethod, GetSpecial:
			x, site := *r.at(in.B), in.Site
			if x.SameType(samples.object) {
				if !site.Calls((*object.Object)(x.Pointer())) {
					break
				}
				if in.Flag && site.Method().SameType(samples.function) {
					fn, self, in = (*Function)(site.Method().Pointer()), x, in.next()
					goto method
				}
				*r.at(in.A), *r.at(in.A + RegSize), in = site.Method(), x, in.next()
				continue
			}
		case methodOfValue:
			if x := *r.at(in.B); x.SameType(in.Site.seen) {
				*r.at(in.A), *r.at(in.A + RegSize), in = in.Site.Const, x, in.next()
				continue
			}
		case memberOfModule:
			if v := in.Site.member.Value; *r.at(in.B) == in.Site.seen && !v.Empty() {
				*r.at(in.A), *r.at(in.A + RegSize), in = v, unboxed.Value{}, in.next()
				continue
			}
		case GetItem, GetItem + inlined:
			var items []starlark.Value
			if x := r.at(in.B); x.SameType(samples.list) {
				items = *seq.Items((*starlark.List)(x.Pointer()))
			} else if x.SameType(samples.tuple) {
				items = *(*starlark.Tuple)(x.Pointer())
			}
			if i := *r.at(in.C); i.IsInt() && uint64(i.Int()) < uint64(len(items)) {
				*r.at(in.A), in = unboxed.Of(items[i.Int()]), in.next()
				continue
			}
		case SetItem:
			if x, i := r.at(in.A), *r.at(in.C); x.SameType(samples.list) && i.IsInt() {
				items, v := *seq.Items((*starlark.List)(x.Pointer())), *r.at(in.B)
				if v.IsInt() && v.FitsBox() {
					v = v.BoxedInt()
				} else if v.IsFloat() && m.in.Boxer.HasFloats() {
					v = m.in.Boxer.BoxedFloat(v)
				}
				if v.IsRef() && uint64(i.Int()) < uint64(len(items)) {
					items[i.Int()], in = v.Ref(), in.next()
					continue
				}
			}

		case Iterate:
			if x := *r.at(in.B); x.SameType(samples.list) {
				if *r.at(in.A) = x; !in.Flag {
					*r.at(in.A + RegSize) = unboxed.Int(0)
				}
				in = in.next()
				continue
			}
		case Next:
			source, position := r.at(in.B), r.at(in.B+RegSize)
			if m.in.Alert.Load() {
				break
			}
			if source.SameType(samples.list) {
				if items := *seq.Items((*starlark.List)(source.Pointer())); uint64(position.Int()) < uint64(len(items)) {
					v := unboxed.Of(items[position.Int()])
					position.Add(1)
					*r.at(in.C), in = v, in.target()
					continue
				}
				in = in.next()
				continue
			} else if source.IsInt() && source.Int() > 0 { // of a range: how many are left
				v := unboxed.Int(position.Int())
				source.Add(-1)
				position.Add(r.at(in.B + 2*RegSize).Int())
				*r.at(in.C), in = v, in.target()
				continue
			}
		case NextPair:
			if x := r.at(in.B); x.SameType(samples.cursor) && !m.in.Alert.Load() {
				if c := (*cursor)(x.Pointer()); c.part == hashed.Items {
					if e := c.dict.Usual(); e != nil {
						pair := (*[2]Reg)(in.Site.Args)
						*r.at(pair[0]) = unboxed.Of(e[0])
						*r.at(pair[1]), in = unboxed.Of(e[1]), in.target()
						continue
					}
				}
			}

		case Call:
			x := r.at(in.B)
			if !x.SameType(samples.function) {
				break
			}
			if fn = (*Function)(x.Pointer()); in.Flag {
				if self = *r.at(in.B + RegSize); !self.Empty() {
					goto method
				}
			}
			if callee = fn.proto.idle; in.C != fn.arity || callee == nil || m.room <= 0 || m.in.Alert.Load() {
				break
			}
			to = callee.registers()
			goto enter
		case Return:
			if f.special {
				break
			}
			p, v, caller := f.fn.proto, *r.at(in.B), f.parent
			for reg := Reg(len(f.regs)-1) * RegSize; reg >= MinRegisters*RegSize; reg -= RegSize {
				r.at(reg).Clear()
			}
			r.at(0).Clear()
			r.at(RegSize).Clear()
			r.at(2 * RegSize).Clear()
			r.at(3 * RegSize).Clear()
			m.room++
			p.idle, f.parent = f, p.idle
			f, r, in = caller, caller.registers(), caller.pc
			*r.at(in.A), in = v, in.next()
			continue
		default:
		}

	step:
		f.pc, m.frame = in, f
		if in, err = m.steps[in.Op](m, f, in); in == nil || err != nil {
			return err
		}
		f = m.frame
		r = f.registers()
		continue

	method: // in is a Call of fn, with self first.
		if callee = fn.proto.idle; in.C+1 != fn.arity || callee == nil || m.room <= 0 || m.in.Alert.Load() {
			*r.at(in.B), *r.at(in.B + RegSize) = unboxed.Ref(fn), self
			goto step
		}
		*callee.at(0), to = self, registers{unsafe.Pointer(callee.at(RegSize))}
	enter: // The other arguments go to the registers from to on.
		for i := range in.C {
			*to.at(i * RegSize) = *r.at(in.Site.Args[i])
		}
		m.room--
		fn.proto.idle, f.pc, callee.fn, callee.parent = callee.parent, in, fn, f
		f, r, in = callee, callee.registers(), unsafe.SliceData(fn.proto.Code)
	}
}

// samples has a value of each type that the loop looks for. It never changes.
var samples = struct{ object, function, list, tuple, cursor unboxed.Value }{
	unboxed.Ref(new(object.Object)), unboxed.Ref(new(Function)), unboxed.Ref(new(starlark.List)), unboxed.Ref(starlark.Tuple{}), unboxed.Ref(new(cursor)),
}

func bit(b bool) uint8 {
	if b {
		return 1
	}
	return 0
}

// intOrder returns the outcome of a comparison, without branching.
func intOrder(x, y int64) uint8 { return 1 + bit(x >= y) + 2*bit(x > y) }

func floatOrder(x, y float64) uint8 {
	return Unordered >> ((bit(x > y) + 2*bit(x == y) + 3*bit(x < y)) & 3)
}
