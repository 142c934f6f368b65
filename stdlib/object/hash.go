package object

import (
	"go.starlark.net/starlark"

	"nsstar/stdlib/hashed"
	"nsstar/stdlib/raise"
)

// varyingHashes counts the hashes that a run's scripts have asked for and that
// vary in CPython. What a __hash__ works out from one of those varies too.
type varyingHashes uint64

// HashOf is Python's hash.
func (in *Interp) HashOf(v starlark.Value) (int64, error) {
	code, err := hashed.Hash(v)
	if code.Varies {
		*State[varyingHashes](in)++
	}
	return code.Value, err
}

// Hash implements starlark.Value.
func (o *Object) Hash() (uint32, error) {
	code, err := o.HashCode()
	return uint32(code.Value), err
}

// HashCode implements hashed.Hasher.
func (o *Object) HashCode() (hashed.Code, error) {
	a, in := o.class.attribute("__hash__"), o.class.in
	if !a.defined() {
		return hashed.Code{Value: int64(o.ID() >> 4), Varies: true}, nil
	}
	if a.member == starlark.None {
		return hashed.Code{}, raise.TypeError.Errorf("unhashable type: '%s'", o.class.name)
	}
	if m, ok := a.member.(*method); ok && m.class == o.class.container {
		return hashed.Hash(Plain(o))
	}
	defer in.leave(in.enter())
	varying := State[varyingHashes](in)
	before := *varying
	v, err := o.Special("__hash__")
	if err != nil {
		return hashed.Code{}, err
	}
	if b, ok := v.(starlark.Bool); ok {
		v = IntOf(b)
	}
	n, ok := Plain(v).(starlark.Int)
	if !ok {
		return hashed.Code{}, raise.TypeError.Errorf("%s.__hash__ returned %s, want an int", o.class.name, TypeName(v))
	}
	code, _ := hashed.Hash(n) // An int has one.
	if small, ok := n.Int64(); ok && small != -1 {
		code.Value = small
	}
	code.Varies = *varying != before
	return code, nil
}
