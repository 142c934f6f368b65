package stdlib_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// randomFormats returns a program that formats random values in random ways, valid or not.
func randomFormats(r *rand.Rand, n int) string {
	pick := func(choices ...string) string { return choices[r.IntN(len(choices))] }
	maybe := func(choices ...string) string { return pick("", pick(choices...)) }
	rarely := func(choices ...string) string { return maybe(maybe(choices...)) }
	value := func() string {
		x := math.Round(r.NormFloat64()*1e4) / 8 * math.Pow10(r.IntN(30)-15)
		return pick(strconv.FormatFloat(x, 'e', -1, 64), strconv.FormatFloat(r.NormFloat64(), 'e', -1, 64), strconv.Itoa(int(x)),
			pick("0", "-0.0", "0.5", "9.9999", "1e16", "10**25", "True", "float('-inf')", "float('nan')", "'né'", "None"))
	}
	size := func() string { return strconv.Itoa(1 + r.IntN(18)) }
	var rows []string
	for range n {
		spec := maybe(rarely("*", "0", "é")+pick("<", ">", "^", "=")) + rarely("+", "-", " ") + rarely("", "z") + rarely("#") + rarely("0") +
			maybe(size()) + rarely(",", "_") + maybe("."+pick("0", size())+rarely("", "_")) + pick("", "d", "e", "f", "F", "g", "G", "%", "x", "b", "n", "s")
		percent := "%" + maybe("-", "+", " ", "#", "0") + rarely("0", "+", "#") + maybe(size()) + maybe(".", ".0", "."+size()) +
			pick("d", "e", "f", "g", "G", "X", "o", "s", "r")
		rows = append(rows, fmt.Sprintf("(%s, %q, %q),", value(), spec, percent))
	}
	return `
def attempt(f):
    try: return f()
    except (TypeError, ValueError, OverflowError): return "refused"
for value, spec, percent in [` + strings.Join(rows, "\n") + `]:
    print([value, spec, attempt(lambda: format(value, spec)), percent, attempt(lambda: percent % value)])
`
}

func TestRandomFormatsEqualCPythons(t *testing.T) {
	program := randomFormats(rand.New(rand.NewPCG(1, 2)), 5000)
	if diff := cmp.Diff(underCPython(t, []string{program})[0], run(t, program)); diff != "" {
		t.Errorf("formatting random values (-want +got):\n%s", diff)
	}
}
