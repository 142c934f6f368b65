//go:build !linux

package main

import (
	"math"
	"os"
)

// peakBytes is known on Linux only.
func peakBytes(*os.ProcessState) float64 { return math.NaN() }

// suspend works on Linux only. Elsewhere the two programs share the machine.
func suspend(*os.Process) (resume func()) { return func() {} }
