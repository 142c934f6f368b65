package object

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// A FileSystem is the files that a script may reach. Relative names start at
// the run's working folder.
type FileSystem interface {
	OpenFile(name string, flag int, perm fs.FileMode) (*os.File, error)
	Stat(name string) (fs.FileInfo, error)
	Lstat(name string) (fs.FileInfo, error)
	Mkdir(name string, perm fs.FileMode) error
	MkdirAll(name string, perm fs.FileMode) error
	Remove(name string) error
	Rename(oldname, newname string) error
}

// files is a run's view of the file system.
type files struct {
	dir       string
	outputDir string
	root      *os.Root // in a sandbox, once it is needed
	outputs   outputs
}

func (f *files) close() error {
	err := f.outputs.closeAll()
	if f.root != nil {
		err = errors.Join(err, f.root.Close())
	}
	return err
}

// Files returns the file system. Prefer Open, ReadFile and Create where they do.
func (in *Interp) Files() FileSystem { return folder{in} }

// Abs returns the absolute path that a script's name for a file stands for.
func (in *Interp) Abs(name string) string {
	if !filepath.IsAbs(name) {
		name = filepath.Join(in.files.dir, name)
	}
	if abs, err := filepath.Abs(name); err == nil {
		return abs
	}
	return name
}

// Open opens a file for reading.
func (in *Interp) Open(name string) (*os.File, error) {
	return in.Files().OpenFile(name, os.O_RDONLY, 0)
}

// ReadFile reads a whole file, and refuses one of more than limit bytes.
func (in *Interp) ReadFile(name string, limit int64) ([]byte, error) {
	f, err := in.Open(name)
	if err != nil {
		return nil, err
	}
	defer f.Close() //nolint:errcheck // It was only read.
	data, err := io.ReadAll(io.LimitReader(f, limit+1))
	if err == nil && int64(len(data)) > limit {
		return nil, Limitf("%s is larger than %s, the limit for such a file", name, Size(limit))
	}
	return data, renamed(err, name)
}

// renamed makes an error speak of a file by the script's name for it.
func renamed(err error, name string) error {
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		return &fs.PathError{Op: e.Op, Path: name, Err: e.Err}
	}
	return err
}
