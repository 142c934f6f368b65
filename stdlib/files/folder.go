// Package files is a run's view of the file system: its working folder, the
// sandbox, the output folder of a sweep's run, and the files that are open.
//
// Python closes a file with the last reference to it, and scripts rely on that.
// Here nothing counts references. So what was written to a path is flushed
// before the path is used again, and descriptors are lent to files as they need
// them, which leaves a forgotten file holding nothing.
package files

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"syscall"
)

// A Use is something that a run does with a path.
type Use int

// The uses that a watcher hears of. The first three can affect a run's results.
const (
	Looked   Use = iota // asked what is there
	Read                // opened to read
	Listed              // asked for the names in a folder
	Appended            // opened to append
	Replaced            // created, overwritten or removed
)

// Options describe a view. The zero value is the process's own.
type Options struct {
	Dir       string // the working folder; "" is the process's
	OutputDir string // if set, takes every change below Dir, which stays as it is
	Sandbox   bool   // refuse paths that lead out of Dir

	// Watch, if set, hears of a path before it is read and after it has been
	// changed. A path below the working folder is given from there.
	Watch func(use Use, name string)
}

// A Folder is the files that a run may reach. Relative names start at its
// working folder. Only [Folder.Flush] may be called from another goroutine.
type Folder struct {
	opts    Options
	dir     string // where the run began: absolute, with links resolved
	current string // where relative names start, if that is no longer dir
	leaving func()
	inside  system // for paths below dir; made when first needed
	sandbox *os.Root
	open    openFiles
}

// New returns a view, which ends with [Folder.Close].
func New(opts Options) *Folder {
	if opts.Watch == nil {
		opts.Watch = func(Use, string) {}
	}
	return &Folder{opts: opts, dir: Real(opts.Dir)}
}

// Flush writes out what is buffered. It returns the failures that no caller has been told of.
func (f *Folder) Flush() error { return f.open.flushAll() }

// Close flushes and closes the files that are still open.
func (f *Folder) Close() error {
	err := f.open.closeAll()
	if f.sandbox != nil {
		err = errors.Join(err, f.sandbox.Close())
	}
	return err
}

// An OutsideError is a sandbox's refusal of a path.
type OutsideError struct{ Name string }

func (e *OutsideError) Error() string {
	return e.Name + " is outside the working folder, and the run is in a sandbox"
}

// Is makes the error an [fs.ErrPermission].
func (*OutsideError) Is(target error) bool { return target == fs.ErrPermission }

// A place is where a name leads.
type place struct {
	system system
	path   string // in system
	real   string // the same for all the names of a file
}

// locate finds a name's place, and flushes what was written there. With follow,
// a link stands for its target.
func (f *Folder) locate(name string, follow bool) (place, error) {
	if name == "" {
		return place{}, &fs.PathError{Op: "open", Err: syscall.ENOENT}
	}
	p := place{system: host(f.dir), path: Under(f.current, name), real: f.Real(name)}
	if folder, last := filepath.Split(name); !follow && filepath.IsLocal(last) {
		p.real = filepath.Join(f.Real(folder), last)
	}
	f.open.flushAt(p.real)
	if !f.opts.Sandbox && f.opts.OutputDir == "" {
		return p, nil
	}
	rel, isBelow := below(f.dir, p.real)
	if !isBelow && f.opts.Sandbox {
		return p, &OutsideError{name}
	}
	if !isBelow { // A link in the working folder is a part of it, wherever it leads.
		if rel, isBelow = below(f.dir, f.Abs(name)); !isBelow || Real(Under(f.dir, rel)) != f.Real(name) {
			return p, nil
		}
	}
	err := f.openInside()
	p.system, p.path = f.inside, rel
	return p, err
}

func (f *Folder) openInside() (err error) {
	if f.inside != nil {
		return nil
	}
	var lower system = host(f.dir)
	if f.opts.Sandbox {
		if f.sandbox, err = os.OpenRoot(f.dir); err != nil {
			return err
		}
		lower = rooted{f.sandbox}
	}
	if f.inside = lower; f.opts.OutputDir != "" {
		f.inside = &overlay{lower: lower, upper: host(Real(f.opts.OutputDir)), removed: map[string]bool{}}
	}
	return nil
}

func (f *Folder) note(use Use, name string) {
	name = f.Join(Under(f.current, name))
	if rel, ok := below(f.dir, name); ok && Real(Under(f.dir, rel)) == f.Real(name) {
		name = rel
	}
	f.opts.Watch(use, filepath.ToSlash(name))
}

// at does something at a name's place. Its error speaks of the name.
func at[T any](f *Folder, name string, follow bool, do func(place) (T, error)) (result T, err error) {
	p, err := f.locate(name, follow)
	if err == nil {
		result, err = do(p)
	}
	return result, renamed(err, name)
}

func (f *Folder) change(name string, do func(place) error) error {
	_, err := at(f, name, false, func(p place) (struct{}, error) { return struct{}{}, do(p) })
	if err == nil {
		f.note(Replaced, name)
	}
	return err
}

// renamed makes an error speak of a file by the script's name for it.
func renamed(err error, name string) error {
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		return &fs.PathError{Op: e.Op, Path: name, Err: e.Err}
	}
	if e, ok := errors.AsType[*os.LinkError](err); ok {
		return &fs.PathError{Op: e.Op, Path: name, Err: e.Err}
	}
	return err
}

// Stat describes a file.
func (f *Folder) Stat(name string) (fs.FileInfo, error) {
	f.note(Looked, name)
	return f.Peek(name)
}

// Peek is Stat for nsstar's own questions, which the watcher does not hear of.
func (f *Folder) Peek(name string) (fs.FileInfo, error) {
	return at(f, name, true, func(p place) (fs.FileInfo, error) { return p.system.Stat(p.path) })
}

// List returns the names in a folder, sorted.
func (f *Folder) List(name string) ([]string, error) {
	f.note(Listed, name)
	names, err := at(f, name, true, func(p place) ([]string, error) { return p.system.List(p.path) })
	slices.Sort(names)
	return names, err
}

// Chdir makes relative names start at another folder. The sandbox and the output
// folder still apply to the one where the run began.
func (f *Folder) Chdir(name string) error {
	info, err := f.Stat(name)
	if err != nil {
		return err
	}
	if !info.IsDir() {
		return failure(name, syscall.ENOTDIR)
	}
	if f.leaving != nil {
		f.leaving()
	}
	f.current = f.Real(name)
	return nil
}

// BeforeChdir has [Folder.Chdir] call a function while relative names still have their old meaning.
func (f *Folder) BeforeChdir(leaving func()) { f.leaving = leaving }

// Mkdir makes a folder.
func (f *Folder) Mkdir(name string, perm fs.FileMode) error {
	return f.change(name, func(p place) error { return p.system.Mkdir(p.path, perm) })
}

// MkdirAll makes a folder and those above it, where they are missing.
func (f *Folder) MkdirAll(name string, perm fs.FileMode) error {
	if info, err := f.Peek(name); err == nil && info.IsDir() {
		return nil
	}
	err := f.Mkdir(name, perm)
	if parent := parentOf(name); errors.Is(err, fs.ErrNotExist) && parent != name && parent != "" {
		if err = f.MkdirAll(parent, 0o777); err == nil {
			err = f.Mkdir(name, perm)
		}
	}
	// Another process may have made it, or its last part is "." or "..".
	if info, statErr := f.Peek(name); statErr == nil && info.IsDir() {
		return nil
	}
	return err
}

// Remove deletes a file, or with folder an empty folder.
func (f *Folder) Remove(name string, folder bool) error {
	return f.change(name, func(p place) error {
		if info, err := p.system.Lstat(p.path); err == nil && info.IsDir() && !folder {
			return failure(p.path, syscall.EISDIR)
		} else if err == nil && !info.IsDir() && folder {
			return failure(p.path, syscall.ENOTDIR)
		}
		return f.open.remove(p)
	})
}

// Rename gives a file or folder another name, in place of any file that has it.
func (f *Folder) Rename(oldname, newname string) error {
	to, err := f.locate(newname, false)
	if err != nil {
		return err
	}
	f.note(Read, oldname) // What it holds can be read under the new name.
	err = f.change(oldname, func(from place) error {
		if info, err := from.system.Lstat(from.path); err == nil && info.IsDir() && from.real == to.real {
			return nil // os.Rename would refuse what the system allows.
		}
		return f.open.rename(from, to)
	})
	if err == nil {
		f.note(Replaced, newname)
	}
	return err
}
