package hashed

import (
	"math/bits"
	"unsafe"

	"go.starlark.net/starlark"

	"nsstar/stdlib/unboxed"
)

// Most keys are small ints and names of a few letters. This file finds those without a call.

// maxName is the length of the longest string whose hash no other of that length has.
const maxName = 8

// hashName hashes a string of 1 to maxName bytes. Each step can be undone.
func hashName(s string) int64 {
	return int64(bits.ReverseBytes64((nameBits(s) + uint64(len(s))) * prime1))
}

// nameBits has every byte of such a string. Names of mixed lengths would defeat a branch on the length.
func nameBits(s string) uint64 {
	text, last := unsafe.Pointer(unsafe.StringData(s)), len(s)-2
	if last < 0 {
		return uint64(*(*byte)(text))
	}
	return two(text, 0) | two(text, min(last, 2))<<16 | two(text, min(last, 4))<<32 | two(text, last)<<48
}

func two(text unsafe.Pointer, i int) uint64 { return uint64(*(*uint16)(unsafe.Add(text, i))) }

// Peek returns the place of a key's value, or nil if there is no such key, and its hash. It
// reports false if only Find can tell. The place serves until the keys change.
func (d *Dict) Peek(key unboxed.Value) (value *starlark.Value, hash int64, sure bool) {
	switch {
	case key.IsInt() && key.FitsBox():
		hash, key = hashInt(key.Int()), key.BoxedInt()
	case key.IsString() && uint(len(key.Text())-1) < maxName:
		hash = hashName(key.Text())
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
