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

// ListOf returns a list of a copy of some strings or bytes. A short one takes one
// allocation, and keeps its first items for as long as it lasts.
func ListOf(parts []starlark.Value) *starlark.List {
	var list *starlark.List
	var room []starlark.Value
	switch n := len(parts); {
	case n <= 3:
		both := new(withRoom[[3]starlark.Value])
		list, room = &both.list, both.room[:n]
	case n <= 6:
		both := new(withRoom[[6]starlark.Value])
		list, room = &both.list, both.room[:n]
	default:
		list, room = new(starlark.List), make([]starlark.Value, n)
	}
	copy(room, parts)
	*Items(list) = room
	return list
}

type withRoom[Room any] struct {
	list starlark.List
	room Room
}
