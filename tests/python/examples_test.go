package python_test

import (
	"image"
	_ "image/png"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"nsstar/tests/reference"
)

// The examples in real_traffic/ are not simulations: they need sockets and peers.
func TestNsPyExamplesRunUnchangedAndPorted(t *testing.T) {
	paths := glob(t, filepath.Join(reference.Source(t), "examples", "*.py"))
	if len(paths) == 0 {
		t.Fatal("the source archive has no examples")
	}
	var scripts []reference.Script
	for _, path := range paths {
		scripts = append(scripts, reference.Script{Path: path, Dir: t.TempDir()})
	}
	for i, want := range reference.RunAll(t, scripts) {
		path := paths[i]
		t.Run(filepath.Base(path), func(t *testing.T) {
			if want.Status != 0 {
				t.Fatalf("it fails under the reference:\n%s", want.Stderr)
			}
			for _, script := range []string{path, port(t, path, t.TempDir())} {
				dir := t.TempDir()
				reference.Compare(t, script, want.Stdout, run(t, script, dir))
				checkFigures(t, read(t, path), scripts[i].Dir, dir)
			}
		})
	}
}

// checkFigures checks that dir holds each picture that the reference saved, and
// some picture if the script shows one.
func checkFigures(t *testing.T, source, referenceDir, dir string) {
	t.Helper()
	pictures := glob(t, filepath.Join(referenceDir, "*.png"))
	if len(pictures) == 0 && regexp.MustCompile(`(?m)^\s*plt\.show\(`).MatchString(source) {
		if pictures = glob(t, filepath.Join(dir, "*.png")); len(pictures) == 0 {
			t.Error("show() saved no figure")
		}
	}
	for _, picture := range pictures {
		data, err := os.ReadFile(filepath.Join(dir, filepath.Base(picture)))
		if err == nil {
			_, _, err = image.DecodeConfig(strings.NewReader(string(data)))
		}
		if err != nil {
			t.Errorf("figure %s: %v", filepath.Base(picture), err)
		}
	}
}
