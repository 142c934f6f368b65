package main

import (
	"archive/zip"
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"testing"
	"testing/fstest"

	"nsstar/docs"
	"nsstar/tests/reference"
)

func TestPythonVersion(t *testing.T) {
	for described, want := range map[string]string{
		"v1.2.3": "1.2.3", "v1.2.3-4-gabc1234": "1.2.3+4.gabc1234", "v1.2.3-dirty": "1.2.3+dirty",
		"v2.0.0-rc.1": "2.0.0rc1", "v2.0.0-beta2-1-gabc": "2.0.0b2+1.gabc", "67f299e-dirty": "0+67f299e.dirty",
	} {
		if got := pythonVersion(described); got != want {
			t.Errorf("pythonVersion(%q) = %q, want %q", described, got, want)
		}
	}
}

func TestEveryPlatformHasAWheel(t *testing.T) {
	folder := fstest.MapFS{"nsstar": {}, "nsstar.exe": {}, "LICENSE": {}, "NOTICES": {}, "README.md": {}}
	for platform, want := range map[string][2]string{
		"linux/arm64":   {"nsstar-1.2-py3-none-manylinux_2_17_aarch64.manylinux2014_aarch64.musllinux_1_1_aarch64.whl", "nsstar"},
		"windows/amd64": {"nsstar-1.2-py3-none-win_amd64.whl", "nsstar.exe"},
	} {
		name, content, err := wheel(folder, "v1.2", platform)
		if err != nil || name != want[0] {
			t.Fatalf("%s: got %s and %v, want %s", platform, name, err, want[0])
		}
		archive := must(zip.NewReader(bytes.NewReader(content), int64(len(content))))
		if mode := must(fs.Stat(archive, "nsstar-1.2.data/scripts/"+want[1])).Mode(); mode != 0o755 {
			t.Errorf("%s: the program has the mode %v", platform, mode)
		}
	}
	for _, platform := range allPlatforms() {
		if platformTags(platform) == nil {
			t.Errorf("%s has no tag", platform)
		}
	}
}

func TestTheWheelWorksInAFreshEnvironment(t *testing.T) {
	python, mypy, dir := reference.Python(t), reference.Program(t, "mypy"), t.TempDir()
	notebook := must(filepath.Abs("testdata/notebook.py"))
	t.Chdir("../../..")
	// Unlike a release, this build shares the other tests' cache.
	stage := filepath.Join(dir, "stage")
	if err := addDocuments(stage, nil); err != nil {
		t.Fatal(err)
	}
	must(output(nil, "go", "build", "-ldflags=-s -w", "-o", stage, command))
	name, content, err := wheel(os.DirFS(stage), "v1.2.3-4-gabc", runtime.GOOS+"/"+runtime.GOARCH)
	if err = errors.Join(err, os.WriteFile(filepath.Join(dir, name), content, 0o666)); err != nil {
		t.Fatal(err)
	}
	for name, page := range map[string]string{"home.py": "tutorial.md", "manual.py": "python.md"} {
		block := regexp.MustCompile("(?s)```py(?:thon)?\n(.*?)```").FindSubmatch(must(docs.Pages.ReadFile(page)))
		if err := os.WriteFile(filepath.Join(dir, name), block[1], 0o666); err != nil {
			t.Fatal(err)
		}
	}
	fresh := filepath.Join(dir, "env", "bin", "python")
	for _, args := range [][]string{
		{python, "-m", "venv", "--without-pip", "env"},
		{python, "-m", "pip", "--python", fresh, "install", "--no-index", name},
		{fresh, notebook},
		// The manual's notebook needs pandas, which the reference has.
		{python, "-m", "pip", "install", "--no-index", "--target", "site", name},
		{python, "-c", "import runpy, sys; sys.path.insert(0, 'site'); runpy.run_path('manual.py')"},
		{mypy, "--strict", "--python-executable", fresh, "--cache-dir", os.DevNull, notebook},
	} {
		command := reference.Command(t, args[0], args[1:]...)
		command.Dir = dir
		if output, err := command.CombinedOutput(); err != nil {
			t.Fatalf("%q: %v\n%s", args, err, output)
		}
	}
}
