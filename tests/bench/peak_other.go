//go:build !linux

package main

import (
	"math"
	"os"
)

// peakBytes is known on Linux only.
func peakBytes(*os.ProcessState) float64 { return math.NaN() }
