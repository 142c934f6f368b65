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
			number float64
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

		// An int that is mixed with a float is rounded first, as in Python.
		case Add, Add + inlined:
			if x, y := r.at(in.B), r.at(in.C); x.IsFloat() {
				if y.IsFloat() {
					number = x.Load() + y.Load()
					goto chain
				} else if y.IsInt() {
					number = x.Load() + float64(y.Int())
					goto chain
				}
			} else if x.IsInt() {
				if a, b := x.Int(), y.Int(); y.IsInt() && ((a+b)^a)&((a+b)^b) >= 0 {
					*r.at(in.A), in = unboxed.Int(a+b), in.next()
					continue
				} else if y.IsFloat() {
					number = float64(a) + y.Load()
					goto chain
				}
			}
		case Subtract, Subtract + inlined:
			if x, y := r.at(in.B), r.at(in.C); x.IsFloat() {
				if y.IsFloat() {
					number = x.Load() - y.Load()
					goto chain
				} else if y.IsInt() {
					number = x.Load() - float64(y.Int())
					goto chain
				}
			} else if x.IsInt() {
				if a, b := x.Int(), y.Int(); y.IsInt() && (a^b)&((a-b)^a) >= 0 {
					*r.at(in.A), in = unboxed.Int(a-b), in.next()
					continue
				} else if y.IsFloat() {
					number = float64(a) - y.Load()
					goto chain
				}
			}
		case Multiply, Multiply + inlined:
			if x, y := r.at(in.B), r.at(in.C); x.IsFloat() {
				if y.IsFloat() {
					number = float64(x.Load() * y.Load())
					goto chain
				} else if y.IsInt() {
					number = float64(x.Load() * float64(y.Int()))
					goto chain
				}
			} else if x.IsInt() {
				if a, b := x.Int(), y.Int(); y.IsInt() && uint64(a+1<<31)|uint64(b+1<<31) < 1<<32 {
					*r.at(in.A), in = unboxed.Int(a*b), in.next()
					continue
				} else if y.IsFloat() {
					number = float64(float64(a) * y.Load())
					goto chain
				}
			}
		case Divide, Divide + inlined:
			if x, y := r.at(in.B), r.at(in.C); x.IsFloat() && y.IsFloat() && !y.IsZero() {
				number = x.Load() / y.Load()
				goto chain
			} else if x.IsInt() && y.IsFloat() && !y.IsZero() {
				number = float64(x.Int()) / y.Load()
				goto chain
			} else if x.IsReal() && y.IsInt() && y.IsReal() && y.Int() != 0 {
				number = x.Real() / float64(y.Int())
				goto chain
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
				slot, y := set.Site.Slot((*object.Object)(x.Pointer())), r.at(in.next().C)
				if step := int64(int8(in.Mask)) * y.Int(); slot.IsInt() && y.IsInt() && (slot.Int()+step)^slot.Int() >= 0 { // An overflow changes the sign.
					slot.Add(step)
					in = set.next()
					continue
				}
				if slot.IsFloat() && y.IsFloat() {
					slot.Store(slot.Load() + float64(float64(int8(in.Mask))*y.Load()))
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
				if o := (*object.Object)(x.Pointer()); in.Site.Assigns(o) && !in.Site.Slot(o).Empty() || in.Site.Extend(o) {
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
			// A list starts with its items, so a pointer to one serves as a tuple's does.
			if x, i := r.at(in.B), r.at(in.C); i.IsInt() && (x.SameType(samples.list) || x.IsTuple()) && uint64(i.Int()) < uint64(len(x.Tuple())) {
				*r.at(in.A), in = unboxed.Of(x.Tuple()[i.Int()]), in.next()
				continue
			}
		case SetItem:
			if x, i := r.at(in.A), r.at(in.C); i.IsInt() && x.SameType(samples.list) {
				items, v := *seq.Items((*starlark.List)(x.Pointer())), *r.at(in.B)
				if v.IsInt() && v.FitsBox() {
					v = v.BoxedInt()
				} else if v.IsFloat() && m.in.Boxer.HasFloats() {
					v = m.in.Boxer.BoxedFloat(v)
				}
				if v.IsRef() && uint64(i.Int()) < uint64(len(items)) {
					*(*unboxed.Value)(unsafe.Pointer(&items[i.Int()])), in = v, in.next()
					continue
				}
			}

		case Format:
			if x := *r.at(in.B); in.Flag && (x.IsInt() || x.IsString()) {
				*r.at(in.A), in = x, in.next() // Join writes an int itself.
				continue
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
			state := (*[3]unboxed.Value)(unsafe.Pointer(r.at(in.B)))
			if m.in.Alert.Load() {
				break
			}
			if state[0].SameType(samples.list) {
				if items, i := state[0].Tuple(), state[1].Int(); uint64(i) < uint64(len(items)) {
					state[1].Add(1)
					*r.at(in.C), in = unboxed.Of(items[i]), in.target()
					continue
				}
				in = in.next()
				continue
			} else if state[0].IsInt() && state[0].Int() > 0 { // of a range: how many are left
				v := unboxed.Int(state[1].Int())
				state[0].Add(-1)
				state[1].Add(state[2].Int())
				*r.at(in.C), in = v, in.target()
				continue
			}
		case NextPair:
			if m.in.Alert.Load() {
				break
			}
			if x := r.at(in.B); x.SameType(samples.cursor) {
				if c := (*cursor)(x.Pointer()); c.part == hashed.Items {
					if e := c.dict.Usual(); e != nil {
						pair := (*[2]Reg)(in.Site.Args)
						*r.at(pair[0]) = unboxed.Of(e[0])
						*r.at(pair[1]), in = unboxed.Of(e[1]), in.target()
						continue
					}
				}
			}

		case extremeCall:
			site := in.Site
			if x, y := r.at(site.operands[0]), r.at(site.operands[1]); *r.at(in.B) == site.seen && x.IsFloat() && y.IsFloat() {
				if float64(site.sign*y.Load()) > float64(site.sign*x.Load()) {
					x = y
				}
				*r.at(in.A), in = unboxed.Float(x.Load()), in.next()
				continue
			}
		case constantCall:
			if *r.at(in.B) == in.Site.seen {
				*r.at(in.A), in = in.Site.Const, in.next()
				continue
			}
		case lenCall:
			if x := r.at(in.Site.operands[0]); *r.at(in.B) == in.Site.seen && x.SameType(samples.list) {
				*r.at(in.A), in = unboxed.Int(int64((*starlark.List)(x.Pointer()).Len())), in.next()
				continue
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
			for reg := Reg(f.size-1) * RegSize; reg >= MinRegisters*RegSize; reg -= RegSize {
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
		f.mark(in)
		m.frame = f
		if in, err = m.steps[in.Op](m, f, in); in == nil || err != nil {
			return err
		}
		f = m.frame
		r = f.registers()
		continue

	chain: // number is the result of in.
		switch in.Mask {
		case ThenAdd:
			if y := r.at(in.next().C); y.IsFloat() {
				number, in = number+y.Load(), in.next()
				goto chain
			}
		case ThenAdd + AsRight:
			if y := r.at(in.next().B); y.IsFloat() {
				number, in = y.Load()+number, in.next()
				goto chain
			}
		case ThenSubtract:
			if y := r.at(in.next().C); y.IsFloat() {
				number, in = number-y.Load(), in.next()
				goto chain
			}
		case ThenSubtract + AsRight:
			if y := r.at(in.next().B); y.IsFloat() {
				number, in = y.Load()-number, in.next()
				goto chain
			}
		case ThenMultiply:
			if y := r.at(in.next().C); y.IsFloat() {
				number, in = float64(number*y.Load()), in.next()
				goto chain
			}
		case ThenMultiply + AsRight:
			if y := r.at(in.next().B); y.IsFloat() {
				number, in = float64(y.Load()*number), in.next()
				goto chain
			}
		case ThenDivide:
			if y := r.at(in.next().C); y.IsFloat() && !y.IsZero() {
				number, in = number/y.Load(), in.next()
				goto chain
			}
		case ThenDivide + AsRight:
			if y := r.at(in.next().B); y.IsFloat() && number != 0 {
				number, in = y.Load()/number, in.next()
				goto chain
			}
		}
		*r.at(in.A), in = unboxed.Float(number), in.next()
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
		f.mark(in)
		fn.proto.idle, callee.fn, callee.parent = callee.parent, fn, f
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
