// Package cache has the processor's prefetch instruction, which Go does not offer.
package cache

import "unsafe"

// Prefetch starts to load the first bytes of what pointer points to. The
// instruction never faults, so any value will do.
func Prefetch(pointer any, bytes int) {
	type words struct{ kind, address uintptr }
	prefetch((*words)(unsafe.Pointer(&pointer)).address, bytes)
}
