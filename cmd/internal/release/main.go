// Release builds nsstar without cgo and packs it, with its manual and the
// licences of all that it contains, into an archive and a Python wheel for each platform.
//
// Run it in the root of the repository:
//
//	go run ./cmd/internal/release [-o DIR] [OS/ARCH ...]
package main

import (
	"bytes"
	"crypto/sha256"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

const command = "./cmd/nsstar"

func main() {
	log.SetFlags(0)
	out := flag.String("o", "dist", "write the archives and wheels to this `folder`")
	flag.Parse()
	platforms := flag.Args()
	if len(platforms) == 0 {
		platforms = allPlatforms()
	}
	if err := release(*out, platforms); err != nil {
		log.Fatal("release: ", err)
	}
}

func allPlatforms() []string {
	return strings.Fields("linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64")
}

func release(out string, platforms []string) error {
	version, err := output(nil, "git", "describe", "--tags", "--always", "--dirty")
	if err != nil {
		return err
	}
	if err := os.MkdirAll(out, 0o777); err != nil {
		return err
	}
	var sums bytes.Buffer
	for _, platform := range platforms {
		files, err := build(version, platform)
		if err != nil {
			return fmt.Errorf("%s: %w", platform, err)
		}
		for _, name := range slices.Sorted(maps.Keys(files)) {
			if err := os.WriteFile(filepath.Join(out, name), files[name], 0o666); err != nil {
				return err
			}
			fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(files[name]), name)
			fmt.Println(filepath.Join(out, name))
		}
	}
	return os.WriteFile(filepath.Join(out, "SHA256SUMS"), sums.Bytes(), 0o666)
}

// build returns one platform's archive and wheel, by their names.
func build(version, platform string) (map[string][]byte, error) {
	system, processor, _ := strings.Cut(platform, "/")
	env := []string{"CGO_ENABLED=0", "GOOS=" + system, "GOARCH=" + processor}
	stage, err := os.MkdirTemp("", "nsstar-release")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(stage) }()
	name := fmt.Sprintf("nsstar-%s-%s-%s", version, system, processor)
	folder := filepath.Join(stage, name)
	if err := addDocuments(folder, env); err != nil {
		return nil, err
	}
	if _, err := output(env, "go", "build", "-buildvcs=true", "-trimpath", "-ldflags=-s -w", "-o", folder, command); err != nil {
		return nil, err
	}
	extension, archive, err := pack(os.DirFS(stage), system)
	files := map[string][]byte{name + extension: archive}
	if err == nil && platformTags(platform) != nil {
		name, archive, err = wheel(os.DirFS(folder), version, platform)
		files[name] = archive
	}
	return files, err
}

func addDocuments(folder string, env []string) error {
	if err := os.CopyFS(filepath.Join(folder, "docs"), os.DirFS("docs")); err != nil {
		return err
	}
	if err := os.Remove(filepath.Join(folder, "docs", "docs.go")); err != nil {
		return err
	}
	for _, name := range []string{"README.md", "CHANGELOG.md", "LICENSE"} {
		text, err := os.ReadFile(name)
		if err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(folder, name), text, 0o666); err != nil {
			return err
		}
	}
	text, err := notices(env)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(folder, "NOTICES"), text, 0o666)
}

// notices gathers the licences of Go and of the modules in the binary.
func notices(env []string) ([]byte, error) {
	const format = `{{if eq .ImportPath "runtime"}}Go {{.Root}}{{end}}{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}`
	list, err := output(env, "go", "list", "-deps", "-f", format, command)
	if err != nil {
		return nil, err
	}
	var all bytes.Buffer
	for _, line := range slices.Compact(slices.Sorted(strings.SplitSeq(list, "\n"))) {
		module, dir, _ := strings.Cut(line, " ")
		for _, pattern := range []string{"LICENSE*", "NOTICE*", "licenses/ftl.txt"} {
			names, _ := fs.Glob(os.DirFS(dir), pattern) // the patterns are well formed
			for _, name := range names {
				text, err := os.ReadFile(filepath.Join(dir, name))
				if err != nil {
					return nil, err
				}
				fmt.Fprintf(&all, "==== %s: %s\n\n%s\n", module, name, text)
			}
		}
	}
	return all.Bytes(), nil
}

func output(env []string, program string, args ...string) (string, error) {
	c := exec.Command(program, args...)
	c.Env, c.Stderr = append(os.Environ(), env...), os.Stderr
	text, err := c.Output()
	if err != nil {
		return "", fmt.Errorf("%s %s: %w", program, args[0], err)
	}
	return strings.TrimSpace(string(text)), nil
}
