package main

import (
	"flag"
	"os"
	"testing"

	"nsstar/internal/golden"
	"nsstar/internal/manual"
	"nsstar/runtime"
)

var update = flag.Bool("update", false, "write docs/reference.md")

func TestReferencePageIsCurrent(t *testing.T) {
	const page = "../../docs/reference.md"
	want := manual.New(runtime.Modules()).Markdown()
	if *update {
		if err := os.WriteFile(page, []byte(want), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	got, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	if string(got) != want {
		t.Errorf("docs/reference.md is stale: run `go generate ./cmd/nsstar`\n%s", golden.Diff(want, string(got)))
	}
}
