// Command bench runs the workloads on nsstar, on ns.py and on ns-3 in turn,
// checks that nsstar and ns.py print the same, and writes the tables of
// docs/performance.md. Run it from the top of the checkout, on an idle machine:
//
//	NSSTAR_PYTHON=DIR/bin/python go run ./tests/bench [WORKLOAD ...]
//
// ns-3 takes part where g++ and Debian's libns3-dev are installed. In place of
// workloads, one of these words chooses other tables: python, observed, hops, threads or
// fabrics. The last runs beside htsim if HTSIM_ROCE names its htsim_roce.
package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"nsstar/internal/golden"
)

// workload is a script in workloads/, with its arguments.
type workload struct {
	name string
	args []string

	ns3      bool // ns3/ has the same network
	noNspy   bool // it is not compared with ns.py
	scales   bool // its last argument counts packets, and it records none
	observed bool // it is also run with --flows and --report
}

func (w workload) script() string {
	return filepath.Join("tests", "bench", "workloads", w.name+".star")
}
func (w workload) String() string { return w.name + ".star " + strings.Join(w.args, " ") }

func workloads() []workload {
	return []workload{
		{name: "fattree", args: []string{"8", "2000"}, ns3: true, scales: true, observed: true},
		{name: "dumbbell", args: []string{"20"}, ns3: true, noNspy: true, observed: true}, // ns.py's segments would fragment
		{name: "dumbbell", args: []string{"2"}},
		{name: "tcp", args: []string{"40"}, ns3: true, noNspy: true, observed: true},
		{name: "irregular", args: []string{"200000"}, scales: true},
		{name: "mm1", args: []string{"2000000"}, observed: true},
		{name: "fattree", args: []string{"32", "10"}, observed: true},
		{name: "callbacks", args: []string{"500000"}},
		{name: "short_flows", args: []string{"100000"}, noNspy: true, observed: true},
		{name: "permutation", args: []string{"16", "500000", "none", "flow"}, noNspy: true, observed: true},
		{name: "processes", args: []string{"1000000"}},
	}
}

//nolint:forbidigo // this is a command of its own
func main() {
	if err := run(os.Args[1:], os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(names []string, out io.Writer) (err error) {
	chosen := slices.DeleteFunc(workloads(), func(w workload) bool {
		return len(names) > 0 && !slices.Contains(names, w.name)
	})
	b := bench{out: out, python: os.Getenv("NSSTAR_PYTHON")}
	which := strings.Join(names, " ")
	other := map[string]func(bench) error{
		"python": bench.againstCPython, "hops": bench.hopCosts, "threads": bench.threads, "fabrics": bench.fabrics,
		"observed": func(b bench) error { return b.observation(workloads()) },
	}[which]
	if len(chosen) == 0 && other == nil {
		return fmt.Errorf("no workload is named %s", strings.Join(names, " or "))
	}
	if b.python == "" && (other == nil || which == "python") {
		return errors.New("set NSSTAR_PYTHON to a Python that has ns.py 0.5.0")
	}
	if b.dir, err = os.MkdirTemp("", "nsstar-bench"); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(b.dir)) }()
	b.nsstar = filepath.Join(b.dir, "nsstar")
	if text, err := exec.Command("go", "build", "-o", b.nsstar, "./cmd/nsstar").CombinedOutput(); err != nil {
		return fmt.Errorf("building nsstar: %w\n%s", err, text)
	}
	if other != nil {
		return other(b)
	}
	for _, table := range []func([]workload) error{b.againstReference, b.againstNS3, b.growth, b.observation} {
		if err := table(chosen); err != nil {
			return err
		}
		fmt.Fprintln(out)
	}
	return nil
}

type bench struct {
	out                 io.Writer
	dir, nsstar, python string
}

func (b bench) ours(w workload, flags ...string) []string {
	return slices.Concat([]string{b.nsstar, "run"}, flags, []string{w.script()}, w.args)
}

func (b bench) againstReference(chosen []workload) error {
	fmt.Fprintln(b.out, "| Workload | nsstar | ns.py | Times faster | nsstar's memory | ns.py's memory | Goodput |\n|---|--:|--:|--:|--:|--:|--:|")
	for _, w := range chosen {
		if w.noNspy {
			continue
		}
		ours, theirs, err := inTurn(b.ours(w, "--as-nspy"), append([]string{b.python, filepath.Join("tests", "reference", "run.py"), w.script()}, w.args...))
		if err != nil {
			return err
		}
		over := ""
		if theirs.cut {
			over = "over "
		} else if diff := golden.Diff(theirs.output, ours.output); diff != "" {
			return fmt.Errorf("%v: the outputs differ (-ns.py +nsstar):\n%s", w, diff)
		}
		fmt.Fprintf(b.out, "| `%v` | %.3f s | %s%.1f s | %s%.1f | %.0f MB | %s%.0f MB | %s |\n",
			w, ours.seconds, over, theirs.seconds, over, theirs.seconds/ours.seconds, ours.megabytes, over, theirs.megabytes, goodput(ours))
	}
	return nil
}

// againstNS3 compares hops a second, since the two do not send quite the same packets.
func (b bench) againstNS3(chosen []workload) error {
	libraries, err := exec.Command("pkg-config", "--libs", "ns3-point-to-point", "ns3-applications").Output()
	if err != nil {
		fmt.Fprintln(b.out, "ns-3 is not installed.")
		return nil
	}
	fmt.Fprintln(b.out, "| Workload | nsstar's hops a second | ns-3's | Times faster | nsstar's goodput | ns-3's |\n|---|--:|--:|--:|--:|--:|")
	for _, w := range chosen {
		if !w.ns3 {
			continue
		}
		program := filepath.Join(b.dir, w.name)
		args := []string{"-O2", "-std=c++17", "-o", program, filepath.Join("tests", "bench", "ns3", w.name+".cc")}
		if text, err := exec.Command("g++", append(args, strings.Fields(string(libraries))...)...).CombinedOutput(); err != nil {
			return fmt.Errorf("building %s for ns-3: %w\n%s", w.name, err, text)
		}
		ourRun, theirRun, err := inTurn(b.ours(w, "--threads", "1"), append([]string{program}, w.args...))
		ours, err1 := hopRate(ourRun)
		theirs, err2 := hopRate(theirRun)
		if err := cmp.Or(err, err1, err2); err != nil {
			return err
		}
		fmt.Fprintf(b.out, "| `%v` | %.2f million | %.3f million | %.0f | %s | %s |\n",
			w, ours/1e6, theirs/1e6, ours/theirs, goodput(ourRun), goodput(theirRun))
	}
	return nil
}

// growth runs the workloads that record nothing again, with ten times the packets.
func (b bench) growth(chosen []workload) error {
	fmt.Fprintln(b.out, "| Workload | Time for ten times the packets | Memory | Memory for ten times |\n|---|--:|--:|--:|")
	for _, w := range chosen {
		if !w.scales {
			continue
		}
		larger := workload{name: w.name, args: slices.Clone(w.args)}
		larger.args[len(w.args)-1] += "0"
		runs, err := alternate(3, b.ours(w), b.ours(larger))
		if err != nil {
			return err
		}
		small, large := runs[0], runs[1]
		fmt.Fprintf(b.out, "| `%v` | %.1f times | %.0f MB | %.0f MB |\n", w, large.seconds/small.seconds, small.megabytes, large.megabytes)
	}
	tiny, err := alternate(21, b.ours(workload{name: "mm1", args: []string{"10"}}))
	if err != nil {
		return err
	}
	fmt.Fprintf(b.out, "\nA run of ten packets, which is nearly all start-up, takes %.1f ms.\n", tiny[0].seconds*1e3)
	return nil
}

// observation measures what --flows and --report cost together.
func (b bench) observation(chosen []workload) error {
	page := filepath.Join(b.dir, "report.html")
	flags := []string{"--threads", "1", "--flows", filepath.Join(b.dir, "flows.csv"), "--report", page}
	fmt.Fprintln(b.out, "| Workload | Time with `--flows` and `--report` | The page |\n|---|--:|--:|")
	for _, w := range chosen {
		if !w.observed {
			continue
		}
		runs, err1 := alternate(5, b.ours(w, flags[:2]...), b.ours(w, flags...))
		info, err2 := os.Stat(page)
		if err := cmp.Or(err1, err2); err != nil {
			return err
		}
		fmt.Fprintf(b.out, "| `%v` | %.2f times | %d kB |\n", w, runs[1].seconds/runs[0].seconds, info.Size()/1000)
	}
	return nil
}
