package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"io/fs"
	"testing"
	"testing/fstest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestUnixArchiveHoldsAnExecutable(t *testing.T) {
	extension, content, err := pack(fstest.MapFS{"v1/nsstar": {Data: []byte("code")}}, "darwin")
	if err != nil || extension != ".tar.gz" {
		t.Fatalf("got %q, %v; want .tar.gz", extension, err)
	}
	header := must(tar.NewReader(must(gzip.NewReader(bytes.NewReader(content)))).Next())
	if header.Name != "v1/nsstar" || header.Mode != 0o755 || header.Size != 4 {
		t.Errorf("got %+v, want v1/nsstar with mode 755 and 4 bytes", header)
	}
}

func TestWindowsArchiveIsAZip(t *testing.T) {
	extension, content, err := pack(fstest.MapFS{"v1/nsstar.exe": {Data: []byte("code")}}, "windows")
	if err != nil || extension != ".zip" {
		t.Fatalf("got %q, %v; want .zip", extension, err)
	}
	archive := must(zip.NewReader(bytes.NewReader(content), int64(len(content))))
	if got := string(must(fs.ReadFile(archive, "v1/nsstar.exe"))); got != "code" {
		t.Errorf("got %q, want the file's content", got)
	}
}

func TestNoticesCreditTheInterpreterAndTheFonts(t *testing.T) {
	t.Chdir("../../..")
	text := must(notices(nil))
	for _, want := range []string{"==== Go: LICENSE", "==== go.starlark.net: LICENSE", "liberation: LICENSE-SIL"} {
		if !bytes.Contains(text, []byte(want)) {
			t.Errorf("the notices lack %q", want)
		}
	}
}
