package cache

import "golang.org/x/sys/unix"

// These are only advice, so it does not matter if the system refuses it.

// UseHugePages asks for them, for memory that is read all over.
func UseHugePages(memory []byte) { _ = unix.Madvise(memory, unix.MADV_HUGEPAGE) }

// Populate asks for all the pages of memory that is about to be filled, in one fault.
func Populate(memory []byte) { _ = unix.Madvise(memory, unix.MADV_POPULATE_WRITE) }
