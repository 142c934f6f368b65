// Package machine finds out how much memory the process may use.
package machine

// Memory returns the bytes of memory that the machine has, or that the process's
// container allows if that is less. It returns 0 if it cannot tell.
func Memory() int64 { return memory() }
