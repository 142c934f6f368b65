package main

import (
	"errors"
	"fmt"
	"math"
	"os"

	"github.com/spf13/pflag"

	"nsstar/runtime"
	results "nsstar/runtime/report"
	"nsstar/stdlib/object"
)

// observation is what the user asked to see of a run, beyond its own output.
type observation struct {
	results.Options
	quiet bool
}

func (o *observation) addFlags(flags *pflag.FlagSet) {
	flags.StringVar(&o.FlowsPath, "flows", "", "write a row for each flow to `FILE`: CSV, or JSON if it ends in .json")
	flags.StringVar(&o.PagePath, "report", "", "write a self-contained HTML report to `FILE`")
	flags.Float64Var(&o.WarmUp, "warm-up", 0, "leave the packets created before this simulated time, in `SECONDS`, out of the flow table")
	flags.BoolVarP(&o.quiet, "quiet", "q", false, "show no progress")
}

// around calls run with options that have it observed, and then writes the files.
func (o *observation) around(options runtime.Options, run func(runtime.Options) error) error {
	if o.WarmUp != 0 && o.FlowsPath == "" && o.PagePath == "" {
		return usagef("--warm-up applies to the flow table: add --flows or --report")
	}
	if !(o.WarmUp >= 0) || math.IsInf(o.WarmUp, 0) {
		return usagef("--warm-up: got %v, want a finite number of seconds, zero or more", o.WarmUp)
	}
	o.Script, o.Seed, o.Version = options.Path, options.Seed, version()
	o.Command = append([]string{"nsstar"}, os.Args[1:]...)
	files, err := results.New(o.Options)
	if err != nil {
		return usageError{err}
	}
	var progress *results.Progress
	if !o.quiet && interactive(os.Stderr) {
		progress = results.NewProgress(os.Stderr)
		defer progress.Close()
		options.Stderr = progress.Beside(options.Stderr)
		if info, err := os.Stdout.Stat(); err != nil || !info.Mode().IsRegular() { // A pipe may lead to the terminal too.
			options.Stdout = progress.Beside(options.Stdout)
		}
	}
	options.Setup = func(in *object.Interp) error {
		if files.Attach(in); progress != nil {
			progress.Attach(in)
		}
		return nil
	}
	err = run(options)
	cause := err
	if status, _ := runtime.Status(err); status == 0 || errors.As(err, new(usageError)) {
		cause = nil
	}
	writeErr := files.Write(cause)
	if writeErr == nil {
		return err
	}
	if cause == nil {
		return writeErr
	}
	fmt.Fprintln(options.Stderr, "nsstar:", writeErr)
	return err
}
