package runtime_test

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"go.starlark.net/starlark"
	"golang.org/x/text/encoding/unicode"

	"nsstar/runtime"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
)

// run runs a script, which can load call from the module "host" to call f.
func run(ctx context.Context, opts runtime.Options, source string, f func(in *object.Interp)) (string, error) {
	var out strings.Builder
	call := object.Func("call", nil, func(in *object.Interp, _ object.Args) (starlark.Value, error) {
		f(in)
		return nil, nil
	}, "")
	opts.Source, opts.Modules = []byte(source), []*object.Module{{Name: "host", Members: []object.Member{call}}}
	if opts.Path == "" {
		opts.Path = "a.star"
	}
	if opts.Stdout == nil {
		opts.Stdout = &out
	}
	err := runtime.Run(ctx, opts)
	return out.String(), err
}

func TestScriptsAsEditorsSaveThem(t *testing.T) {
	const source = "def f():\n    return '''µ\ns'''\nprint([f()])\n"
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(source)
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{
		"CRLF": strings.ReplaceAll(source, "\n", "\r\n"), "CR": strings.ReplaceAll(source, "\n", "\r"),
		"mark": "\ufeff" + source, "UTF-16": wide, "tabs": strings.ReplaceAll(source, "    ", "\t"),
		"no last line end": strings.TrimSpace(source),
	} {
		if got, err := run(t.Context(), runtime.Options{}, text, nil); got != "['µ\\ns']\n" || err != nil {
			t.Errorf("%s: got %q and error %v", name, got, err)
		}
	}
	_, err = run(t.Context(), runtime.Options{}, "x = 1\nprint('\xb5s')", nil)
	if want := "a.star:2:8: SyntaxError: this is not UTF-8 text"; err == nil || !strings.HasPrefix(err.Error(), want) {
		t.Errorf("Latin-1: got %v, want %s", err, want)
	}
}

func TestReportFollowsAnErrorThroughGenerators(t *testing.T) {
	_, err := run(t.Context(), runtime.Options{}, `def inner():
    yield_(1 // 0)
def outer():
    yield_from_(generator(inner)())
def main():
    return [x for x in generator(outer)()]
main()`, nil)
	const want = `a.star:2:14: ZeroDivisionError: division by zero
    2 |     yield_(1 // 0)
      |              ^
  called from a.star:4, in outer
  called from a.star:6, in main
  called from a.star:7, in <module>`
	if err == nil {
		t.Fatal("the script did not fail")
	}
	if diff := cmp.Diff(want, err.Error()); diff != "" {
		t.Errorf("report (-want +got):\n%s", diff)
	}
}

func TestAPanicIsAnErrorEvenInAGenerator(t *testing.T) {
	out, err := run(t.Context(), runtime.Options{}, `load("host", "call")
print("kept")
try_(lambda: list(generator(lambda: call())()))`, func(*object.Interp) { panic("oops") })
	if status, _ := runtime.Status(err); status != 1 || out != "kept\n" || !strings.Contains(err.Error(), "bug in nsstar: oops") {
		t.Errorf("got status %d, output %q and error %v", status, out, err)
	}
}

func TestCancellingIsAKeyboardInterrupt(t *testing.T) {
	const spin = "from host import call\ndef spin():\n    call()\n    while True: pass\n"
	const simulate = `from host import call
import simpy
from ns import DistPacketGenerator, PacketSink
def spin():
    env = simpy.Environment()
    DistPacketGenerator(env, "a", lambda: 1, lambda: 1).out = PacketSink(env, False, rec_waits=False)
    call()
    env.run()
`
	for _, test := range []struct {
		source, want string
		status       int
	}{
		{spin + "spin()", "", 130},
		{spin + "try: spin()\nexcept Exception: print('wrong')\nfinally: print('tidy')", "tidy\n", 130},
		{simulate + "try: spin()\nexcept KeyboardInterrupt: pass\nprint(len([x for x in range(10000)]))", "10000\n", 0},
	} {
		ctx, cancel := context.WithCancel(t.Context())
		out, err := run(ctx, runtime.Options{Path: "a.py"}, test.source, func(*object.Interp) { cancel() })
		if status, _ := runtime.Status(err); status != test.status || out != test.want {
			t.Errorf("%s\ngot status %d, output %q and error %v; want %d and %q", test.source, status, out, err, test.status, test.want)
		}
		cancel()
	}
}

func TestALimitCannotBeCaught(t *testing.T) {
	const source = "while True:\n    try:\n        while True: pass\n    except BaseException: print('caught')"
	out, err := run(t.Context(), runtime.Options{Path: "a.py", Timeout: time.Millisecond}, source, nil)
	if !errors.Is(err, raise.ErrLimit) || out != "" {
		t.Errorf("got output %q and error %v, want just the limit", out, err)
	}
}

func TestAScriptThatCannotStopKeepsItsOutput(t *testing.T) {
	t.Parallel()
	release, dir := make(chan struct{}), t.TempDir()
	defer close(release)
	const source = "load('host', 'call')\nprint('so far')\nopen('log', 'w').write('logged')\ncall()"
	out, err := run(t.Context(), runtime.Options{Dir: dir}, source, func(in *object.Interp) {
		in.Stop(raise.Limitf("enough"))
		<-release
	})
	logged, _ := run(t.Context(), runtime.Options{Dir: dir}, "print(open('log').read())", nil)
	if !errors.Is(err, raise.ErrLimit) || out != "so far\n" || logged != "logged\n" {
		t.Errorf("got output %q, file %q and error %v", out, logged, err)
	}
}

type failingWriter struct{ err error }

func (w failingWriter) Write([]byte) (int, error) {
	return 0, &fs.PathError{Op: "write", Path: "stdout", Err: w.err}
}

func TestOutputThatCannotBeWrittenEndsTheRun(t *testing.T) {
	for _, source := range []string{"print(1)", "while True: try_(lambda: print(1))"} {
		for cause, want := range map[error]int{syscall.EPIPE: 141, syscall.ENOSPC: 1} {
			_, err := run(t.Context(), runtime.Options{Stdout: failingWriter{cause}}, source, nil)
			if status, show := runtime.Status(err); status != want || show != (want == 1) || !errors.Is(err, cause) {
				t.Errorf("%s, with %v: got status %d, show %v and error %v; want status %d", source, cause, status, show, err, want)
			}
		}
	}
}

func TestOutputShowsWhileTheScriptRuns(t *testing.T) {
	reader, writer := io.Pipe()
	_, err := run(t.Context(), runtime.Options{Stdout: writer}, "load('host', 'call')\nprint('a')\ncall()", func(*object.Interp) {
		if _, err := io.ReadFull(reader, make([]byte, 2)); err != nil {
			t.Error(err)
		}
	})
	if err != nil {
		t.Error(err)
	}
}

func TestRunsShareNothing(t *testing.T) {
	const source = `load("ns", "Port")
Port.count = getattr(Port, "count", 0) + 1
print(Port.count, import_("random").random())`
	var runs sync.WaitGroup
	for range 4 {
		runs.Go(func() {
			if got, err := run(t.Context(), runtime.Options{Seed: 1}, source, nil); got != "1 0.13436424411240122\n" {
				t.Errorf("got %q and error %v", got, err)
			}
		})
	}
	runs.Wait()
}

func TestAScriptThatIsTooLargeIsRefused(t *testing.T) {
	_, err := run(t.Context(), runtime.Options{}, strings.Repeat("#", 16<<20+1), nil)
	if !errors.Is(err, raise.ErrLimit) || !strings.Contains(err.Error(), "larger than 16 MiB") {
		t.Errorf("got %v", err)
	}
}

func BenchmarkStart(b *testing.B) {
	for b.Loop() {
		if _, err := run(b.Context(), runtime.Options{}, `load("ns", "Port")`, nil); err != nil {
			b.Fatal(err)
		}
	}
}
