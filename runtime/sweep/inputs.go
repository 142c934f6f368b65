package sweep

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"nsstar/stdlib/files"
)

// inputs is what runs took from their surroundings. A key is a kind of input,
// a space and a name; its value stands for what was there.
type inputs map[string]string

// The kinds of input.
const (
	fileInput     = "file"     // what a file holds
	pathInput     = "path"     // whether it is a folder or a file, and of what size
	folderInput   = "folder"   // the names in it
	variableInput = "variable" // of the environment
)

const absent = "absent"

// A site is where a sweep's runs find their inputs.
type site struct {
	Directory string // the working folder
	Results   string // the sweep's folder, with links resolved
}

// observe returns what stands for an input now, or "" if it is not one that
// stays the same: a device, say, or a variable that tells Slurm's tasks apart.
func (s site) observe(key string) string {
	kind, name, _ := strings.Cut(key, " ")
	if kind == variableInput {
		return observeVariable(name)
	}
	at := files.Real(files.Under(s.Directory, filepath.FromSlash(name)))
	info, err := os.Stat(at)
	switch {
	case strings.HasPrefix(at, "/dev/") && !strings.HasPrefix(at, "/dev/shm/"), strings.HasPrefix(at, "/proc/"), strings.HasPrefix(at, "/sys/"):
		return ""
	case err != nil:
		return absent
	case info.IsDir() && kind == folderInput:
		return s.observeFolder(at)
	case info.IsDir():
		return "a folder"
	case !info.Mode().IsRegular():
		return ""
	case kind == fileInput:
		return observeFile(at)
	}
	return count(int(info.Size()), "byte")
}

// observeVariable hides the value, which may be a secret.
func observeVariable(name string) string {
	value, set := os.LookupEnv(name)
	switch {
	case strings.HasPrefix(name, "SLURM_"):
		return ""
	case !set:
		return absent
	}
	return hash([]byte(value))
}

func observeFile(path string) string {
	sum := sha256.New()
	f, err := os.Open(path)
	if err == nil {
		defer f.Close() //nolint:errcheck // It was only read.
		_, err = io.Copy(sum, f)
	}
	if err != nil {
		return "unreadable"
	}
	return hex.EncodeToString(sum.Sum(nil))
}

// observeFolder passes over hidden files, which editors leave, and the way to the sweep's own folder.
func (s site) observeFolder(path string) string {
	entries, err := os.ReadDir(path)
	if err != nil {
		return "unreadable"
	}
	var names []string
	for _, entry := range entries {
		way := filepath.Join(path, entry.Name()) + string(filepath.Separator)
		if !strings.HasPrefix(entry.Name(), ".") && !strings.HasPrefix(s.Results+string(filepath.Separator), way) {
			names = append(names, entry.Name())
		}
	}
	return hash([]byte(strings.Join(names, "/")))
}

// changedInput says that an input is not as some run found it.
func changedInput(key string) error {
	switch kind, name, _ := strings.Cut(key, " "); kind {
	case variableInput:
		return fmt.Errorf("the environment variable %s, which the script reads, has changed", name)
	case folderInput:
		return fmt.Errorf("the folder %s, which the script lists, has changed", name)
	default:
		return fmt.Errorf("%s, which the script reads, has changed", name)
	}
}

// A recorder notes a run's inputs. It implements host.Watcher.
type recorder struct {
	site
	seen    inputs
	changed map[string]files.Use
}

func newRecorder(s site) *recorder { return &recorder{s, inputs{}, map[string]files.Use{}} }

func (r *recorder) Variable(name string) { r.note(variableInput, name) }

func (r *recorder) File(use files.Use, name string) {
	own := r.changed[name]
	switch {
	case slices.Contains([]files.Use{files.Appended, files.Replaced}, use):
		r.changed[name] = max(own, use)
		// A script that looks before it writes does not depend on what `nsstar run` has left there.
		for previous := ""; name != previous; name, previous = path.Dir(name), name {
			delete(r.seen, pathInput+" "+name)
		}
	case own == files.Replaced: // The run finds what it put there.
	case use == files.Read:
		r.note(fileInput, name)
	case use == files.Listed:
		r.note(folderInput, name)
	case own != files.Appended:
		r.note(pathInput, name)
	}
}

func (r *recorder) note(kind, name string) {
	key := kind + " " + strings.ToValidUTF8(name, "?")
	if _, known := r.seen[key]; !known {
		r.seen[key] = r.observe(key)
	}
}

// found returns the inputs that can be checked.
func (r *recorder) found() inputs {
	found := inputs{}
	for key, value := range r.seen {
		if value != "" {
			found[key] = value
		}
	}
	return found
}
