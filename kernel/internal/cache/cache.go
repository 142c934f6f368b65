// Package cache has what Go does not offer: the processor's prefetch instruction, and advice on pages.
package cache

import "unsafe"

// Prefetch starts to load the first bytes of what pointer points to. The
// instruction never faults, so any value will do.
func Prefetch(pointer any, bytes int) {
	type words struct{ kind, address uintptr }
	prefetch((*words)(unsafe.Pointer(&pointer)).address, bytes)
}
