package sweep

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"

	"nsstar/bindings"
	"nsstar/runtime"
	"nsstar/runtime/report"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
)

// Serve is the process in which a worker's runs happen. For each job that it
// reads from in, it writes to out how the run ended.
func Serve(ctx context.Context, in io.Reader, out io.Writer, environ []string) error {
	jobs, outcomes := json.NewDecoder(in), json.NewEncoder(out)
	for {
		var j job
		err := jobs.Decode(&j)
		if err == nil {
			err = outcomes.Encode(j.do(ctx, environ))
		}
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
}

func (j *job) do(ctx context.Context, environ []string) outcome {
	study, loaded, read := new(bindings.Study), sources{}, newRecorder(j.Site)
	stdout, stderr := &lazyFile{path: j.Output + stdoutExt}, &lazyFile{path: j.Output + stderrExt}
	var wanted report.Options
	if j.Flows {
		wanted.FlowsPath = j.Output + flowsExt
	}
	observer, err := report.New(wanted)
	if err != nil {
		return outcome{Status: statusFailed, Error: err.Error()}
	}
	err = runtime.Run(ctx, runtime.Options{
		Threads: 1, // The sweep fills the cores with runs.
		Path:    j.Script, Args: j.Args, Seed: int64(j.Seed), MixSeed: j.Seed != 1, Environ: environ, Stdout: stdout, Stderr: stderr,
		Timeout: j.Timeout, MaxMemory: j.MaxMemory, MaxEventsAtOnce: j.MaxEventsAtOnce, OutputDir: j.Output + filesExt,
		AsNspy: j.AsNspy, Watcher: read,
		Loaded: func(path string, source []byte) {
			loaded[j.sourceName(path)] = hash(source)
			delete(read.seen, fileInput+" "+filepath.ToSlash(path))
		},
		Setup: func(in *object.Interp) error {
			study = bindings.StudyOf(in)
			study.Given, study.Probe = j.Params, j.Probe
			observer.Attach(in)
			return nil
		},
	})
	err = errors.Join(err, observer.Write(err), stdout.close(), stderr.close())

	result := outcome{Status: statusOK, Records: study.Records, Sources: loaded, Inputs: read.found(), Declared: study.Read}
	switch {
	case ctx.Err() != nil:
		result.Status = statusInterrupted
	case errors.Is(err, raise.ErrLimit):
		result.Status, result.Error = statusLimit, err.Error()
	case err != nil:
		result.Status, result.Error = statusFailed, err.Error()
	}
	return result
}

// sourceName returns a file's path from the script's folder, so that a study can be moved.
func (j *job) sourceName(path string) string {
	path = filepath.Join(scriptFolder(j.Site.Directory, path), filepath.Base(path))
	if name, err := filepath.Rel(scriptFolder(j.Site.Directory, j.Script), path); err == nil {
		path = name
	}
	return filepath.ToSlash(path)
}

// A lazyFile is made by its first write, so that silent runs leave no empty files.
type lazyFile struct {
	path string
	file *os.File
}

func (f *lazyFile) Write(p []byte) (_ int, err error) {
	if f.file == nil {
		if f.file, err = os.Create(f.path); err != nil {
			return 0, err
		}
	}
	return f.file.Write(p)
}

func (f *lazyFile) close() error {
	if f.file == nil {
		return nil
	}
	return f.file.Close()
}
