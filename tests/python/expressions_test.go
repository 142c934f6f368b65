package python_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

const expressionPreamble = `
trace = []
x = w = 1

def t(n):
    trace.append(n)
    return n

def total(*args, **kwargs):
    return sum(args) + sum(kwargs.values())
`

// expression makes up an expression whose value is an int. Its leaves record the
// order in which they are evaluated. Any may be an operand without parentheses,
// so the text also tries the printer's sense of precedence.
func (w *writer) expression(depth int, mayBind bool) string {
	if depth == 0 {
		return w.pick("x", "w", "2", fmt.Sprintf("t(%d)", w.IntN(4)), fmt.Sprintf("t(%d)", w.IntN(4)))
	}
	forms := []string{
		"E + E", "E - E % 3", "-E", "(E) % 3 ** 2", "-(E) ** 2", "(E if E else E)", "(E or E and E)", "int(not E)",
		"int(E < E <= E)", "int(not E == E != E > E)", "int(E in {E, *[E]})", "int(([E] is None) is False)", "(1 if E < x < E else 0)",
		`len(f"{ E:>{3}}|{ E!r}" "!")`, "total(*[E], E, *(E,))", "total(**{'a': E}, b=E)", "[*range(2), E][-1]", "{**{0: E}, 0: E}[0]",
		"(lambda x, /: L)(E)", "sum(L for x in (L, 1) if L)", "int(any(L > 1 for x in range(3) for w in range(x) if L))",
		"next((L for x, (w, *_) in [(L, [1])]), 0)", "len({L for x in range(2)})", "(\n  E  # a comment\n  + E)",
	}
	if mayBind {
		forms = append(forms, "(w := E)", "(x := E)")
	}
	var text strings.Builder
	for _, r := range w.pick(forms...) {
		if r == 'E' || r == 'L' { // L is inside a scope of its own
			text.WriteString(w.expression(w.IntN(depth), mayBind && r == 'E'))
		} else {
			text.WriteRune(r)
		}
	}
	return text.String()
}

func TestRandomExpressionsMatchCPython(t *testing.T) {
	var source strings.Builder
	source.WriteString(expressionPreamble)
	for seed := range uint64(*programs) {
		w := &writer{Rand: rand.New(rand.NewPCG(seed, 1))}
		w.line(0, "value = %s", w.expression(4, true))
		w.line(0, "print('seed %d', value, x, w, trace); trace.clear(); x = w = 1", seed)
		source.WriteString(w.String())
	}
	compareWithCPython(t, source.String())
}
