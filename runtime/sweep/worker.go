package sweep

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// ErrIncomplete says that some runs failed or did not finish. They have been listed.
var ErrIncomplete = errors.New("not every run succeeded")

// A Program is the nsstar that starts workers and runs.
type Program struct {
	Path    string
	Version string
}

// Work does, one at a time, those runs of a shard that have not succeeded yet.
// It writes a line to log for each, and goes on after one that fails.
func Work(ctx context.Context, program Program, dir string, shard Shard, log io.Writer) error {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	m, err := readManifest(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return usagef("%s holds no sweep: make one with nsstar sweep --prepare", dir)
	} else if err != nil {
		return err
	}
	if m.Version != program.Version {
		return usagef("the sweep in %s belongs to nsstar %s, and this is %s", dir, m.Version, program.Version)
	}
	x := &runner{program: program.Path}
	defer x.stop()
	var verdict error
	for i := shard.Index - 1; i < m.runs(); i += shard.Count {
		r := m.run(i)
		if _, err := os.Stat(runFile(dir, r, doneExt)); err == nil {
			continue
		}
		status, err := m.perform(ctx, x, dir, r)
		if err != nil {
			return err
		}
		fmt.Fprintf(log, "%s: %s\n", m.describe(r), status)
		if status != statusOK {
			verdict = ErrIncomplete
		}
	}
	return verdict
}

// perform does a run and stores its result.
func (m *manifest) perform(ctx context.Context, x *runner, dir string, r run) (status string, err error) {
	output := runFile(dir, r, "")
	if err := os.MkdirAll(filepath.Dir(output), 0o777); err != nil {
		return "", err
	}
	for _, ext := range []string{failedExt, stdoutExt, stderrExt, filesExt} { // of an earlier attempt
		if err := os.RemoveAll(output + ext); err != nil {
			return "", err
		}
	}
	out, err := x.execute(ctx, m, r, output, false)
	if err != nil {
		return "", err
	}
	if out.Status == statusInterrupted {
		return out.Status, nil
	}
	if err := m.adopt(out.Sources); err != nil {
		return "", usagef("%v since the sweep began", err)
	}
	res, ext := result{Params: r.params, Seed: r.seed, Status: out.Status}, doneExt
	if out.Status == statusOK {
		res.Records, res.Sources = out.Records, out.Sources
	} else {
		res.Error, res.Command, ext = out.Error, m.command(r), failedExt
	}
	return out.Status, writeJSON(output+ext, res)
}

// WorkerGaveUp is the exit status of a worker whose [Work] returns an error
// other than [ErrIncomplete]: the script has changed, say, or the disk is full.
const WorkerGaveUp = 2
