package object

import (
	"bufio"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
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
	outputs   []*OutputFile
}

func (f *files) close() error {
	var errs []error
	for _, out := range slices.Clone(f.outputs) {
		errs = append(errs, out.Close())
	}
	if f.root != nil {
		errs = append(errs, f.root.Close())
	}
	return errors.Join(errs...)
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

// An OutputFile is a buffered file that appears under its name, whole, when it
// is closed. If a write fails it never appears. The end of the run closes it.
type OutputFile struct {
	*bufio.Writer
	in   *Interp
	file *os.File
	name string
	temp string // where it is until it appears
}

// Create starts a new file, which replaces any file of that name once it is closed.
func (in *Interp) Create(name string) (*OutputFile, error) {
	old, err := in.Files().Lstat(name)
	if err == nil && !old.Mode().IsRegular() {
		// A device, pipe or link is written through; renaming would replace it.
		return in.output(name, "", os.O_CREATE|os.O_TRUNC, 0o666)
	}
	perm := fs.FileMode(0o666)
	if err == nil {
		perm = old.Mode().Perm()
	}
	temp := filepath.Join(filepath.Dir(name), ".nsstar-"+rand.Text()+".part")
	return in.output(name, temp, os.O_CREATE|os.O_EXCL, perm)
}

// Append opens a file for writing at its end, and creates it if need be.
func (in *Interp) Append(name string) (*OutputFile, error) {
	return in.output(name, "", os.O_CREATE|os.O_APPEND, 0o666)
}

func (in *Interp) output(name, temp string, flag int, perm fs.FileMode) (*OutputFile, error) {
	path := name
	if temp != "" {
		path = temp
	}
	file, err := in.Files().OpenFile(path, os.O_WRONLY|flag, perm)
	if err != nil {
		return nil, renamed(err, name)
	}
	out := &OutputFile{in: in, file: file, name: name, temp: temp}
	out.Writer = bufio.NewWriter(namedWriter{file, name})
	in.files.outputs = append(in.files.outputs, out)
	return out, nil
}

type namedWriter struct {
	w    io.Writer
	name string
}

func (n namedWriter) Write(p []byte) (int, error) {
	written, err := n.w.Write(p)
	return written, renamed(err, n.name)
}

// Close completes the file. Closing it again does nothing.
func (o *OutputFile) Close() error { return o.finish(o.Flush()) }

// Discard closes the file so that it does not appear.
func (o *OutputFile) Discard() { _ = o.finish(fs.ErrClosed) }

func (o *OutputFile) finish(err error) error {
	i := slices.Index(o.in.files.outputs, o)
	if i < 0 {
		return nil
	}
	o.in.files.outputs = slices.Delete(o.in.files.outputs, i, i+1)
	if closeErr := o.file.Close(); err == nil {
		err = closeErr
	}
	if err == nil {
		err = o.appear()
	}
	if err != nil && o.temp != "" {
		_ = o.in.Files().Remove(o.temp) // The first error says more.
	}
	return renamed(err, o.name)
}

func (o *OutputFile) appear() error {
	temp := o.temp
	if temp == "" {
		return nil
	}
	o.temp = ""
	err := o.in.Files().Rename(temp, o.name)
	if err != nil {
		o.temp = temp
	}
	return err
}

// renamed makes an error speak of a file by the script's name for it.
func renamed(err error, name string) error {
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		return &fs.PathError{Op: e.Op, Path: name, Err: e.Err}
	}
	return err
}
