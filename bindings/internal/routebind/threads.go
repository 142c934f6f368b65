package routebind

import (
	"fmt"
	"strings"

	"nsstar/kernel"
	"nsstar/kernel/parallel"
	"nsstar/kernel/site"
	"nsstar/stdlib/object"
)

// threads is how a run's routed networks use the cores.
type threads struct {
	count  int
	used   bool
	warned bool
	stats  []*parallel.Stats // nil unless they are to be printed
}

// UseThreads is [nsstar/bindings.UseThreads].
func UseThreads(in *object.Interp, count int, describe bool) (ended func()) {
	t := object.State[threads](in)
	if t.count = count; describe {
		t.stats = []*parallel.Stats{}
	}
	in.AtExit(func() error {
		for _, s := range t.stats {
			fmt.Fprintln(in.Stderr, describeWindows(s))
		}
		return nil
	})
	return func() {
		if !t.used && (count > 1 || describe) {
			t.alone(in, "only a routed network can be split, and the script made none")
		}
	}
}

func (t *threads) alone(in *object.Interp, why string) {
	if !t.warned {
		t.warned = true
		in.Warn("the run uses one thread, because %s", why)
	}
}

// drive gives an environment's routed networks their threads.
func drive(in *object.Interp, env *kernel.Env) {
	t, engine := object.State[threads](in), site.Of(env)
	if t.used = true; engine.Driver != nil {
		return
	}
	runner := parallel.Drive(engine, parallel.Options{Threads: t.count, OnAlone: func(why string) { t.alone(in, why) }})
	if t.stats != nil {
		t.stats = append(t.stats, runner.Stats)
	}
}

func describeWindows(s *parallel.Stats) string {
	if s.Windows == 0 {
		return fmt.Sprintf("threads: %d events, all in order on one thread", s.Events)
	}
	var bounds []string
	for i, bound := range s.Bounds() {
		bounds = append(bounds, fmt.Sprintf("%.1f on %d", bound, parallel.Cores[i]))
	}
	return fmt.Sprintf("threads: %d events, %.1f%% of them in %d windows of up to %.3g s over %d parts; the bound on the gain is %s cores",
		s.Events, 100*float64(s.Events-s.InOrder)/float64(s.Events), s.Windows, s.Lookahead, s.Parts, strings.Join(bounds, ", "))
}
