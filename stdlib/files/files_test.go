package files_test

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"nsstar/stdlib/files"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// folderWith returns a new folder that holds some files.
func folderWith(t *testing.T, texts map[string]string) string {
	dir, tree := t.TempDir(), fstest.MapFS{}
	for name, text := range texts {
		tree[name] = &fstest.MapFile{Data: []byte(text)}
	}
	check(t, os.CopyFS(dir, tree))
	return dir
}

func expect(t *testing.T, dir string, want map[string]string) {
	t.Helper()
	got := map[string]string{}
	check(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			var data []byte
			data, err = os.ReadFile(filepath.Join(dir, name))
			got[name] = string(data)
		}
		return err
	}))
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("files (-want +got):\n%s", diff)
	}
}

// put writes to a file and leaves it open.
func put(f *files.Folder, name string, flag int, text string) (*files.File, error) {
	file, err := f.Write(name, flag)
	if err == nil {
		_, err = file.WriteString(text)
	}
	return file, err
}

func get(f *files.Folder, name string) (string, error) {
	file, err := f.Open(name)
	if err != nil {
		return "", err
	}
	data, err := io.ReadAll(file)
	return string(data), err
}

func TestADraftAppearsWholeOrNotAtAll(t *testing.T) {
	dir := folderWith(t, map[string]string{"a": "old", "b": "old"})
	f := files.New(files.Options{Dir: dir})
	for name, finish := range map[string]func(*files.Draft){"a": func(d *files.Draft) { check(t, d.Close()) }, "b": (*files.Draft).Discard} {
		draft, err := f.Create(name)
		check(t, err)
		fmt.Fprint(draft, "new")
		check(t, draft.Flush())
		if text, _ := get(f, name); text != "old" {
			t.Errorf("before it is closed, %s holds %q, want the old text", name, text)
		}
		finish(draft)
	}
	check(t, f.Close())
	expect(t, dir, map[string]string{"a": "new", "b": "old"})
}

func TestOpenFilesOutlastTheirDescriptorsAndNames(t *testing.T) {
	dir := folderWith(t, map[string]string{"d/source": "0123"})
	f := files.New(files.Options{Dir: dir})
	source, err := f.Open("d/source")
	check(t, err)
	want, open := map[string]string{"e/source": "0123"}, make([]*files.File, 300)
	for i := range open {
		open[i], err = f.Write(fmt.Sprint("d/", i), os.O_TRUNC)
		check(t, err)
		want[fmt.Sprint("e/", i)] = "0123"
	}
	for round := range 4 {
		digit := make([]byte, 1)
		_, err := source.Read(digit)
		check(t, err)
		for _, file := range open {
			_, err := file.Write(digit)
			check(t, errors.Join(err, file.Flush()))
		}
		if round == 1 {
			check(t, errors.Join(f.Rename("d", "e"), f.Rename("e/7", "seven"), f.Remove("e/8", false)))
		}
	}
	check(t, f.Close())
	want["seven"] = "0123"
	delete(want, "e/7")
	delete(want, "e/8")
	expect(t, dir, want)
}

func TestDotDotLeadsWhereTheSystemSays(t *testing.T) {
	outer := folderWith(t, map[string]string{"x": "wrong", "deep/x": "right", "deep/work/keep": ""})
	check(t, os.Symlink("deep/work", filepath.Join(outer, "link")))
	t.Chdir(filepath.Join(outer, "link"))
	for _, opts := range []files.Options{{}, {OutputDir: t.TempDir()}} {
		for dir, name := range map[string]string{"": "../x", outer: "link/../x"} {
			opts.Dir = dir
			f := files.New(opts)
			for _, name := range []string{name, f.Join(name), f.Join(f.Dir(name), "x"), f.Real(name)} {
				if text, err := get(f, name); text != "right" {
					t.Errorf("%s with %+v: got %q and %v, want the file above the link's target", name, opts, text, err)
				}
			}
			check(t, f.Close())
		}
	}
}

func TestSandboxKeepsFilesBelowTheWorkingFolder(t *testing.T) {
	outer := folderWith(t, map[string]string{"beside": "mine", "work/keep": ""})
	dir := filepath.Join(outer, "work")
	check(t, errors.Join(os.Symlink(outer, filepath.Join(dir, "link")), os.Symlink("../new", filepath.Join(dir, "dangling"))))
	f := files.New(files.Options{Dir: dir, Sandbox: true})
	_, err := put(f, filepath.Join(dir, "inside"), os.O_TRUNC, "text")
	check(t, err)
	for _, name := range []string{"../beside", filepath.Join(outer, "beside"), "link/beside"} {
		_, readErr := f.Open(name)
		_, writeErr := f.Write(name, os.O_APPEND)
		_, createErr := f.Create(name)
		for _, err := range []error{readErr, writeErr, createErr, f.Remove(name, false), f.Rename("inside", name)} {
			if !errors.Is(err, fs.ErrPermission) {
				t.Errorf("%s: got error %v, want a refusal", name, err)
			}
		}
	}
	if _, err := f.Write("dangling", os.O_TRUNC); err == nil {
		t.Error("wrote through a link to a new file outside")
	}
	check(t, f.Close())
	expect(t, outer, map[string]string{"beside": "mine", "work/keep": "", "work/inside": "text"})
}

// The operating system is the judge: one run changes a folder, and the other an overlay on a copy.
func TestAnOutputFolderLooksLikeTheRealOne(t *testing.T) {
	start := map[string]string{"a": "A", "d/a": "DA", "d/b": "DB", "d/e/a": "DEA"}
	names := []string{"a", "b", "d", "e", "d/a", "d/b", "d/e", "e/a", "d/e/a", "e/e/a"}
	for seed := range uint64(60) {
		random, lower := rand.New(rand.NewPCG(seed, 1)), folderWith(t, start)
		plain := files.New(files.Options{Dir: folderWith(t, start)})
		layered := files.New(files.Options{Dir: lower, OutputDir: filepath.Join(t.TempDir(), "out")})
		var history []string
		for step := range 40 {
			op, name, other := random.IntN(11), names[random.IntN(len(names))], names[random.IntN(len(names))]
			history = append(history, fmt.Sprint(op, " ", name, " ", other))
			do := func(f *files.Folder) (result any, err error) {
				switch op {
				case 0, 1, 2:
					_, err = put(f, name, []int{os.O_TRUNC, os.O_APPEND, os.O_EXCL}[op], fmt.Sprint(step))
				case 3, 4:
					err = f.Remove(name, op == 4)
				case 5:
					err = f.Mkdir(name, 0o777)
				case 6:
					err = f.MkdirAll(name, 0o777)
				case 7:
					err = f.Rename(name, other)
				case 8:
					result, err = f.List(filepath.Dir(name))
				default:
					result, err = get(f, name)
				}
				return result, err
			}
			want, wantErr := do(plain)
			if got, err := do(layered); fmt.Sprint(got) != fmt.Sprint(want) || (err == nil) != (wantErr == nil) {
				t.Fatalf("after %q: got %v and %v, want %v and %v", history, got, err, want, wantErr)
			}
		}
		check(t, errors.Join(plain.Close(), layered.Close()))
		expect(t, lower, start)
	}
}

func TestChdirKeepsTheSandboxAndTheOutputFolder(t *testing.T) {
	outer, output := folderWith(t, map[string]string{"run/in/a": "a", "secret": "s"}), t.TempDir()
	var watched []string
	f := files.New(files.Options{Dir: filepath.Join(outer, "run"), OutputDir: output, Sandbox: true, Watch: func(_ files.Use, name string) {
		watched = append(watched, name)
	}})
	check(t, f.Chdir("in"))
	if text, err := get(f, "a"); text != "a" {
		t.Errorf("reading a in the new folder gave %q, %v", text, err)
	}
	_, err := put(f, "../b", os.O_TRUNC, "b")
	check(t, err)
	if diff := cmp.Diff([]string{"in", "in/a", "b"}, watched); diff != "" {
		t.Errorf("watched (-want +got):\n%s", diff)
	}
	if _, err := get(f, "../../secret"); !errors.Is(err, fs.ErrPermission) || !errors.Is(f.Chdir("../.."), fs.ErrPermission) {
		t.Errorf("reading outside the sandbox gave %v; it and moving there must be refused", err)
	}
	check(t, f.Mkdir("new", 0o777))
	check(t, f.Chdir("new"))
	_, err = put(f, "c", os.O_TRUNC, "c")
	check(t, errors.Join(err, f.Close()))
	expect(t, output, map[string]string{"b": "b", "in/new/c": "c"})
	expect(t, outer, map[string]string{"run/in/a": "a", "secret": "s"})
}
