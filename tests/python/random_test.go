package python_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"nsstar/tests/reference"
)

var programs = flag.Int("programs", 300, "how many random programs to compare with CPython")

const preamble = `
ticks = 0

def flip():
    global ticks
    ticks += 1
    if ticks > 400:
        return False
    return ticks * 7 % 11 < 6

class Guard:
    def __init__(self, swallow):
        self.swallow = swallow
    def __enter__(self):
        return ticks
    def __exit__(self, kind, value, trace):
        print("exit", kind is None)
        return self.swallow

def drive(function):
    try:
        result = function()
        print(list(result) if hasattr(result, "send") else result)
    except NameError:
        print("unbound")
    except (KeyError, ValueError) as error:
        print(repr(error))
`

// A writer makes up functions that nest loops, try and with, jump out of them,
// and share a few variables among them: what lowering has to rearrange most.
type writer struct {
	strings.Builder
	*rand.Rand
	yields bool
}

func (w *writer) line(depth int, format string, args ...any) {
	fmt.Fprintf(w, strings.Repeat("    ", depth)+format+"\n", args...)
}

func (w *writer) pick(choices ...string) string { return choices[w.IntN(len(choices))] }

func (w *writer) variable() string { return w.pick("a", "b", "c", "d") }

func (w *writer) function() {
	w.yields = w.IntN(4) == 0
	w.line(0, "def f():")
	w.line(1, "%s", w.pick("a = b = c = 0", "a = b = 0", "a = 0", "global a, b"))
	w.block(1, false)
	w.line(0, "drive(f)")
}

func (w *writer) block(depth int, inLoop bool) {
	for range 1 + w.IntN(3) {
		if depth < 5 && w.IntN(depth+1) < 2 {
			w.compound(depth, inLoop)
		} else {
			w.simple(depth, inLoop)
		}
	}
}

func (w *writer) simple(depth int, inLoop bool) {
	switch n := w.IntN(12); {
	case n < 3:
		w.line(depth, "%s = %d", w.variable(), w.IntN(100))
	case n == 3:
		w.line(depth, "%s += 1", w.variable())
	case n == 4:
		w.line(depth, "print([flip() and (%s := ticks) for _ in 'x'])", w.variable())
	case n == 5 && inLoop:
		w.line(depth, "if flip(): %s", w.pick("break", "continue"))
	case n == 6:
		w.line(depth, "%s%s", w.pick("", "if flip(): ", "if flip(): "), w.pick("return", "return ticks", "raise KeyError(ticks)", "raise ValueError"))
	case n == 7 && w.yields:
		w.line(depth, "yield ticks")
	case n == 8:
		w.line(depth, "print((lambda: %s + 0)())", w.variable())
	default:
		w.line(depth, "print(%s)", w.variable())
	}
}

func (w *writer) compound(depth int, inLoop bool) {
	clause := func(inLoop bool, format string, args ...any) {
		w.line(depth, format, args...)
		w.block(depth+1, inLoop)
	}
	switch w.IntN(6) {
	case 0:
		clause(inLoop, "if flip():")
	case 1:
		clause(true, "%s", w.pick("while flip():", "while (d := int(flip())):", "for "+w.variable()+" in range(3):"))
	case 2, 3:
		clause(inLoop, "with Guard(%s)%s:", w.pick("False", "True"), w.pick("", " as "+w.variable()))
		return
	default:
		clause(inLoop, "try:")
		handlers := w.IntN(3)
		for _, header := range []string{"except KeyError as e:", w.pick("except NameError:", "except:")}[:handlers] {
			clause(inLoop, "%s", header)
			w.line(depth+1, "%s", w.pick("pass", "pass", "raise"))
		}
		if handlers > 0 && w.IntN(2) == 0 {
			clause(inLoop, "else:")
		}
		if handlers == 0 || w.IntN(3) == 0 {
			clause(inLoop, "finally:")
		}
		return
	}
	if w.IntN(2) == 0 {
		clause(inLoop, "else:")
	}
}

func TestRandomControlFlowMatchesCPython(t *testing.T) {
	var source strings.Builder
	source.WriteString(preamble)
	for seed := range uint64(*programs) {
		w := &writer{Rand: rand.New(rand.NewPCG(seed, 0))}
		w.line(0, "print('seed %d'); ticks = a = b = 0", seed)
		w.function()
		source.WriteString(w.String())
	}
	compareWithCPython(t, source.String())
}

func compareWithCPython(t *testing.T, source string) {
	t.Helper()
	want := reference.Eval(t, source)
	path := filepath.Join(t.TempDir(), "generated.py")
	check(t, os.WriteFile(path, []byte(source), 0o666))
	reference.Compare(t, "random programs", want, run(t, path, t.TempDir()))
}
