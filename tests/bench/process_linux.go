package main

import (
	"os"
	"syscall"
)

func peakBytes(state *os.ProcessState) float64 {
	return float64(state.SysUsage().(*syscall.Rusage).Maxrss) * 1024
}

func suspend(p *os.Process) (resume func()) {
	// Both signals fail harmlessly for a process that has just ended.
	_ = p.Signal(syscall.SIGSTOP)
	return func() { _ = p.Signal(syscall.SIGCONT) }
}
