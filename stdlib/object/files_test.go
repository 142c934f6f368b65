package object_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"nsstar/stdlib/object"
)

func contents(t *testing.T, dir string) map[string]string {
	t.Helper()
	entries, err := os.ReadDir(dir)
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{}
	for _, entry := range entries {
		data, _ := os.ReadFile(filepath.Join(dir, entry.Name()))
		files[entry.Name()] = string(data)
	}
	return files
}

func write(t *testing.T, in *object.Interp, name, text string) *object.OutputFile {
	t.Helper()
	f, err := in.Create(name)
	if err == nil {
		_, err = f.WriteString(text)
	}
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func TestFilesAppearWholeOrNotAtAll(t *testing.T) {
	dir := t.TempDir()
	in := object.New(t.Context(), object.Options{Dir: dir})
	if err := write(t, in, "a", "old").Close(); err != nil {
		t.Fatal(err)
	}
	if err := write(t, in, "a", "new").Flush(); err != nil || contents(t, dir)["a"] != "old" {
		t.Errorf("before it is closed, the file holds %q (error %v), want the old text", contents(t, dir)["a"], err)
	}
	write(t, in, "b", "half").Discard()
	write(t, in, "c", "unclosed")
	if data, err := in.ReadFile("./c", 8); string(data) != "unclosed" {
		t.Errorf("the script reads %q (error %v) from a file that it left open", data, err)
	}
	if _, err := in.ReadFile("c", 7); !errors.Is(err, object.ErrLimit) {
		t.Errorf("reading 8 bytes with a limit of 7: got %v", err)
	}
	if err := in.Close(); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(map[string]string{"a": "new", "c": "unclosed"}, contents(t, dir)); diff != "" {
		t.Errorf("files (-want +got):\n%s", diff)
	}
}

func TestSandboxKeepsFilesBelowTheWorkingFolder(t *testing.T) {
	outer := t.TempDir()
	dir := filepath.Join(outer, "work")
	err := errors.Join(os.Mkdir(dir, 0o777), os.WriteFile(filepath.Join(outer, "beside"), []byte("mine"), 0o666),
		os.Symlink(outer, filepath.Join(dir, "link")))
	if err != nil {
		t.Fatal(err)
	}
	in := object.New(t.Context(), object.Options{Dir: dir, Sandbox: true})
	write(t, in, filepath.Join(dir, "inside"), "text")
	for _, name := range []string{"../beside", filepath.Join(outer, "beside"), "link/beside"} {
		_, readErr := in.ReadFile(name, 100)
		_, createErr := in.Create(name)
		for _, err := range []error{readErr, createErr, in.Files().Remove(name), in.Files().Rename("inside", name)} {
			if err == nil || errors.Is(err, fs.ErrNotExist) {
				t.Errorf("%s: got error %v, want a refusal", name, err)
			}
		}
	}
	if err := in.Close(); err != nil || contents(t, dir)["inside"] != "text" || contents(t, outer)["beside"] != "mine" {
		t.Errorf("got error %v and the files %v, %v", err, contents(t, outer), contents(t, dir))
	}
}
