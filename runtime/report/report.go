// Package report shows what happened in a run: the flow table, an HTML page,
// a trace of its packets, and a line of progress. Observing a run never changes it.
package report

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"strings"
	"sync/atomic"

	"nsstar/bindings"
	"nsstar/elements"
	"nsstar/internal/wholefile"
	"nsstar/runtime/internal/shell"
	"nsstar/runtime/internal/table"
	"nsstar/runtime/report/internal/page"
	"nsstar/runtime/report/internal/places"
	"nsstar/runtime/report/internal/record"
	"nsstar/runtime/report/internal/trace"
	"nsstar/stdlib"
	"nsstar/stdlib/object"
	"nsstar/transport/flowtable"
)

// A Report observes one run.
type Report struct {
	opts     Options
	networks networks
	page     page.Run
	settled  atomic.Bool // the script has ended, so all this may be read

	trace     *trace.Trace // nil for none
	traceFile atomic.Pointer[wholefile.File]
}

// maxHistories is how many environments the page draws. The table has them all.
const maxHistories = 12

// New checks that the files can be written, and returns a report to attach to a run.
func New(opts Options) (*Report, error) {
	r := &Report{opts: opts}
	if opts.TracePath != "" {
		r.trace = trace.New(trace.Filter{Flows: opts.TraceFlows, Places: opts.TracePlaces, From: opts.TraceFrom, Until: opts.TraceUntil}, r.openTrace)
	}
	return r, opts.check()
}

func (r *Report) openTrace() (table.Writer, error) {
	file, err := wholefile.Create(r.opts.TracePath)
	if err != nil {
		return nil, err
	}
	r.traceFile.Store(file)
	return table.For(r.opts.TracePath, file, trace.Columns()), nil
}

// Attach has the report observe a run. Call it from runtime.Options.Setup.
func (r *Report) Attach(in *object.Interp) {
	if !r.opts.Any() {
		return
	}
	bindings.OnNetwork(in, r.observe)
	in.AtExit(func() error {
		defer r.settled.Store(true)
		r.networks.close()
		for _, n := range r.networks.all {
			r.finish(n)
			if r.opts.WarmUp > n.now && n.sent {
				in.Warn("the simulation ended before the warm-up of %v s did, so its flow table counts no packet", r.opts.WarmUp)
			}
		}
		if r.trace != nil && r.networks.sentAny() {
			flows, spots := r.trace.Unmet()
			for _, name := range flows {
				in.Warn("the trace has nothing of flow %q: no packet had that ID in the time that it covers", name)
			}
			for _, name := range spots {
				in.Warn("the trace has nothing at %q: no event was at a place of that name in the time that it covers", name)
			}
		}
		if r.opts.PagePath != "" {
			for _, figure := range stdlib.Figures(in) {
				r.page.Figures = append(r.page.Figures, page.Figure{Name: figure.Name, Figure: figure.Figure})
			}
		}
		return nil
	})
}

func (r *Report) observe(net *elements.Network) {
	n, names := r.networks.add(net), places.NewNames(net)
	if r.trace != nil {
		r.trace.Follow(net, names, n.number)
	}
	if r.opts.FlowsPath == "" && r.opts.PagePath == "" {
		return
	}
	warmUp := r.opts.WarmUp
	if warmUp == 0 {
		warmUp = math.Inf(-1)
	}
	// Neither call can be too late on a new network.
	ledger, _ := flowtable.Of(net)
	n.table, _ = ledger.Table(warmUp)
	if r.opts.PagePath != "" && n.number <= maxHistories {
		n.history, n.names = record.New(net, n.table, warmUp), names
	}
}

// finish closes a network's records, with the script's values still in reach.
func (r *Report) finish(n *network) {
	switch {
	case n.history == nil && n.sent:
		r.page.LeftOut++
	case n.history != nil && n.table.Totals().Created > 0:
		r.page.Networks = append(r.page.Networks, page.NewNetwork(n.number, n.table, n.history, n.names))
	}
}

// Write writes the files, once the run has ended. If it was cut short, cause
// says why, and the files are marked as partial. A run that failed before its
// first packet, or that had to be abandoned, leaves the files as they were.
func (r *Report) Write(cause error) error {
	if !r.settled.Load() || cause != nil && !r.networks.sentAny() {
		if file := r.traceFile.Load(); file != nil {
			_ = file.Commit(errors.New("abandoned"))
		}
		return nil
	}
	var errs []error
	note := func(path string, err error) {
		if err != nil {
			errs = append(errs, fmt.Errorf("cannot write %s: %w", path, err))
		}
	}
	if r.trace != nil {
		err := r.trace.Close(cause != nil)
		if file := r.traceFile.Load(); file != nil {
			err = file.Commit(err)
		}
		note(r.opts.TracePath, err)
	}
	note(r.opts.FlowsPath, writeFile(r.opts.FlowsPath, func(w io.Writer) error { return r.writeFlows(w, cause != nil) }))
	note(r.opts.PagePath, writeFile(r.opts.PagePath, func(w io.Writer) error { return r.writePage(w, cause) }))
	return errors.Join(errs...)
}

func writeFile(path string, write func(io.Writer) error) error {
	if path == "" {
		return nil
	}
	file, err := wholefile.Create(path)
	if err != nil {
		return err
	}
	buffered := bufio.NewWriterSize(file, 1<<16)
	if err = write(buffered); err == nil {
		err = buffered.Flush()
	}
	return file.Commit(err)
}

func (r *Report) writePage(w io.Writer, cause error) error {
	run := r.page
	run.Script, run.Command, run.Version = filepath.Base(r.opts.Script), shell.Line(r.opts.Command...), r.opts.Version
	run.Seed, run.WarmUp, run.Numbered = r.opts.Seed, r.opts.WarmUp, len(r.networks.all) > 1
	if cause != nil {
		run.Partial, _, _ = strings.Cut(cause.Error(), "\n")
	}
	return page.Write(w, run)
}
