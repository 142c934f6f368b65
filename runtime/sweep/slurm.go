package sweep

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"nsstar/internal/wholefile"
	"nsstar/runtime/internal/shell"
)

// Slurm holds the choices for a sweep that runs as a job array.
type Slurm struct {
	Tasks   int      // in the array; 0 is one for each run, up to 1,000. The cluster's limit caps it.
	Options []string // for sbatch, such as --partition=short
}

const (
	defaultTasks = 1000
	// The queue is asked often at first, for short sweeps, and then seldom, for the controller's sake.
	firstPoll, slowestPoll = 100 * time.Millisecond, 15 * time.Second
	// A controller that restarts does not answer for a while, and its jobs go on.
	silenceTolerated = 5 * time.Minute
)

func (s *Slurm) check() error {
	for _, option := range s.Options {
		name, _, _ := strings.Cut(option, "=")
		if !strings.HasPrefix(name, "--") {
			name = name[:min(2, len(name))]
		}
		switch name {
		case "--array", "-a", "--job-name", "-J", "--wrap", "--wait", "-W", "--test-only", "--chdir", "-D":
			return usagef("--sbatch %s: the sweep decides that itself", option)
		case "--clusters", "-M":
			return usagef("--sbatch %s: set SLURM_CLUSTERS instead, so that squeue and scancel see it too", option)
		}
		if !strings.HasPrefix(option, "-") {
			return usagef("--sbatch %s: want one option with its value, as in --sbatch=--partition=short", option)
		}
	}
	if _, err := exec.LookPath("sbatch"); err != nil {
		return usagef("--slurm needs sbatch, which is not on PATH")
	}
	return nil
}

// A slurmJob is the work of one folder in Slurm's queue. It is found by a name
// made from the folder's path, not by a stored id: a sweep may be killed between
// submitting and storing, and squeue soon forgets the id of a finished job.
type slurmJob struct{ dir, name string }

func jobOf(dir string) slurmJob {
	return slurmJob{dir, "nsstar-" + hash([]byte(dir))[:12]}
}

func slurmCommand(ctx context.Context, name string, args ...string) (string, error) {
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Stderr, cmd.SysProcAttr = &stderr, tiedToParent()
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s failed (%w)\n%s", name, err, bytes.TrimSpace(stderr.Bytes()))
	}
	return string(out), nil
}

// queued returns the ids of the job arrays that have tasks waiting or running.
func (j slurmJob) queued(ctx context.Context) ([]string, error) {
	out, err := slurmCommand(ctx, "squeue", "--noheader", "--all", "--user="+strconv.Itoa(os.Getuid()),
		"--name="+j.name, "--states=PENDING,CONFIGURING,RUNNING,SUSPENDED,COMPLETING,REQUEUED", "--format=%F")
	var ids []string
	for line := range strings.Lines(out) {
		if id := strings.TrimSpace(line); strings.Trim(id, "0123456789") == "" { // not a cluster's heading
			ids = append(ids, id)
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids), err
}

// arrayLimit returns how many tasks an array may have, given `scontrol show config`.
func arrayLimit(config string) (int, error) {
	limit := maxRuns
	for _, match := range regexp.MustCompile(`(?:MaxArraySize\s*=\s*|max_array_tasks=)(\d+)`).FindAllStringSubmatch(config, -1) {
		if n, err := strconv.Atoi(match[1]); err == nil {
			limit = min(limit, n)
		}
	}
	if limit == 0 {
		return 0, errors.New("this cluster does not allow job arrays (its MaxArraySize is 0)")
	}
	return limit, nil
}

// arraySpec writes shards as --array wants them. Task numbers count from 0.
func arraySpec(shards []Shard) string {
	var spans []string
	for len(shards) > 0 {
		n := 1
		for n < len(shards) && shards[n].Index == shards[0].Index+n {
			n++
		}
		span := strconv.Itoa(shards[0].Index - 1)
		if n > 1 {
			span += "-" + strconv.Itoa(shards[n-1].Index-1)
		}
		spans, shards = append(spans, span), shards[n:]
	}
	return strings.Join(spans, ",")
}

// submit queues the shards that hold the missing runs, and returns the job's id.
func (j slurmJob) submit(ctx context.Context, s *Slurm, program string, missing []int, total int) (string, error) {
	config, err := slurmCommand(ctx, "scontrol", "show", "config")
	if err != nil {
		return "", err
	}
	limit, err := arrayLimit(config)
	if err != nil {
		return "", err
	}
	tasks := s.Tasks
	if tasks == 0 {
		tasks = defaultTasks
	}
	tasks = min(tasks, limit, total)

	// Tasks fail without a word if the folder for their logs is missing.
	logs := filepath.Join(j.dir, slurmFolder)
	if err := os.MkdirAll(logs, 0o777); err != nil {
		return "", err
	}
	script := filepath.Join(logs, "job.sh")
	text := fmt.Sprintf("#!/bin/sh\nexec %s --shard \"$((SLURM_ARRAY_TASK_ID + 1))/%d\"\n", shell.Line(program, "worker", j.dir), tasks)
	if err := wholefile.Write(script, []byte(text)); err != nil {
		return "", err
	}
	args := []string{"--parsable", "--job-name=" + j.name, "--array=" + arraySpec(shardsOf(missing, tasks)),
		"--chdir=" + j.dir, "--open-mode=append", "--output=" + logPattern(logs)}
	out, err := slurmCommand(ctx, "sbatch", slices.Concat(args, s.Options, []string{script})...)
	id, _, _ := strings.Cut(strings.TrimSpace(out), ";")
	return id, err
}

// logPattern names a log for each task. Slurm expands % in the folder's path
// too, and expands nothing in a path with a backslash: then the tasks share one log.
func logPattern(folder string) string {
	if strings.Contains(folder, `\`) {
		return strings.ReplaceAll(folder, `\`, `\\`) + "/tasks.log"
	}
	return strings.ReplaceAll(folder, "%", "%%") + "/%A_%a.log"
}

// wait returns when no task is left in the queue. How they ended is for the result files to say.
func (j slurmJob) wait(ctx context.Context) error {
	start, answered := time.Now(), time.Now()
	for {
		switch ids, err := j.queued(ctx); {
		case err == nil && len(ids) == 0:
			return nil
		case err == nil:
			answered = time.Now()
		case time.Since(answered) > silenceTolerated:
			return fmt.Errorf("%w\nThe job may still be running: the same command waits for it again", err)
		}
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-time.After(min(firstPoll+time.Since(start)/10, slowestPoll)):
		}
	}
}

func (j slurmJob) cancel(ctx context.Context) error {
	ctx, stop := context.WithTimeout(context.WithoutCancel(ctx), time.Minute)
	defer stop()
	_, err := slurmCommand(ctx, "scancel", "--user="+strconv.Itoa(os.Getuid()), "--name="+j.name)
	return err
}
