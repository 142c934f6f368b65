package reference

import (
	"bytes"
	"cmp"
	"embed"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"nsstar/internal/golden"
)

//go:embed run.py batch.py
var runner embed.FS

// A Script is one run under the reference.
type Script struct {
	Path   string   // a .star or .py file; with Source, only a name, by default "script.star"
	Source string   // the script's text, if it is not in a file
	Args   []string // sys.argv[1:]
	Seed   int64    // 0 stands for the default seed, 1
	Dir    string   // the working folder; by default a new, empty one
}

// A Result is what a script did.
type Result struct {
	Stdout, Stderr string
	Status         int // the exit status, or minus the signal that ended the script
}

// Run runs one script, which must succeed, and returns what it printed.
func Run(t testing.TB, script Script) string {
	t.Helper()
	result := RunAll(t, []Script{script})[0]
	if result.Status != 0 {
		t.Fatalf("under the reference, %s exits with status %d:\n%s",
			cmp.Or(script.Path, "the script"), result.Status, result.Stderr)
	}
	return result.Stdout
}

// Eval runs the text of a Python program and returns what it printed.
func Eval(t testing.TB, program string) string {
	t.Helper()
	return Run(t, Script{Path: "program.py", Source: program})
}

// RunAll runs scripts one after another, each in a fork of one Python process,
// which is far quicker than starting Python for each. A script may fail.
func RunAll(t testing.TB, scripts []Script) []Result {
	t.Helper()
	python, dir := Python(t), t.TempDir()
	check(t, os.CopyFS(dir, runner))
	jobs := make([]job, len(scripts))
	for i, script := range scripts {
		jobs[i] = prepare(t, script, filepath.Join(dir, strconv.Itoa(i)))
	}
	input, err := json.Marshal(jobs)
	check(t, err)

	var stderr bytes.Buffer
	command := exec.CommandContext(t.Context(), python, filepath.Join(dir, "batch.py"))
	command.Stdin, command.Stderr = bytes.NewReader(input), &stderr
	// BLAS's threads do not survive a fork.
	command.Env = append(os.Environ(), "PYTHONUTF8=1", "PYTHONHASHSEED=0", "OPENBLAS_NUM_THREADS=1")
	output, err := command.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", python, err, &stderr)
	}
	var statuses []int
	check(t, json.Unmarshal(output, &statuses))
	results := make([]Result, len(jobs))
	for i, job := range jobs {
		results[i] = Result{read(t, job.Stdout), read(t, job.Stderr), statuses[i]}
	}
	return results
}

// Compare fails the test unless got is the same as want, in the sense of
// package golden, and reports whether it was.
func Compare(t testing.TB, what, want, got string) bool {
	t.Helper()
	diff := golden.Diff(want, got)
	if diff != "" {
		t.Errorf("%s: %s", what, diff)
	}
	return diff == ""
}

// A job is a Script as batch.py reads it.
type job struct {
	Path   string   `json:"path"`
	Args   []string `json:"args"`
	Seed   int64    `json:"seed"`
	Dir    string   `json:"dir"`
	Stdout string   `json:"stdout"`
	Stderr string   `json:"stderr"`
}

func prepare(t testing.TB, script Script, dir string) job {
	t.Helper()
	work := filepath.Join(dir, "work")
	check(t, os.MkdirAll(work, 0o777))
	path, err := filepath.Abs(script.Path)
	check(t, err)
	if script.Source != "" {
		path = filepath.Join(dir, filepath.Base(cmp.Or(script.Path, "script.star")))
		check(t, os.WriteFile(path, []byte(script.Source), 0o666))
	}
	return job{
		Path:   path,
		Args:   script.Args,
		Seed:   cmp.Or(script.Seed, 1),
		Dir:    cmp.Or(script.Dir, work),
		Stdout: filepath.Join(dir, "stdout"),
		Stderr: filepath.Join(dir, "stderr"),
	}
}

func read(t testing.TB, name string) string {
	t.Helper()
	data, err := os.ReadFile(name)
	check(t, err)
	return string(data)
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
