package host

import (
	"io"
	"strings"

	"nsstar/stdlib/files"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/show"
)

// A Watcher hears what a run takes from its surroundings, and what it changes there.
type Watcher interface {
	File(use files.Use, name string)
	Variable(name string)
}

// surroundings are a run's files and environment variables.
type surroundings struct {
	files   *files.Folder
	environ []string
	watcher Watcher // may be nil
}

func newSurroundings(opts Options) surroundings {
	view := files.Options{Dir: opts.Dir, OutputDir: opts.OutputDir, Sandbox: opts.Sandbox}
	if opts.Watcher != nil {
		view.Watch = opts.Watcher.File
	}
	if opts.Sandbox {
		opts.Environ = nil // It may hold secrets.
	}
	return surroundings{files.New(view), opts.Environ, opts.Watcher}
}

// Files returns the run's view of the file system.
func (s *surroundings) Files() *files.Folder { return s.files }

// Open opens a file for reading.
func (s *surroundings) Open(name string) (*files.File, error) { return s.files.Open(name) }

// Create starts a file that appears whole when it is closed.
func (s *surroundings) Create(name string) (*files.Draft, error) { return s.files.Create(name) }

// ReadFile reads a whole file, and refuses one of more than limit bytes.
func (s *surroundings) ReadFile(name string, limit int64) ([]byte, error) {
	f, err := s.Open(name)
	if err != nil {
		return nil, err
	}
	defer f.Close() //nolint:errcheck // It was only read.
	data, err := io.ReadAll(io.LimitReader(f, limit+1))
	if err == nil && int64(len(data)) > limit {
		return nil, raise.Limitf("%s is larger than %s, the limit for such a file", name, show.Size(limit))
	}
	return data, err
}

// LookupEnv returns an environment variable, and whether it is set.
func (s *surroundings) LookupEnv(name string) (string, bool) {
	if s.watcher != nil {
		s.watcher.Variable(name)
	}
	for _, entry := range s.environ {
		if key, value, _ := strings.Cut(entry, "="); key == name {
			return value, true
		}
	}
	return "", false
}

// EnvNames returns the names of the environment variables.
func (s *surroundings) EnvNames() (names []string) {
	for _, entry := range s.environ {
		if name, _, _ := strings.Cut(entry, "="); name != "" {
			names = append(names, name)
		}
	}
	return names
}
