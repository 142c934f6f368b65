package golden

import (
	"fmt"
	"strings"

	"github.com/google/go-cmp/cmp"
)

const (
	contextLines = 3  // agreeing lines shown before the first difference
	windowLines  = 40 // lines of each output that are aligned from there on
)

// Diff returns "" when two outputs agree. Otherwise it shows them from their
// first difference on, with "-" before a line that only want has and "+"
// before a line that only got has. Once a simulation diverges, nearly all that
// follows differs too, so the listing stops after a screenful.
func Diff(want, got string) string {
	a, b := lines(want), lines(got)
	first := firstDifference(a, b)
	if first < 0 {
		return ""
	}
	var list listing
	fmt.Fprintf(&list.text, "first difference at line %d (-want +got):\n", first+1)
	from, to := max(first-contextLines, 0), first+windowLines
	cmp.Equal(window(a, from, to), window(b, from, to), cmp.Comparer(sameLine), cmp.Reporter(&list))
	list.flush()
	if max(len(a), len(b)) > to {
		fmt.Fprintf(&list.text, "  ... (want has %d lines, got has %d)\n", len(a), len(b))
	}
	return list.text.String()
}

// window is never nil: cmp does not look inside a slice to compare it with nil.
func window(lines []string, from, to int) []string {
	return append([]string{}, lines[from:min(to, len(lines))]...)
}

// A listing is a cmp.Reporter that writes cmp's alignment of two lists of
// lines. Within a run of differences the removed lines come first.
type listing struct {
	text, added strings.Builder
	step        cmp.PathStep
}

func (l *listing) PushStep(step cmp.PathStep) { l.step = step }
func (l *listing) PopStep()                   {}

func (l *listing) Report(result cmp.Result) {
	want, got := l.step.Values()
	if result.Equal() {
		l.flush()
		fmt.Fprintf(&l.text, "  %.200s\n", want.String())
		return
	}
	if want.IsValid() {
		fmt.Fprintf(&l.text, "- %.2000s\n", want.String())
	}
	if got.IsValid() {
		fmt.Fprintf(&l.added, "+ %.2000s\n", got.String())
	}
}

func (l *listing) flush() {
	l.text.WriteString(l.added.String())
	l.added.Reset()
}
