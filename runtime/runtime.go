// Package runtime runs a script: it loads the file and its modules, gives them
// Python's meaning, watches the limits, and reports errors in the script's terms.
package runtime

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"time"

	"go.starlark.net/starlark"

	"nsstar/bindings"
	"nsstar/elements"
	"nsstar/kernel"
	"nsstar/runtime/internal/machine"
	"nsstar/runtime/internal/watchdog"
	"nsstar/stdlib/files"
	"nsstar/stdlib/host"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
)

// Options say what to run, and in what surroundings. Only Path is required.
type Options struct {
	Path   string   // a .star or .py file
	Source []byte   // its text; if nil, the file is read
	Args   []string // what follows Path in sys.argv
	Seed   int64
	// MixSeed mixes Seed into the seeds that the script itself gives, as in
	// random.seed(42), so that runs with different seeds always differ.
	MixSeed bool
	// AsNspy starts elements with the settings under which they send exactly
	// what ns.py sends, even where its models are wrong.
	AsNspy bool
	// Threads is how many a routed network runs on; 0 is all cores where that pays.
	// Results do not depend on it. DescribeThreads ends the run with a line on Stderr
	// about how the work was split.
	Threads         int
	DescribeThreads bool

	Dir            string   // the working folder; "" is the process's
	OutputDir      string   // if set, takes every change that the script makes below Dir
	Environ        []string // the variables that the script sees, as NAME=VALUE
	Stdin          io.Reader
	Stdout, Stderr io.Writer

	Timeout   time.Duration // of wall-clock time; 0 is none
	MaxMemory int64         // in bytes, of the whole process; 0 is half the machine's
	// MaxEventsAtOnce may fire with no simulated time passing; 0 is 30 million.
	MaxEventsAtOnce uint64
	Sandbox         bool // keep files below Dir, hide Environ, and refuse sockets

	// Modules are added to the built-in ones.
	Modules []*object.Module
	// Loaded, if set, is given each of the user's files as it is about to run.
	Loaded func(path string, source []byte)
	// Watcher, if set, hears of the files and variables that the script uses.
	Watcher host.Watcher
	// Setup, if set, is called before the script starts.
	Setup func(in *object.Interp) error
}

// Run runs a script to its end, or until ctx is cancelled. A failure is an
// *Error, or an *ExitError after sys.exit. Either way, what the script printed
// and wrote is kept. Several runs may go on at once.
func Run(ctx context.Context, opts Options) error {
	return perform(ctx, opts, func(l *loader) error { return l.main(opts) })
}

// perform does a job in the surroundings that opts describe.
func perform(ctx context.Context, opts Options, job func(l *loader) error) error {
	opts.MaxMemory = machine.Limit(opts.MaxMemory, 1)
	l := newLoader()
	in := object.New(ctx, object.Options{
		Args: append([]string{opts.Path}, opts.Args...), Seed: opts.Seed, MixSeed: opts.MixSeed,
		Options: host.Options{
			Dir: opts.Dir, OutputDir: opts.OutputDir, Sandbox: opts.Sandbox, MaxMemory: opts.MaxMemory,
			Environ: opts.Environ, Watcher: opts.Watcher,
			Stdin: opts.Stdin, Stdout: opts.Stdout, Stderr: opts.Stderr,
		},
		Modules: slices.Concat(unshadowed(Modules(), opts), opts.Modules), Loader: l,
	})
	l.in, l.loaded = in, opts.Loaded
	bindings.Start(in, bindings.Settings{AsNspy: opts.AsNspy})
	bindings.OnNetwork(in, func(net *elements.Network) { watchdog.Watch(in, net, opts.MaxEventsAtOnce) })
	judgeThreads := bindings.UseThreads(in, opts.Threads, opts.DescribeThreads)

	running, ended := context.WithCancel(context.Background())
	result := make(chan error, 1)
	go func() {
		err := guard(func() error { return job(l) })
		if ended(); err == nil {
			judgeThreads()
		}
		result <- l.finish(err)
	}()
	if w := (watcher{in: in, timeout: opts.Timeout, maxMemory: opts.MaxMemory}); !w.watch(running) {
		return abandon(in)
	}
	return <-result
}

// finish ends a run whose script has returned err.
func (l *loader) finish(err error) error {
	err = l.report(err)
	if closeErr := l.report(guard(l.in.Close)); err == nil {
		return closeErr
	}
	return err
}

// guard calls f, and turns an abort or a panic into an error.
func guard(f func() error) (err error) {
	defer func() {
		if r := recover(); r != nil {
			err = raise.Fatal(fmt.Errorf("internal error, which is a bug in nsstar: %v", r))
		}
	}()
	defer kernel.Catch(&err)
	return f()
}

// begin readies the loader, and returns the script's text.
func (l *loader) begin(opts Options) (source []byte, err error) {
	if source = opts.Source; source == nil {
		if source, err = readScript(files.Under(opts.Dir, opts.Path)); err != nil {
			return nil, raise.Fatal(fmt.Errorf("cannot read %s: %w", opts.Path, err))
		}
	}
	return source, l.start(l.folderOf(opts.Path))
}

func (l *loader) main(opts Options) error {
	source, err := l.begin(opts)
	if err != nil {
		return err
	}
	if opts.Setup != nil {
		if err := opts.Setup(l.in); err != nil {
			return err
		}
	}
	return l.hooked(l.run(l.in.AddModule(mainModule), opts.Path, source))
}

// hooked gives an exception that ends the run to the script's own sys.excepthook, if it has one.
func (l *loader) hooked(err error) error {
	sys := l.in.Imported("sys")
	if err == nil || sys == nil || raise.IsFatal(err) || l.in.Matches(err, raise.SystemExit) {
		return err
	}
	hook := sys.Variable("excepthook")
	if hook == nil || hook.Type() == "builtin_function_or_method" {
		return err
	}
	exc := l.in.Exception(err)
	if _, err := l.in.Call(hook, exc.Class(), exc, starlark.None); err != nil {
		return err
	}
	return raise.SystemExit.With(starlark.MakeInt(1))
}

// readScript reads the file that the user named, which a sandbox does not hide.
func readScript(path string) (source []byte, err error) {
	f, err := os.Open(path)
	if err == nil {
		defer f.Close() //nolint:errcheck // It was only read.
		source, err = io.ReadAll(io.LimitReader(f, maxScriptSize+1))
	}
	if pathErr, ok := errors.AsType[*os.PathError](err); ok {
		err = pathErr.Err
	}
	return source, err
}
