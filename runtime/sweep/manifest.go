package sweep

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"nsstar/runtime/internal/shell"
)

// format is the version of the folder's layout and of its JSON files.
// testdata/format1 is a sample.
const format = 1

// The names in a sweep's folder.
const (
	manifestFile = "manifest.json"
	lockFile     = "lock"
	runsFolder   = "runs"
	slurmFolder  = "slurm"
	runsTable    = "runs.csv"
	summaryTable = "summary.csv"
	pageFile     = "index.html"
)

// A manifest tells a worker all that it needs.
type manifest struct {
	Format     int           `json:"format"`
	Version    string        `json:"nsstar"`
	Directory  string        `json:"directory"` // where the sweep was started, and where runs start
	Script     string        `json:"script"`    // as given
	Args       []string      `json:"args"`
	Sources    sources       `json:"sources"`
	Parameters []Axis        `json:"parameters"`
	Seeds      int           `json:"seeds"`
	Timeout    time.Duration `json:"timeout_ns,omitempty"`
	MaxMemory  int64         `json:"max_memory_bytes,omitempty"`
}

// sources maps the script and the files that it loads, by their paths from the
// script's folder, to their SHA-256.
type sources map[string]string

func hash(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

func readManifest(dir string) (*manifest, error) {
	path := filepath.Join(dir, manifestFile)
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var head struct{ Format int }
	if err := json.Unmarshal(data, &head); err != nil || head.Format == 0 {
		return nil, usagef("%s is not a sweep's manifest: choose another folder", path)
	}
	if head.Format != format {
		return nil, usagef("%s has format %d, and this nsstar reads format %d", path, head.Format, format)
	}
	m := new(manifest)
	if err = json.Unmarshal(data, m); err == nil {
		err = m.checkSize()
	}
	if err != nil {
		return nil, usagef("%s is damaged: %v", path, err)
	}
	return m, nil
}

func (m *manifest) checkSize() error {
	switch {
	case m.Seeds < 1 || m.points() < 1:
		return errors.New("a sweep needs at least one seed, and a value for each parameter")
	case m.Seeds > maxRuns || m.runs() > maxRuns:
		return fmt.Errorf("a sweep has at most %d runs (combinations of values times seeds)", maxRuns)
	}
	return nil
}

// resolve returns where a path that the sweep was given lies.
func (m *manifest) resolve(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(m.Directory, path)
}

func (m *manifest) sourcePath(name string) string {
	return filepath.Join(filepath.Dir(m.resolve(m.Script)), filepath.FromSlash(name))
}

// adopt adds files to the manifest's sources, unless one is not as it was.
func (m *manifest) adopt(files sources) error {
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if _, known := m.Sources[name]; !known {
			data, err := os.ReadFile(m.sourcePath(name))
			if err != nil {
				return fmt.Errorf("%s, which the script loaded, cannot be read now", name)
			}
			m.Sources[name] = hash(data)
		}
		if m.Sources[name] != files[name] {
			return fmt.Errorf("%s has changed", name)
		}
	}
	return nil
}

// continues returns why results made under old cannot be mixed with m's, or nil.
func (m *manifest) continues(old *manifest) error {
	switch was := filepath.Base(old.Script); {
	case was != filepath.Base(m.Script):
		return fmt.Errorf("they come from another script, %s", was)
	case old.Version != m.Version:
		return fmt.Errorf("they come from nsstar %s, and this is %s", old.Version, m.Version)
	case !slices.Equal(old.Args, m.Args):
		return fmt.Errorf("the script's arguments were [%s]", shell.Line(old.Args...))
	}
	return m.adopt(old.Sources)
}
