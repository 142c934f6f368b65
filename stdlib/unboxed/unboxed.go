// Package unboxed holds a script's values where they change often: in registers,
// variables and attributes. An int or a float is kept there as plain bits, so
// arithmetic allocates nothing.
package unboxed

import (
	"math"
	"unsafe"

	"go.starlark.net/starlark"

	"nsstar/kernel"
)

// A Value is an int64, a float64, any other starlark.Value, or empty. It has the
// layout of a Go interface, and is one unless ref is a tag. An int that
// does not fit in 32 bits may be held either way; see [Value.Exact].
type Value struct {
	word uint64
	ref  unsafe.Pointer
}

// This fails to compile where an interface is not two words of 64 bits.
var _ [unsafe.Sizeof(Value{})]byte = [unsafe.Sizeof(starlark.Value(nil))]byte{}

// An int and a float each have an address of their own as ref. Go allows a pointer
// to hold these, and puts nothing there.
const intTag, floatTag = 4096, 4097

// These never change.
var (
	// None is the Value of starlark.None.
	None = Ref(starlark.None)

	bools      = [2]Value{Ref(starlark.False), Ref(starlark.True)}
	floatType  = Ref(starlark.Float(0)).word
	stringType = Ref(starlark.String("")).word
	tupleType  = Ref(starlark.Tuple{}).word
	intType    = Ref(starlark.MakeInt(0)).word

	// Where it can, Starlark makes an int of 32 bits an address in a range that it
	// reserves. Elsewhere smallInts is 0.
	leastInt  = Ref(starlark.MakeInt(math.MinInt32)).ref
	smallInts = func() uintptr {
		if uintptr(Ref(starlark.MakeInt(math.MaxInt32)).ref)-uintptr(leastInt) == math.MaxUint32 {
			return math.MaxUint32 + 1
		}
		return 0
	}()
)

// Int returns n.
func Int(n int64) Value { return Value{uint64(n), unsafe.Add(nil, intTag)} }

// Float returns x.
func Float(x float64) Value { return Value{math.Float64bits(x), unsafe.Add(nil, floatTag)} }

// Num returns n as the int or float that Python would hold, if an int64 or a float64 can.
func Num(n kernel.Num) (v Value, ok bool) {
	if n.Int {
		return Int(int64(n.Float)), math.Abs(n.Float) < 1<<62
	}
	return Float(n.Float), true
}

// Bool returns b.
func Bool(b bool) Value {
	i := 0
	if b {
		i = 1
	}
	return bools[i]
}

// Ref is [Of] for a value that is known to be no int or float.
func Ref(v starlark.Value) Value { return *(*Value)(unsafe.Pointer(&v)) }

// Of returns v, which is empty for nil.
func Of(v starlark.Value) Value {
	x := *(*Value)(unsafe.Pointer(&v))
	if n := uintptr(x.ref) - uintptr(leastInt); n < smallInts {
		return Value{uint64(n) - 1<<31, unsafe.Add(nil, intTag)}
	}
	if x.word == floatType {
		return Value{*(*uint64)(x.ref), unsafe.Add(nil, floatTag)}
	}
	return x
}

// Empty reports whether v holds nothing, as an unbound variable does.
func (v Value) Empty() bool { return v.ref == nil }

// IsInt reports whether v is an unboxed int.
func (v Value) IsInt() bool { return uintptr(v.ref) == intTag }

// IsFloat reports whether v is a float.
func (v Value) IsFloat() bool { return uintptr(v.ref) == floatTag }

// IsNumber is IsInt or IsFloat.
func (v Value) IsNumber() bool { return uintptr(v.ref)-intTag < 2 }

// IsRef reports whether v is neither an unboxed number nor empty.
func (v Value) IsRef() bool { return uintptr(v.ref) > floatTag }

// IsNone reports whether v is None.
func (v Value) IsNone() bool { return v.word == None.word && v.IsRef() }

// IsBool reports whether v is True or False.
func (v Value) IsBool() bool { return v.word == bools[0].word && v.IsRef() }

// Int returns the number, if IsInt.
func (v Value) Int() int64 { return int64(v.word) }

// Float returns the number, if IsFloat.
func (v Value) Float() float64 { return math.Float64frombits(v.word) }

// Load is Float, straight from memory.
func (v *Value) Load() float64 { return *(*float64)(unsafe.Pointer(v)) }

// IsZero reports, if IsFloat, whether it is 0 of either sign.
func (v *Value) IsZero() bool { return v.word<<1 == 0 }

// Store sets the number, if IsFloat.
func (v *Value) Store(x float64) { *(*float64)(unsafe.Pointer(v)) = x }

// Bool returns the truth, if IsBool.
func (v Value) Bool() bool { return *(*bool)(v.ref) }

// Real returns the number as a float64, if IsNumber.
func (v Value) Real() float64 {
	if uintptr(v.ref) == intTag {
		return float64(int64(v.word))
	}
	return math.Float64frombits(v.word)
}

// IsReal reports whether v is a number that Real gives without rounding.
func (v Value) IsReal() bool { return v.IsFloat() || v.IsInt() && v.word+1<<53 <= 1<<54 }

// Ref returns v for a type assertion. It is nil for an unboxed number, and if v is empty.
func (v *Value) Ref() starlark.Value {
	if !v.IsRef() {
		return nil
	}
	return *(*starlark.Value)(unsafe.Pointer(v))
}

// Exact returns v with an int of up to 64 bits unboxed.
func (v Value) Exact() Value {
	if i, ok := v.Ref().(starlark.Int); ok {
		if n, ok := i.Int64(); ok {
			return Int(n)
		}
	}
	return v
}

// Box returns v as Go code knows it: nil if it is empty.
func (v Value) Box() starlark.Value {
	switch {
	case v.Empty():
		return nil
	case !v.IsNumber():
	case v.IsFloat():
		return starlark.Float(v.Float())
	case v.FitsBox():
		v = v.BoxedInt()
	default:
		return starlark.MakeInt64(v.Int())
	}
	return *(*starlark.Value)(unsafe.Pointer(&v))
}

// FitsBox reports, if IsInt, whether [Value.BoxedInt] may be called.
func (v Value) FitsBox() bool { return uintptr(v.word+1<<31) < smallInts }

// BoxedInt returns an int in the layout of a starlark.Int in an interface.
func (v Value) BoxedInt() Value { return Value{intType, unsafe.Add(leastInt, v.word+1<<31)} }

// IsString reports whether v is a starlark.String.
func (v Value) IsString() bool { return v.word == stringType && v.IsRef() }

// Text returns the string, if IsString.
func (v Value) Text() string { return *(*string)(v.ref) }

// IsTuple reports whether v is a starlark.Tuple.
func (v Value) IsTuple() bool { return v.word == tupleType && v.IsRef() }

// Tuple returns the items, if IsTuple.
func (v Value) Tuple() starlark.Tuple { return *(*starlark.Tuple)(v.ref) }

// SameType reports whether v is of the same Go type as other, which is no unboxed number.
func (v Value) SameType(other Value) bool { return v.word == other.word && v.IsRef() }

// TypeHash returns a number that depends only on the Go type of v, which is no unboxed number.
func (v Value) TypeHash() uint64 { return v.word >> 6 }

// Add adds n to the number, if IsInt.
func (v *Value) Add(n int64) { v.word += uint64(n) }

// Type returns a Value that serves for nothing but [Value.SameType], and keeps nothing alive.
func (v Value) Type() Value { return Value{word: v.word} }

// Clear makes v empty.
func (v *Value) Clear() { v.ref = nil }

// Pointer returns what v holds, for a v that is known to be of a pointer type.
func (v Value) Pointer() unsafe.Pointer { return v.ref }
