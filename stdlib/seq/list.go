// Package seq gives Starlark's lists and strings what Python's need and they do
// not offer: a list's own slice, and text that is indexed by character.
package seq

import (
	"unsafe"

	"go.starlark.net/starlark"
)

// Items returns the list's own slice, to read or to change. Starlark has no
// other way to shorten a list without a call, or to sort one in place. A test
// checks that the slice is still the list's first field.
func Items(list *starlark.List) *[]starlark.Value {
	return (*[]starlark.Value)(unsafe.Pointer(list))
}

// Append adds an item. A list starts with room for several.
func Append(list *starlark.List, item starlark.Value) {
	items := Items(list)
	if cap(*items) == 0 {
		*items = make([]starlark.Value, 0, 4)
	}
	*items = append(*items, item)
}
