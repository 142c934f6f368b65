package report

import (
	"io"
	"path/filepath"
	"strings"
	"testing"

	"nsstar/runtime"
)

// BenchmarkObserved is for profiling. tests/bench measures what observing costs.
func BenchmarkObserved(b *testing.B) {
	for _, workload := range []string{"fattree 8 2000", "fattree 32 10", "dumbbell 20", "mm1 2000000", "short_flows 100000", "permutation 16 500000 none flow"} {
		words := strings.Fields(workload)
		b.Run(words[0]+words[1], func(b *testing.B) {
			path := filepath.Join("..", "..", "tests", "bench", "workloads", words[0]+".star")
			for b.Loop() {
				observeRun(b, Options{Script: path, FlowsPath: "flows.csv", PagePath: "page.html"}, runtime.Options{Stdout: io.Discard, Args: words[1:], Threads: 1})
			}
		})
	}
}
