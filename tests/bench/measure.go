package main

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os/exec"
	"slices"
	"time"
)

// usage is what a whole process printed and cost.
type usage struct {
	output    string
	seconds   float64 // of CPU, user and system, on all threads
	megabytes float64 // resident at the peak
	cut       bool    // it was stopped before its end
}

// patience is how long a run may last. ns.py needs more than half an hour for the long dumbbell.
const patience = 150 * time.Second

// measure runs a program several times, and returns the run of median cost.
func measure(times int, program string, args ...string) (usage, error) {
	var runs []usage
	for range times {
		var stderr bytes.Buffer
		ctx, cancel := context.WithTimeout(context.Background(), patience)
		cmd := exec.CommandContext(ctx, program, args...)
		cmd.Stderr = &stderr
		output, err := cmd.Output()
		cut := ctx.Err() != nil
		if cancel(); err != nil && !cut {
			return usage{}, fmt.Errorf("%v: %w\n%s", cmd, err, &stderr)
		}
		state := cmd.ProcessState
		runs = append(runs, usage{string(output), (state.UserTime() + state.SystemTime()).Seconds(), peakBytes(state) / 1e6, cut})
	}
	slices.SortFunc(runs, func(a, b usage) int { return cmp.Compare(a.seconds, b.seconds) })
	return runs[times/2], nil
}

// hopRate returns the packet-hops a CPU second of a run whose output begins "hops N".
func hopRate(run usage, err error) (float64, error) {
	var hops float64
	if err == nil {
		_, err = fmt.Sscanf(run.output, "hops %f", &hops)
	}
	return hops / run.seconds, err
}
