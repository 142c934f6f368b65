package hashed

import (
	"math/bits"

	"go.starlark.net/starlark"

	"nsstar/stdlib/unboxed"
)

// Most keys are small ints and names of a few letters. This file finds those without a call.

// hashWord hashes up to eight bytes of text. Each step can be undone, so no two of one length agree.
func hashWord(text uint64) int64 { return int64(bits.ReverseBytes64(text * prime1)) }

// Peek returns the place of a key's value, or nil if there is no such key, and its hash. It
// reports false if only Find can tell. The place serves until the keys change.
func (d *Dict) Peek(key unboxed.Value) (value *starlark.Value, hash int64, sure bool) {
	switch {
	case key.IsInt() && key.FitsBox():
		hash, key = hashInt(key.Int()), key.BoxedInt()
	case key.IsString() && unboxed.IsName(key.Text()):
		hash = hashWord(unboxed.NameBits(key.Text()))
	case key.IsString() && len(key.Text()) == 1:
		hash = hashWord(uint64(key.Text()[0]))
	default:
		return nil, 0, false
	}
	var e *entry
	if d.slots == nil {
		for i := 0; ; i++ {
			if i == len(d.entries) {
				return nil, hash, true
			}
			if e = &d.entries[i]; e.hash == hash {
				break
			}
		}
	} else {
		for i, perturb := uint64(hash), uint64(hash); ; i = 5*i + perturb + 1 {
			n := int(d.slots[i&uint64(len(d.slots)-1)])
			if n > 0 {
				if e = &d.entries[n-1]; e.hash == hash {
					break
				}
			} else if n == vacant {
				return nil, hash, true
			}
			perturb >>= 5
		}
	}
	own := unboxed.Ref(e.key)
	return &e.value, hash, own == key || own.IsString() && key.IsString() && len(own.Text()) == len(key.Text())
}

// Put is SetKey for an unboxed key.
func (d *Dict) Put(key unboxed.Value, v starlark.Value) error {
	switch place, hash, sure := d.Peek(key); {
	case !sure:
		return d.SetKey(key.Box(), v)
	case place != nil:
		*place = v
	default:
		d.add(entry{key.Box(), v, hash})
	}
	return nil
}
