package python_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

const machinePreamble = `
import copy, sys
log = []

def t(x):
    log.append(x)
    return x

class A:
    shared = 1
    def __init__(self, n): self.n, self.items = n, [1, 2.5, True]
    def get(self): return self.n
    def is_over(self, limit): return self.n > limit
    def bump(self): self.n += 1
    def drain(self): self.n -= 0.5
    def is_idle(self): return self.n == 0
    def scale(self, k): self.n = self.n * k
    def at(self, i): return self.items[i]
    @property
    def twice(self): return self.n + self.n

class B(A):
    def get(self): return super().get() - 1
    def __add__(self, other): return t("add")
    def __radd__(self, other): return t("radd")

def echo():
    try:
        while True:
            try: t((yield len(log)))
            except KeyError: t(sys.exc_info()[0].__name__)
    finally: t("closed")

def relay():
    t((yield from echo()))

def guarded(*items):
    try: yield from items
    finally: t("left")

def named(p, q=2, *, r=3): return p - q * r

def attempt(f):
    for _ in range(3):  # again, now that its sites have learnt something
        try: print(f())
        except Exception as error: print(type(error).__name__, type(error.__context__).__name__)
    print(log, sys.exc_info()[0])
    log.clear()
`

// A prober makes up functions whose values and classes change under the machine's
// caches, with operands at the edges of what it keeps unboxed.
type prober struct{ writer }

func (w *prober) operand() string {
	return w.pick("a", "b", "a", "b", "0", "1", "-3", "7", "0.5", "-0.0", "True", "2**31", "-2**31", "2**53+1", "2**63-1", "-2**63", "1e308",
		"o.n", "o.shared", "o.get()", "o.is_over(b)", "o.at(1)", "o.twice")
}

func (w *prober) expr(depth int) string {
	if depth == 0 {
		return w.operand()
	}
	x, y, z := w.expr(depth-1), w.expr(w.IntN(depth)), w.operand()
	form := w.pick("({x}) {op} ({y})", "({x}) {op} ({y})", "({x}) {cmp} ({y})", "({x}) {cmp} t({y}) {cmp} ({z})", "({x}) and t({y}) or ({z})",
		"t({x}) if not ({y}) else ({z})", "a + (a := {x})", "min({x}, {y})", "max({x}, {y})", "-({x})", "abs({x})", "int({x})", "({x}) << 40", "({x}) >> 3",
		"(t({x}), t({y}))[t(1)]", "{t({x}): t({y})}.get({z}, 2)", "({x}) in ({y}, {z})", "sum(k * ({z}) for k in range(3))", "(lambda p, q=({z}): p - q)({x})",
		"0.25 {op} (({x}) {op} 1.5 {op} ({y})) - ({z}) / 2.5", "({z}) / (({x}) * 0.5 - ({y}))", "1 if o.is_over({z}) else {x}", "{x} if not o.is_idle() else 2",
		"sum(guarded({x}, {y}, {z}))", "max(guarded({x}, {y}, {z}))", "any(k > ({z}) for k in (a, b, 1))", "len(list(guarded({x}, {y})))",
		"named({x}, r={z})", "named(q={x}, p={y})", "round({x}, 2)", "round({x})", "float(f'{({x}):.2f}')", "len('%5d|%-7.1f' % ({x}, {y}))", "divmod({x}, {y})[1]")
	return "(" + strings.NewReplacer("{x}", x, "{y}", y, "{z}", z,
		"{op}", w.pick("+", "-", "*", "/", "//", "%", "&", "|", "^"), "{cmp}", w.pick("<", "<=", "==", "!=", ">", ">=")).Replace(form) + ")"
}

func (w *prober) statement() string {
	return strings.ReplaceAll(w.pick("a = {e}", "b = {e}", "a += {e}", "t({e})", "a, b = b, {e}", "a, *c, b = {e}, 1, 2, a", "o.n = {e}",
		"o.bump()", "o.drain()", "o.n += b", "o.n -= a", "o.scale(b)", "o.x = 1", "o.y = t(list(vars(copy.copy(o))))", "del o.items; o.items = [0, 1, 2]",
		"for k in guarded(a, b):\n            if k > {e}: break", "for k in guarded(a, b):\n            if k > {e}: return k, 0, 0",
		"o.items[t(1)] -= {e}", "o = B({e})", "o = A({e})", "A.shared = {e}", "o.shared = 5",
		"o.get = lambda: 9", "B.bump = lambda self: t('new')", "A.is_over = lambda self, k: self.n < k", "vars(o)['n'] = 4", "del o.n", "del a",
		"t(1 + o)", "t(next(g))", "t(g.send({e}))", "t(g.throw(KeyError))", "g.close()",
		"try: a = {e}\n        except ArithmeticError as b: t(1 // 0)\n        finally: t(sys.exc_info()[0] is None)",
	), "{e}", w.expr(w.IntN(3)))
}

func TestRandomProgramsMatchCPython(t *testing.T) {
	var source strings.Builder
	source.WriteString(machinePreamble)
	for seed := range uint64(*programs) {
		w := &prober{writer{Rand: rand.New(rand.NewPCG(seed, 1))}}
		fmt.Fprintf(w, "def f():\n    global g\n    a, b, o = 3, 2, A(1)\n    g.close(); g = relay(); next(g)\n    for _ in range(3):\n")
		for range 1 + w.IntN(5) {
			w.line(2, "%s", w.statement())
		}
		fmt.Fprintf(w, "    return a, b, o.n\ng = echo(); print('seed %d'); attempt(f); g.close()\n", seed)
		source.WriteString(w.String())
	}
	compareWithCPython(t, source.String())
}
