package report

import (
	"bytes"
	"io"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"nsstar/elements"
	"nsstar/internal/golden"
	"nsstar/kernel"
	"nsstar/kernel/random"
	"nsstar/runtime"
	"nsstar/stdlib/object"
)

func observe(t *testing.T, script string, stdout io.Writer) *Report {
	t.Helper()
	dir := t.TempDir()
	r, err := New(Options{FlowsPath: filepath.Join(dir, "flows.csv"), PagePath: filepath.Join(dir, "page.html"), Script: script})
	if err != nil {
		t.Fatal(err)
	}
	err = runtime.Run(t.Context(), runtime.Options{Path: script, Seed: 1, OutputDir: dir, Stdout: stdout, Setup: func(in *object.Interp) error {
		r.Attach(in)
		return nil
	}})
	if err == nil {
		err = r.Write(nil)
	}
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestObservingChangesNoOutput(t *testing.T) {
	scripts, err := golden.Find(filepath.Join("..", "..", "scripts"))
	if err != nil || len(scripts) == 0 {
		t.Fatalf("got %d examples and the error %v, want some and none", len(scripts), err)
	}
	for _, script := range scripts {
		t.Run(filepath.Base(script), func(t *testing.T) {
			t.Parallel()
			var got strings.Builder
			observe(t, script, &got)
			want, err := os.ReadFile(golden.File(script))
			if err != nil {
				t.Fatal(err)
			}
			if diff := golden.Diff(string(want), got.String()); diff != "" {
				t.Errorf("the output differs (-unobserved +observed):\n%s", diff)
			}
		})
	}
}

// An M/D/1 queue at load 0.8 holds 0.8 + 0.64/0.4 packets on average.
func TestSampledQueueMatchesTheory(t *testing.T) {
	net := elements.NewNetwork(kernel.NewEnv(kernel.Int(0)), random.New(1))
	r := &Report{opts: Options{PagePath: "page.html"}}
	r.observe(net)
	gaps := elements.SamplerFunc(func() float64 { return net.Rand.Expovariate(0.8) })
	source, fast, slow := elements.NewDistPacketGenerator(net, elements.Name("s"), gaps, elements.Fixed(1)), elements.NewPort(net, 8000), elements.NewPort(net, 8)
	source.Out, fast.Out, slow.Out = fast, slow, elements.NewPacketSink(net)
	if err := net.RunUntil(kernel.Int(200000)); err != nil {
		t.Fatal(err)
	}
	r.networks[0].history.finish()
	f := find(r.networks[0])
	if p := f.places[0]; p.node != slow.Identity() || math.Abs(p.mean-2.4) > 0.15 || math.Abs(p.busy-0.8) > 0.01 {
		t.Errorf("got %v with %v packets, busy %v; want %v with 2.4, busy 0.8", p.node, p.mean, p.busy, slow.Identity())
	}
	if got := f.bottleneck().Headline; got != "Port #2" {
		t.Errorf("got the bottleneck %q, want Port #2", got)
	}
}

func TestBinsKeepTheirSumsAsTheyWiden(t *testing.T) {
	axis := newTimeAxis(10)
	sums := axis.newTrack(false)
	axis.hold(sums, 10, 10.5, 4)
	axis.hold(sums, 12, 17.99, 1)
	s := axis.span(17.99, 4)
	for i, want := range []float64{1, 1, 1, 1} {
		if got := s.rates(sums)[i]; math.Abs(got-want) > 1e-9 {
			t.Errorf("point %d, at %v: got %v, want %v", i, s.times()[i], got, want)
		}
	}
}

func TestProgressLine(t *testing.T) {
	for want, got := range map[string]string{
		"simulated 25 s of 100 s (25%), about 15s left, 3.2M events/s": progressLine(0, 25, 100, 5, 3.2e6),
		"simulated 40 ms, 900 events/s":                                progressLine(0, 0.04, math.Inf(1), 1, 900),
		"simulated 1 s of 2 s (50%), 5k events/s":                      progressLine(0, 1, 2, 0, 5000),
	} {
		if got = strings.ReplaceAll(got, "\u00a0", " "); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestProgressNeverSharesALineWithOutput(t *testing.T) {
	var terminal bytes.Buffer
	p := NewProgress(&terminal)
	p.show("too early")
	p.began = p.began.Add(-time.Minute)
	out := p.Beside(&terminal)
	p.show("one")
	_, _ = io.WriteString(out, "half a ")
	p.show("two")
	_, _ = io.WriteString(out, "line\n")
	p.show("three")
	p.Close()
	p.show("too late")
	if got, want := strings.ReplaceAll(terminal.String(), eraseLine, "|"), "|one|half a line\n|three|"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
