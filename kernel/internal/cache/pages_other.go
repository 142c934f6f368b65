//go:build !linux

package cache

// UseHugePages does nothing but on Linux.
func UseHugePages([]byte) {}

// Populate does nothing but on Linux.
func Populate([]byte) {}
