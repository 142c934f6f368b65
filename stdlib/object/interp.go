package object

import (
	"context"
	"errors"
	"fmt"
	"io"

	"go.starlark.net/starlark"

	"nsstar/kernel"
	"nsstar/stdlib/seq"
	"nsstar/stdlib/unboxed"
)

// Options describe the surroundings of a run. The zero value is a run with no
// modules that discards its output.
type Options struct {
	Args           []string // sys.argv, the script's path first
	Seed           int64
	MixSeed        bool     // mix Seed into the seeds that the script gives, so that it cannot make two runs the same
	Dir            string   // the working folder; "" is the process's
	OutputDir      string   // if set, takes every change below Dir, which stays as it is
	Sandbox        bool     // keep files below Dir, hide Environ, and refuse sockets
	MaxMemory      int64    // in bytes, for Reserve; 0 is no limit
	Environ        []string // NAME=VALUE
	Watcher        Watcher  // may be nil
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	Modules        []*Module
	Loader         Loader // nil if no module is written in Starlark
}

// An Interp is the context of one run. It is not safe for concurrent use.
type Interp struct {
	// Epoch changes whenever script code may have run, so what was read from a
	// script's dict, list or variable holds for as long as Epoch is the same.
	Epoch uint64

	// Boxer makes the run's floats and short strings.
	Boxer unboxed.Boxer

	// ArgsRead is set once the script has asked for Args.
	ArgsRead bool

	Args    []string
	Seed    int64
	MixSeed bool
	Sandbox bool
	Stdin   io.Reader

	// Stdout is buffered. A write that fails stops the run at the next Poll.
	Stdout *Writer
	// Stderr flushes Stdout before each write, so the two keep their order.
	Stderr io.Writer

	// Engine and Primitives are set before any script runs.
	Engine
	Primitives Primitives

	stopping
	surroundings
	thread *starlark.Thread // for the builtins that are Starlark's own
	text   seq.Text
	growth seq.Growth
	// scratch holds the arguments of a call to a script function, which copies
	// them before it runs.
	scratch        starlark.Tuple
	arguments      []starlark.Value // not yet used; see Arguments
	keywords       []starlark.Tuple
	watches        map[string]func(self, arg starlark.Value) // by the name of a method
	recursionLimit int
	nesting        int // see enter
	maxMemory      int64
	suspects       []func() []string
	lastID         uint64

	modules modules
	classes classes
	state   []any // a pointer of each type; see State
	warned  map[string]bool
	atExit  []func() error
}

// New returns the context for one run, which ends with [Interp.Close].
// Cancelling ctx stops the script.
func New(ctx context.Context, opts Options) *Interp {
	in := &Interp{
		Args: opts.Args, Seed: opts.Seed, Sandbox: opts.Sandbox, MixSeed: opts.MixSeed, Stdin: opts.Stdin,
		recursionLimit: defaultRecursionLimit,
		maxMemory:      opts.MaxMemory,
		surroundings:   newSurroundings(opts),
		warned:         map[string]bool{},
		watches:        map[string]func(self, arg starlark.Value){},
	}
	in.ctx, in.cancel = context.WithCancelCause(ctx)
	if in.Stdin == nil {
		in.Stdin = io.MultiReader()
	}
	in.openStreams(opts.Stdout, opts.Stderr)
	in.modules.init(opts.Modules, opts.Loader)
	in.classes.init(in)
	in.thread = new(starlark.Thread)
	context.AfterFunc(in.ctx, func() { in.Alert.Store(true) })
	in.Alert.Store(ctx.Err() != nil)
	return in
}

// Warn writes a warning to standard error, once for each distinct message.
func (in *Interp) Warn(format string, args ...any) {
	message := fmt.Sprintf(format, args...)
	if !in.warned[message] {
		in.warned[message] = true
		_, _ = fmt.Fprintln(in.Stderr, "warning:", message) // There is nowhere else to report it.
	}
}

// State returns the run's one value of type T, which starts as the zero value.
// It costs a short search, so the hottest paths keep the pointer.
func State[T any](in *Interp) *T {
	for _, v := range in.state {
		if p, ok := v.(*T); ok {
			return p
		}
	}
	p := new(T)
	in.state = append(in.state, p)
	return p
}

// AtExit registers f to run when the run ends, with or without an error. The
// last one registered runs first.
func (in *Interp) AtExit(f func() error) { in.atExit = append(in.atExit, f) }

// Close runs the exit hooks, closes the open files
// and flushes standard output.
func (in *Interp) Close() error {
	in.Alert.Store(false)
	var errs []error
	for len(in.atExit) > 0 {
		last := len(in.atExit) - 1
		hook := in.atExit[last]
		in.atExit = in.atExit[:last]
		errs = append(errs, Try(hook))
	}
	errs = append(errs, in.files.Close(), in.Stdout.Flush())
	in.Stop(errors.New("the run is over"))
	return errors.Join(errs...)
}

// Salvage flushes the open files and standard output. Another
// goroutine calls it, in place of Close, for a script that does not stop.
func (in *Interp) Salvage() error {
	return errors.Join(in.files.Flush(), in.Stdout.Flush())
}

// Try calls f and returns its error, or the error that it aborted with.
func Try(f func() error) (err error) {
	defer kernel.Catch(&err)
	return f()
}

// Call calls a script value. Like any script code, it may
// also fail through kernel.Abort.
func (in *Interp) Call(fn starlark.Value, args ...starlark.Value) (starlark.Value, error) {
	var few [MaxQuick]unboxed.Value
	if len(args) <= len(few) {
		for i, arg := range args {
			few[i] = unboxed.Of(arg)
		}
		if fn, ok := fn.(ScriptFunction); ok {
			v, err := fn.CallWith(len(args), few[0], few[1], few[2])
			return in.Box(v), err
		}
		if quick := QuickForm(fn, len(args)); quick != nil {
			in.Epoch++
			if v := quick(in, few[0], few[1], few[2]); !v.Empty() {
				return in.Box(v), nil
			}
		}
	}
	kept := in.Arguments(len(args))
	copy(kept, args)
	return in.CallKw(fn, kept, nil)
}

// CallKw is Call with keyword arguments. The callee may keep args.
func (in *Interp) CallKw(fn starlark.Value, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	callable, ok := fn.(starlark.Callable)
	if !ok {
		return nil, TypeError.Errorf("'%s' object is not callable", TypeName(fn))
	}
	v, err := callable.CallInternal(in.thread, args, kwargs)
	in.Epoch++
	return v, err
}

// Abort is kernel.Abort.
func (*Interp) Abort(err error) { kernel.Abort(err) }

// must returns v, or aborts with err.
func (in *Interp) must(v starlark.Value, err error) starlark.Value {
	if err != nil {
		in.Abort(err)
	}
	return v
}
