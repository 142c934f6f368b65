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
	text, n := unsafe.Pointer(unsafe.StringData(s)), len(s)
	var x uint64
	if n >= 4 {
		x = uint64(*(*uint32)(text))<<32 | uint64(*(*uint32)(unsafe.Add(text, n-4)))
	} else {
		x = uint64(s[0])<<16 | uint64(*(*byte)(unsafe.Add(text, n>>1)))<<8 | uint64(s[n-1])
	}
	return int64(bits.ReverseBytes64((x + uint64(n)) * prime1))
}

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
