package object

import (
	"bufio"
	"errors"
	"io"
	"io/fs"
	"os"
	"slices"
	"sync"

	"nsstar/internal/wholefile"
)

// An OutputFile is a buffered file that appears under its name, whole, when it
// is closed. If a write fails it never appears. The end of the run closes it.
type OutputFile struct {
	Writer
	open   *outputs
	system FileSystem
	file   *os.File
	name   string // as the script gave it
	abs    string
	path   string // in system
	temp   string // where in system it is until it appears
}

// outputs are the files of a run that are open for writing.
type outputs struct {
	mu    sync.Mutex
	files []*OutputFile
}

func (o *outputs) list() []*OutputFile {
	o.mu.Lock()
	defer o.mu.Unlock()
	return slices.Clone(o.files)
}

func (o *outputs) add(f *OutputFile) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.files = append(o.files, f)
}

func (o *outputs) remove(f *OutputFile) (found bool) {
	o.mu.Lock()
	defer o.mu.Unlock()
	i := slices.Index(o.files, f)
	if i >= 0 {
		o.files = slices.Delete(o.files, i, i+1)
	}
	return i >= 0
}

func (o *outputs) closeAll() error {
	var errs []error
	for _, f := range o.list() {
		errs = append(errs, f.Close())
	}
	return errors.Join(errs...)
}

// publish lets a script find a file that it wrote and did not close, as it
// would where a file is closed with the last reference to it.
func (o *outputs) publish(abs string) error {
	for _, f := range o.list() {
		if f.abs == abs {
			if err := f.appear(f.Flush()); err != nil {
				return err
			}
		}
	}
	return nil
}

// Create starts a new file, which replaces any file of that name once it is closed.
func (in *Interp) Create(name string) (*OutputFile, error) {
	return at(folder{in}, name, true, func(system FileSystem, path string) (*OutputFile, error) {
		f := &OutputFile{system: system, name: name, path: path}
		var perm fs.FileMode
		if f.temp, perm = wholefile.Draft(system.Lstat, path); f.temp == "" {
			return f.start(in, path, os.O_CREATE|os.O_TRUNC, perm)
		}
		return f.start(in, f.temp, os.O_CREATE|os.O_EXCL, perm)
	})
}

// Append opens a file for writing at its end, and creates it if need be.
func (in *Interp) Append(name string) (*OutputFile, error) {
	return at(folder{in}, name, true, func(system FileSystem, path string) (*OutputFile, error) {
		f := &OutputFile{system: system, name: name, path: path}
		return f.start(in, path, os.O_CREATE|os.O_APPEND, 0o666)
	})
}

func (f *OutputFile) start(in *Interp, path string, flag int, perm fs.FileMode) (_ *OutputFile, err error) {
	if f.file, err = f.system.OpenFile(path, os.O_WRONLY|flag, perm); err != nil {
		return nil, err
	}
	f.open, f.abs = &in.files.outputs, in.Abs(f.name)
	f.buffer = bufio.NewWriter(namedWriter{f.file, f.name})
	f.open.add(f)
	return f, nil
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
func (f *OutputFile) Close() error { return f.finish(f.Flush()) }

// Discard closes the file so that it does not appear.
func (f *OutputFile) Discard() { _ = f.finish(fs.ErrClosed) }

func (f *OutputFile) finish(err error) error {
	if !f.open.remove(f) {
		return nil
	}
	if closeErr := f.file.Close(); err == nil {
		err = closeErr
	}
	return f.appear(err)
}

// appear gives the file its name, or removes it if writing it has failed.
func (f *OutputFile) appear(err error) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.temp != "" && err == nil {
		err = f.system.Rename(f.temp, f.path)
	}
	if f.temp != "" && err != nil {
		_ = f.system.Remove(f.temp) // The first error says more.
	}
	f.temp = ""
	return renamed(err, f.name)
}
