package sweep

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os/exec"
	"strings"
	"time"

	"nsstar/bindings"
)

// ServeCommand is the hidden command with which a worker starts each run. It must call [Serve].
const ServeCommand = "worker-run"

// A job is what a run's process reads from its standard input.
type job struct {
	Script    string
	Args      []string
	Seed      int
	Params    map[string]string
	Timeout   time.Duration
	MaxMemory int64
	Output    string // the path, less its extension, of what the run prints and writes
	Probe     bool   // stop as soon as every one of Params has been read
}

// An outcome is what a run's process writes to its standard output.
type outcome struct {
	Status   string
	Error    string
	Records  []bindings.Record
	Sources  sources
	Declared []bindings.Param
}

// statusInterrupted is the outcome of a run that was told to stop. It leaves no result.
const statusInterrupted = "interrupted"

// grace is how long a run may overstay its timeout, inside a builtin say, before it is killed.
const grace = 5 * time.Second

// execute does one run in a new process of program.
func (m *manifest) execute(ctx context.Context, program string, r run, output string, probe bool) (*outcome, error) {
	request, err := json.Marshal(job{m.Script, m.Args, r.seed, r.params, m.Timeout, m.MaxMemory, output, probe})
	if err != nil {
		return nil, err
	}
	limited := ctx
	if m.Timeout > 0 {
		var stop context.CancelFunc
		limited, stop = context.WithTimeout(ctx, m.Timeout+grace)
		defer stop()
	}
	var reply, complaint bytes.Buffer
	cmd := exec.CommandContext(limited, program, ServeCommand)
	cmd.Dir, cmd.SysProcAttr = m.Directory, tiedToParent()
	cmd.Stdin, cmd.Stdout, cmd.Stderr = bytes.NewReader(request), &reply, &complaint
	err = cmd.Run()

	out := new(outcome)
	switch {
	case ctx.Err() != nil:
		return nil, context.Cause(ctx)
	case cmd.ProcessState == nil:
		return nil, err
	case err == nil && json.Unmarshal(reply.Bytes(), out) == nil:
		return out, nil
	case limited.Err() != nil:
		return &outcome{Status: statusLimit, Error: fmt.Sprintf("the run was killed: it took longer than %v", m.Timeout)}, nil
	}
	lastWords, _, _ := strings.Cut(complaint.String(), "\n")
	return &outcome{Status: statusFailed, Error: strings.TrimSpace(fmt.Sprintf("the run's process died (%v)\n%s", err, lastWords))}, nil
}
