package sweep

import (
	"errors"
	"io"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestParseAxis(t *testing.T) {
	for text, want := range map[string][]string{
		"x=1e6, 2e6":            {"1e6", "2e6"},
		"x=2:8:2":               {"2", "4", "6", "8"},
		"x=1:3,10":              {"1", "2", "3", "10"},
		"x=1:6:2":               {"1", "3", "5"},
		"x=0.1:0.4:0.1":         {"0.1", "0.2", "0.3", "0.4"},
		"x=1:-1:-1":             {"1", "0", "-1"},
		"x=1e6:2e6:5e5":         {"1000000", "1500000", "2000000"},
		`x="a,b", "1:3",""`:     {"a,b", "1:3", ""},
		`x=host:80,a=b,5" disk`: {"host:80", "a=b", `5" disk`},
	} {
		axis, err := ParseAxis(text)
		if diff := cmp.Diff(want, axis.Values); err != nil || diff != "" {
			t.Errorf("ParseAxis(%q): %v (-want +got):\n%s", text, err, diff)
		}
	}
	for text, want := range map[string]string{
		"x": "want NAME=", "=1": "want NAME=", "x=": "want NAME=", "x=1,,2": "empty", "x=1,": "empty", "x= ,1": "empty", "x=1\n2": "one line",
		"x=1:5:0": "step of zero", "x=5:1": "is empty", "x=0:1e999": "too long", "x=0:1:1e-9": "too long",
	} {
		if _, err := ParseAxis(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("ParseAxis(%q) gives %v, want an error with %q", text, err, want)
		}
	}
}

func TestIntervalUsesStudentsT(t *testing.T) {
	// The 97.5% points of Student's t, from printed tables, by sample size.
	for n, quantile := range map[int]float64{2: 12.706, 5: 2.776, 10: 2.262, 31: 2.042} {
		sample := make([]float64, n)
		for i := range sample {
			sample[i] = 1e9 + float64(i)
		}
		e, size := estimateOf(sample), float64(n)
		sd := math.Sqrt(size * (size + 1) / 12) // of consecutive integers
		if e.mean != 1e9+(size-1)/2 || math.Abs(e.sd-sd) > 1e-12 || math.Abs(e.margin*math.Sqrt(size)/sd-quantile) > 5e-4 {
			t.Errorf("n = %d: got %+v, want sd %v and a margin of %v standard errors", n, e, sd, quantile)
		}
	}
	if e := estimateOf([]float64{0.1, 0.1, 0.1}); e != (estimate{n: 3, mean: 0.1}) {
		t.Errorf("equal values give %+v, want no spread", e)
	}
}

func TestArrayHoldsOnlyShardsWithWork(t *testing.T) {
	if got, want := arraySpec(shardsOf([]int{0, 1, 2, 5, 18, 19, 11}, 10)), "0-2,5,8-9"; got != want {
		t.Errorf("got --array=%s, want %s", got, want)
	}
}

func TestArrayLimit(t *testing.T) {
	for config, want := range map[string]int{
		"MaxArraySize            = 1001\n":                                        1001,
		"MaxArraySize = 40000\nSchedulerParameters = defer,max_array_tasks=300\n": 300,
		"MaxArraySize = 0\n":                                                      0,
	} {
		if got, err := arrayLimit(config); got != want || (err != nil) != (want == 0) {
			t.Errorf("arrayLimit(%q) = %d, %v; want %d", config, got, err, want)
		}
	}
}

func TestProbesVaryOneParameterAtATime(t *testing.T) {
	m := &manifest{Parameters: []Axis{{Values: make([]string, 2)}, {Values: make([]string, 3)}, {Values: make([]string, 6)}}}
	if diff := cmp.Diff([]int{0, 18, 6, 1, 12, 2, 3, 4, 5}, m.probePoints()); diff != "" {
		t.Errorf("points to probe (-want +got):\n%s", diff)
	}
}

// sample copies the folder that an earlier nsstar wrote, and returns the options that resume it.
// They name no program, so nothing can be run.
func sample(t *testing.T) Options {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata/format1")); err != nil {
		t.Fatal(err)
	}
	opts := Options{Script: filepath.Join(dir, "study.star"), Seeds: 2, Dir: filepath.Join(dir, "out"), Log: io.Discard}
	opts.Program.Version = "sample"
	for _, text := range []string{"rate=1e6,2e6", "queue=red"} {
		axis, _ := ParseAxis(text)
		opts.Axes = append(opts.Axes, axis)
	}
	return opts
}

func TestFormat1StillResumes(t *testing.T) {
	opts := sample(t)
	want := map[string]string{}
	for _, name := range []string{runsTable, summaryTable} {
		path := filepath.Join(opts.Dir, name)
		data, err := os.ReadFile(path)
		if err = errors.Join(err, os.Remove(path)); err != nil {
			t.Fatal(err)
		}
		want[path] = string(data)
	}
	s, err := Plan(t.Context(), opts)
	if err == nil {
		err = s.Run(t.Context())
	}
	if err != nil {
		t.Fatal(err)
	}
	for path, text := range want {
		if got, _ := os.ReadFile(path); string(got) != text {
			t.Errorf("%s (-want +got):\n%s", filepath.Base(path), cmp.Diff(text, string(got)))
		}
	}
}

func TestForeignFoldersAreRefused(t *testing.T) {
	for _, c := range []struct{ file, from, to, want string }{
		{"out/manifest.json", `"format": 1`, `"format": 2`, "has format 2"},
		{"out/manifest.json", `"sample"`, `"0.9"`, "they come from nsstar 0.9"},
		{"out/manifest.json", `"seeds": 2`, `"seeds": 0`, "is damaged"},
		{"out/manifest.json", `{`, `[`, "is not a sweep's manifest"},
		{"study.star", `1e6`, `3e6`, "study.star has changed"},
	} {
		opts := sample(t)
		path := filepath.Join(filepath.Dir(opts.Dir), c.file)
		data, err := os.ReadFile(path)
		if err = errors.Join(err, os.WriteFile(path, []byte(strings.Replace(string(data), c.from, c.to, 1)), 0o666)); err != nil {
			t.Fatal(err)
		}
		if _, err := Plan(t.Context(), opts); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("with %s in %s: got %v, want an error with %q", c.to, c.file, err, c.want)
		}
	}
}
