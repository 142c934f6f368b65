package sweep

import (
	"fmt"
	"strings"
	"time"
)

// withProgress calls work and meanwhile, on a terminal, draws a bar. It counts
// result files, which works alike for workers here and on a cluster.
func (s *Sweep) withProgress(work func() error) error {
	if !s.opts.Terminal {
		return work()
	}
	var pending []string
	for _, i := range s.missing() {
		pending = append(pending, s.manifest.run(i).name)
	}
	bar := progress{total: s.manifest.runs()}
	bar.before = bar.total - len(pending)

	finished := make(chan error)
	go func() { finished <- work() }()
	defer fmt.Fprint(s.opts.Log, eraseLine)
	for start := time.Now(); ; {
		looked := time.Now()
		if names, err := listResults(s.dir); err == nil {
			bar.count(pending, names)
		}
		fmt.Fprint(s.opts.Log, eraseLine, bar.line(time.Since(start)))
		// Listing a large or remote folder is slow: give it a small share of the time.
		select {
		case err := <-finished:
			return err
		case <-time.After(250*time.Millisecond + 30*time.Since(looked)):
		}
	}
}

const eraseLine = "\r\x1b[K"

type progress struct {
	total  int
	before int // runs that were done at the start
	ended  int // since, well or badly
	failed int
}

func (p *progress) count(pending []string, names map[string]bool) {
	p.ended, p.failed = 0, 0
	for _, name := range pending {
		if names[name+doneExt] {
			p.ended++
		} else if names[name+failedExt] {
			p.ended++
			p.failed++
		}
	}
}

func (p *progress) line(elapsed time.Duration) string {
	const width = 24
	done := p.before + p.ended
	filled := width * done / p.total
	text := fmt.Sprintf("[%s%s] %d/%d", strings.Repeat("#", filled), strings.Repeat("-", width-filled), done, p.total)
	if p.failed > 0 {
		text += fmt.Sprintf(", %d failed", p.failed)
	}
	if p.ended > 0 && done < p.total {
		left := elapsed / time.Duration(p.ended) * time.Duration(p.total-done)
		text += fmt.Sprintf(", about %v left", max(left.Round(time.Second), time.Second))
	}
	return text
}
