package sweep

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"nsstar/internal/wholefile"
)

// Prepare writes the manifest, for workers that something else will start.
func (s *Sweep) Prepare(ctx context.Context) error {
	lock, err := s.open(ctx)
	if err != nil {
		return err
	}
	s.announce(len(s.missing()))
	return lock.Close()
}

// Run does the runs that have not succeeded yet, and writes the tables and the page.
func (s *Sweep) Run(ctx context.Context) error {
	lock, err := s.open(ctx)
	if err != nil {
		return err
	}
	defer lock.Close() //nolint:errcheck // it is never written

	s.announce(len(s.missing()))
	if s.opts.Slurm != nil {
		err = s.runOnSlurm(ctx)
	} else {
		err = s.runHere(ctx)
	}
	if ctx.Err() != nil {
		fmt.Fprintln(s.opts.Log, "The same command resumes the sweep.")
	}
	if err != nil {
		return err
	}
	return s.conclude()
}

// open takes the folder, reads its results and brings its manifest up to date.
// Closing the file gives the folder back.
func (s *Sweep) open(ctx context.Context) (_ *os.File, err error) {
	if err := os.MkdirAll(s.opts.Dir, 0o777); err != nil {
		return nil, err
	}
	if s.dir, err = filepath.Abs(s.opts.Dir); err != nil {
		return nil, err
	}
	if s.dir, err = filepath.EvalSymlinks(s.dir); err != nil {
		return nil, err
	}
	lock, err := os.OpenFile(filepath.Join(s.dir, lockFile), os.O_CREATE|os.O_RDWR, 0o666)
	if err != nil {
		return nil, err
	}
	if err := s.claim(ctx, lock); err != nil {
		return nil, errors.Join(err, lock.Close())
	}
	return lock, nil
}

// takeLock waits a moment, since a sweep that has just been killed may not have let go yet.
func (s *Sweep) takeLock(lock *os.File) error {
	for start := time.Now(); time.Since(start) < time.Second; time.Sleep(20 * time.Millisecond) {
		if taken, err := tryLock(lock); err != nil {
			return fmt.Errorf("cannot lock %s: %w", lock.Name(), err)
		} else if taken {
			return nil
		}
	}
	return usagef("another sweep is writing %s", s.opts.Dir)
}

func (s *Sweep) claim(ctx context.Context, lock *os.File) error {
	if err := s.takeLock(lock); err != nil {
		return err
	}
	if _, err := os.Stat(filepath.Join(s.dir, slurmFolder)); err == nil && s.opts.Slurm == nil {
		// An error means that this machine has no cluster to ask.
		if ids, _ := jobOf(s.dir).queued(ctx); len(ids) > 0 {
			return usagef("Slurm job %s is still writing %s: wait for it with --slurm, or end it with scancel", strings.Join(ids, ", "), s.opts.Dir)
		}
	}
	// Another sweep may have used the folder since Plan looked.
	if _, err := s.inherit(); err != nil {
		return err
	}
	s.results = make([]*result, s.manifest.runs())
	return s.collect(false)
}

// collect reads the results that have appeared and rewrites the manifest, with
// any files that only those runs loaded. Failures are kept, or else cleared for
// another attempt.
func (s *Sweep) collect(keepFailures bool) error {
	names, err := listResults(s.dir)
	if err != nil {
		return err
	}
	for _, i := range s.missing() {
		switch r := s.manifest.run(i); {
		case names[r.name+doneExt]:
			s.results[i], err = readResult(s.dir, r, doneExt)
		case names[r.name+failedExt] && keepFailures:
			s.results[i], err = readResult(s.dir, r, failedExt)
		case names[r.name+failedExt]:
			err = os.Remove(runFile(s.dir, r, failedExt))
		}
		if err != nil {
			return err
		}
		if res := s.results[i]; res != nil {
			if reason := s.manifest.adopt(res.Sources); reason != nil {
				return s.refuse(reason)
			}
		}
	}
	return writeJSON(filepath.Join(s.dir, manifestFile), s.manifest)
}

func (s *Sweep) missing() []int {
	var runs []int
	for i, res := range s.results {
		if res == nil {
			runs = append(runs, i)
		}
	}
	return runs
}

// runOnSlurm first waits for a job that an earlier, killed sweep left running.
func (s *Sweep) runOnSlurm(ctx context.Context) (err error) {
	job := jobOf(s.dir)
	defer func() {
		if ctx.Err() == nil {
			return
		}
		if failure := job.cancel(ctx); failure != nil {
			fmt.Fprintln(s.opts.Log, failure)
		} else {
			fmt.Fprintln(s.opts.Log, "Cancelled the Slurm job.")
		}
		err = context.Cause(ctx)
	}()
	wait := func() error { return job.wait(ctx) }

	ids, err := job.queued(ctx)
	if err != nil {
		return err
	}
	if len(ids) > 0 {
		fmt.Fprintf(s.opts.Log, "Waiting for Slurm job %s, which is already at work on this folder\n", strings.Join(ids, ", "))
		if err := s.withProgress(wait); err != nil {
			return err
		}
		if err := s.collect(false); err != nil {
			return err
		}
	}
	missing := s.missing()
	if len(missing) == 0 {
		return nil
	}
	id, err := job.submit(ctx, s.opts.Slurm, s.opts.Program.Path, missing, s.manifest.runs())
	if err != nil {
		return err
	}
	fmt.Fprintf(s.opts.Log, "Submitted Slurm job %s\n", id)
	return s.withProgress(wait)
}

func (s *Sweep) conclude() error {
	if err := s.collect(true); err != nil {
		return err
	}
	t := tabulate(s.manifest, s.results)
	for name, contents := range map[string]func() ([]byte, error){runsTable: t.runsCSV, summaryTable: t.summaryCSV, pageFile: t.page} {
		data, err := contents()
		if err == nil {
			err = wholefile.Write(filepath.Join(s.dir, name), data)
		}
		if err != nil {
			return err
		}
	}
	if err := s.reportWarnings(); err != nil {
		return err
	}
	s.reportNaNs(t)
	return s.report(t)
}

// listedFailures keeps a sweep whose every run fails from flooding the terminal.
const listedFailures = 20

func (s *Sweep) report(t *table) error {
	m, log := s.manifest, s.opts.Log
	failed, missing := 0, len(s.missing())
	for i, res := range s.results {
		if res == nil || res.Status == statusOK {
			continue
		}
		if failed++; failed <= listedFailures {
			r := m.run(i)
			message := strings.ReplaceAll(strings.TrimRight(res.Error, "\n"), "\n", "\n    ")
			fmt.Fprintf(log, "\nFailed: %s\n    %s\n  Repeat it with: %s\n", m.describe(r), message, m.command(r))
		}
	}
	if failed > listedFailures {
		fmt.Fprintf(log, "\n%d more failed. %s lists them all, and each one's %s file has its error and its command.\n",
			failed-listedFailures, runsTable, failedExt)
	}
	if failed > 0 {
		fmt.Fprintln(log)
	}
	if missing > 0 {
		fmt.Fprintf(log, "%s did not finish. The same command resumes the sweep.\n", count(missing, "run"))
		if s.opts.Slurm != nil {
			fmt.Fprintf(log, "The job was cancelled or could not run: see the logs in %s.\n", filepath.Join(s.opts.Dir, slurmFolder))
		}
	}
	done := m.runs() - failed - missing
	if done > 0 && len(t.columns) == 0 {
		fmt.Fprintln(log, `warning: the script reported no result: call record("name", value), from the module nsstar`)
	} else if t.ignoresSeeds() {
		fmt.Fprintln(log, "warning: every seed gave the same results, so the intervals say nothing. Does the script call random.seed(N) itself?")
	}
	fmt.Fprintf(log, "%d of %s succeeded. Wrote %s, %s and %s in %s\n",
		done, count(m.runs(), "run"), runsTable, summaryTable, pageFile, s.opts.Dir)
	if done < m.runs() {
		return ErrIncomplete
	}
	return nil
}
