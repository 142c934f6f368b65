package object

import (
	"io/fs"
	"os"
	"path/filepath"
)

// folder is the FileSystem of a run: the host's, or an os.Root in a sandbox.
type folder struct{ in *Interp }

type host struct{}

func (host) OpenFile(name string, flag int, perm fs.FileMode) (*os.File, error) {
	return os.OpenFile(name, flag, perm)
}
func (host) Stat(name string) (fs.FileInfo, error)        { return os.Stat(name) }
func (host) Lstat(name string) (fs.FileInfo, error)       { return os.Lstat(name) }
func (host) Mkdir(name string, perm fs.FileMode) error    { return os.Mkdir(name, perm) }
func (host) MkdirAll(name string, perm fs.FileMode) error { return os.MkdirAll(name, perm) }
func (host) Remove(name string) error                     { return os.Remove(name) }
func (host) Rename(oldname, newname string) error         { return os.Rename(oldname, newname) }

// locate returns the file system that holds a file, and the file's name there.
func (f folder) locate(name string, changing bool) (FileSystem, string, error) {
	if name == "" {
		return nil, "", &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	in, path := f.in, f.in.Abs(name)
	if err := in.files.outputs.publish(path); err != nil {
		return nil, "", err
	}
	if diverted, err := f.divert(path, changing); diverted != "" || err != nil {
		return host{}, diverted, err
	}
	if !in.Sandbox {
		return host{}, path, nil
	}
	rel, err := filepath.Rel(in.Abs("."), path)
	if err != nil || !filepath.IsLocal(rel) {
		return nil, "", PermissionError.Errorf("%s is outside the working folder, and the run is in a sandbox", name)
	}
	if in.files.root == nil {
		if in.files.root, err = os.OpenRoot(in.Abs(".")); err != nil {
			return nil, "", err
		}
	}
	return in.files.root, rel, nil
}

// divert returns where a file lies in the run's output folder, or "" if it is not there.
func (f folder) divert(path string, changing bool) (string, error) {
	if f.in.files.outputDir == "" {
		return "", nil
	}
	rel, err := filepath.Rel(f.in.Abs("."), path)
	if err != nil || rel == "." || !filepath.IsLocal(rel) {
		return "", nil
	}
	path = filepath.Join(f.in.files.outputDir, rel)
	if changing {
		return path, os.MkdirAll(filepath.Dir(path), 0o777)
	}
	if _, err := os.Lstat(path); err != nil {
		return "", nil
	}
	return path, nil
}

func at[T any](f folder, name string, changing bool, do func(FileSystem, string) (T, error)) (result T, err error) {
	system, path, err := f.locate(name, changing)
	if err == nil {
		result, err = do(system, path)
	}
	return result, renamed(err, name)
}

func (f folder) change(name string, do func(FileSystem, string) error) error {
	_, err := at(f, name, true, func(s FileSystem, path string) (struct{}, error) { return struct{}{}, do(s, path) })
	return err
}

func (f folder) OpenFile(name string, flag int, perm fs.FileMode) (*os.File, error) {
	changing := flag&(os.O_WRONLY|os.O_RDWR) != 0
	return at(f, name, changing, func(s FileSystem, path string) (*os.File, error) { return s.OpenFile(path, flag, perm) })
}

func (f folder) Stat(name string) (fs.FileInfo, error)  { return at(f, name, false, FileSystem.Stat) }
func (f folder) Lstat(name string) (fs.FileInfo, error) { return at(f, name, false, FileSystem.Lstat) }
func (f folder) Remove(name string) error               { return f.change(name, FileSystem.Remove) }

func (f folder) Mkdir(name string, perm fs.FileMode) error {
	return f.change(name, func(s FileSystem, path string) error { return s.Mkdir(path, perm) })
}

func (f folder) MkdirAll(name string, perm fs.FileMode) error {
	return f.change(name, func(s FileSystem, path string) error { return s.MkdirAll(path, perm) })
}

func (f folder) Rename(oldname, newname string) error {
	_, target, err := f.locate(newname, true)
	if err != nil {
		return err
	}
	return f.change(oldname, func(s FileSystem, path string) error { return s.Rename(path, target) })
}
