package analysis_test

import (
	"flag"
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"

	"nsstar/internal/golden"
	"nsstar/runtime"
	"nsstar/tests/reference"
)

var (
	record = flag.Bool("record", false, "rewrite testdata/*.out from the reference")
	seed   = flag.Int64("seed", 2, "the seed of the random calls")
	rounds = flag.Int("rounds", 5, "how many rounds of random calls to compare with the reference")
)

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func run(t *testing.T, source string, seed int64, args ...string) (string, error) {
	var out strings.Builder
	err := runtime.Run(t.Context(), runtime.Options{Path: "case.py", Source: []byte(source), Args: args, Seed: seed, Dir: t.TempDir(), Stdout: &out})
	return out.String(), err
}

// eachProgram tests the programs that call the libraries on random arguments, for as many rounds as their argument says.
func eachProgram(t *testing.T, test func(t *testing.T, source, recording string)) {
	for _, name := range []string{"frames", "distributions", "assorted"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, read(t, "testdata/preamble.txt")+read(t, "testdata/"+name+".py"), "testdata/"+name+".out")
		})
	}
}

func check(t *testing.T, source, want string, seed int64, rounds int) {
	got, err := run(t, source, seed, strconv.Itoa(rounds))
	if diff := golden.Diff(want, got); err != nil || diff != "" {
		t.Errorf("with seed %d: error %v, and %s", seed, err, diff)
	}
}

func TestRandomCallsAgreeWithTheReference(t *testing.T) {
	eachProgram(t, func(t *testing.T, source, recording string) {
		script := reference.Script{Path: "case.py", Source: source, Seed: *seed, Args: []string{strconv.Itoa(*rounds)}}
		if *record {
			script.Seed, script.Args = 1, []string{"1"}
			if err := os.WriteFile(recording, []byte(reference.Run(t, script)), 0o644); err != nil {
				t.Fatal(err)
			}
			return
		}
		check(t, source, reference.Run(t, script), *seed, *rounds)
	})
}

func TestCallsPrintWhatTheReferenceOnceDid(t *testing.T) {
	eachProgram(t, func(t *testing.T, source, recording string) { check(t, source, read(t, recording), 1, 1) })
}

func TestWhatIsMissingIsRefusedByName(t *testing.T) {
	const imports = "import io, numpy as np, pandas as pd\nfrom scipy import stats\ndf = pd.DataFrame({'a': [1, 2], 'b': ['x', 'y']})\n"
	for _, c := range []struct{ call, want string }{
		{`df.melt()`, "no attribute 'melt'"},
		{`df.b.str.upper()`, "no attribute 'str'"},
		{`df.groupby("b").rank()`, "no attribute 'rank'"},
		{`df.a.mean(skipna=False)`, "'skipna'"},
		{`df.merge(df, left_on=df.a, right_on=df.a)`, "merge on a Series or an array"},
		{`df.astype("category")`, "the dtype 'category' is not supported"},
		{`np.mean(df[["a"]])`, "np.mean of a DataFrame is not supported"},
		{`pd.to_datetime(df.a)`, "no attribute 'to_datetime'"},
		{`pd.set_option("mode.chained", 1)`, "the option 'mode.chained' is not supported"},
		{`pd.read_csv(io.StringIO("a;b\n1;2\n"))`, "pass sep=';'"},
		{`pd.read_csv(io.StringIO("Results\na,b\n1,2\n"))`, "expected 1 fields in line 2, saw 2"},
		{`stats.norm.fit([1, 2])`, "scipy.stats.norm has no attribute 'fit'"},
		{`stats.geom.median(1)`, "geom with p = 1 are not supported"},
		{`stats.kstest`, "no attribute 'kstest'"},
		{`stats.gamma.cdf(1, 1e12)`, "a shape from"},
	} {
		if _, err := run(t, imports+c.call, 1); !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("%s: got %v, want an error with %q", c.call, err, c.want)
		}
	}
}
