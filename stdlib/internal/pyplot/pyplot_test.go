package pyplot_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"nsstar/runtime"
	"nsstar/stdlib"
	"nsstar/stdlib/object"
)

func TestFiguresAreKeptAsTheyWereSaved(t *testing.T) {
	const script = `
import matplotlib.pyplot as plt
for title in ["one", "two"]:
    plt.plot([1, 2])
    plt.title(title)
    plt.savefig(title + ".svg")
    plt.savefig(title + ".pdf")
    plt.clf()
plt.figure()
plt.plot([1, 2])
plt.title("never saved")
plt.figure()
plt.plot([1, 2])
plt.close()
`
	var run *object.Interp
	if err := runtime.Run(t.Context(), runtime.Options{
		Path: "plots.py", Source: []byte(script), Dir: t.TempDir(),
		Setup: func(in *object.Interp) error { run = in; return nil },
	}); err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, figure := range stdlib.Figures(run) {
		got = append(got, figure.Name+": "+figure.Axes[0].Title.Value)
	}
	if diff := cmp.Diff([]string{"one.svg: one", "two.svg: two", ": never saved"}, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
