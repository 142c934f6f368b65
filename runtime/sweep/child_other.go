//go:build !linux

package sweep

import "syscall"

// tiedToParent has no effect here: a worker whose sweep is killed outright
// finishes its shard, and writes what a second worker would.
func tiedToParent() *syscall.SysProcAttr { return nil }
