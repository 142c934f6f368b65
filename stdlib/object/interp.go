package object

import (
	"context"

	"go.starlark.net/starlark"

	"nsstar/kernel"
	"nsstar/stdlib/host"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/seq"
	"nsstar/stdlib/unboxed"
)

// Options describe a run. The zero value is one with no modules that discards its output.
type Options struct {
	host.Options
	Args    []string // sys.argv, the script's path first
	Seed    int64
	MixSeed bool // mix Seed into the seeds that the script gives, so that it cannot make two runs the same
	Modules []*Module
	Loader  Loader // nil if no module is written in Starlark
}

// An Interp is the context of one run. It is not safe for concurrent use.
type Interp struct {
	// Epoch changes whenever script code may have run, so what was read from a
	// script's dict, list or variable holds for as long as Epoch is the same.
	Epoch uint64

	// Boxer makes the run's floats and short strings.
	Boxer unboxed.Boxer
	// Texts measures its long strings, and Growth adds to them.
	Texts  seq.Text
	Growth seq.Growth

	// ArgsRead is set once the script has asked for Args.
	ArgsRead bool

	Args    []string
	Seed    int64
	MixSeed bool

	// Engine and Primitives are set before any script runs.
	Engine
	Primitives Primitives

	host.Host

	thread *starlark.Thread // for the builtins that are Starlark's own
	// scratch holds the arguments of a call to a script function, which copies
	// them before it runs.
	scratch        starlark.Tuple
	arguments      []starlark.Value // not yet used; see Arguments
	keywords       []starlark.Tuple
	watches        map[string]func(self, arg starlark.Value) // by the name of a method
	recursionLimit int
	nesting        int // see enter
	lastID         uint64

	modules modules
	classes classes
	state   []any // a pointer of each type; see State
}

// New returns the context for one run, which ends with [Interp.Close].
// Cancelling ctx stops the script.
func New(ctx context.Context, opts Options) *Interp {
	in := &Interp{
		Args: opts.Args, Seed: opts.Seed, MixSeed: opts.MixSeed, recursionLimit: defaultRecursionLimit,
		thread: new(starlark.Thread), watches: map[string]func(self, arg starlark.Value){},
	}
	in.Init(ctx, opts.Options)
	in.modules.init(opts.Modules, opts.Loader)
	in.classes.init(in)
	return in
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
		return nil, raise.TypeError.Errorf("'%s' object is not callable", TypeName(fn))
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
