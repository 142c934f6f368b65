package sweep

import "syscall"

// tiedToParent makes a child end when its parent is killed outright, so that
// no worker outlives the lock of its sweep.
func tiedToParent() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
}
