package main

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	"nsstar/internal/stubs"
	"nsstar/runtime"
)

//go:embed python/nsstar/*.py python/nsstar/py.typed
var python embed.FS

// exports adds what the Python package offers to the stub of what scripts import from nsstar.
const exports = `
from nsstar._commands import Error as Error, Run as Run, Sweep as Sweep, run as run, sweep as sweep
from nsstar._program import program as program
`

const metadata = `Metadata-Version: 2.4
Name: nsstar
Version: %s
Summary: Network simulations scripted in Python or Starlark, run by one fast program
License-File: LICENSE
License-File: NOTICES
Requires-Python: >=3.10
Description-Content-Type: text/markdown

%s`

// platformTags are the wheel's names for each platform. The binary needs no C library, and macOS 12 is Go's oldest.
// manylinux2014 is the older name of manylinux_2_17, and the one that pip's --platform is usually given.
func platformTags(platform string) []string {
	return map[string][]string{
		"linux/amd64":   {"manylinux_2_17_x86_64", "manylinux2014_x86_64", "musllinux_1_1_x86_64"},
		"linux/arm64":   {"manylinux_2_17_aarch64", "manylinux2014_aarch64", "musllinux_1_1_aarch64"},
		"darwin/amd64":  {"macosx_12_0_x86_64"},
		"darwin/arm64":  {"macosx_12_0_arm64"},
		"windows/amd64": {"win_amd64"},
		"windows/arm64": {"win_arm64"},
	}[platform]
}

// pythonVersion turns the output of git describe into a version by PEP 440.
func pythonVersion(described string) string {
	public, local := "0", described
	if m := regexp.MustCompile(`^v(\d+(?:\.\d+)*)(?:-(a|b|rc)(?:lpha|eta)?\.?(\d+))?(?:-(.+))?$`).FindStringSubmatch(described); m != nil {
		public, local = m[1]+m[2]+m[3], m[4]
	}
	parts := regexp.MustCompile(`[a-z0-9]+`).FindAllString(strings.ToLower(local), -1)
	return strings.TrimSuffix(public+"+"+strings.Join(parts, "."), "+")
}

// wheel returns the name and the content of a Python wheel, given the folder of a platform's archive.
func wheel(folder fs.FS, version, platform string) (name string, content []byte, err error) {
	version = pythonVersion(version)
	base, tags, program := "nsstar-"+version, platformTags(platform), "nsstar"
	if strings.HasPrefix(platform, "windows/") {
		program += ".exe"
	}
	read := func(from fs.FS, name string) []byte {
		data, readErr := fs.ReadFile(from, name)
		err = errors.Join(err, readErr)
		return data
	}
	info := base + ".dist-info/"
	files := map[string][]byte{
		base + ".data/scripts/" + program: read(folder, program),
		info + "licenses/LICENSE":         read(folder, "LICENSE"),
		info + "licenses/NOTICES":         read(folder, "NOTICES"),
		info + "METADATA":                 fmt.Appendf(nil, metadata, version, read(folder, "README.md")),
		info + "WHEEL":                    []byte("Wheel-Version: 1.0\nGenerator: nsstar\nRoot-Is-Purelib: false\nTag: py3-none-" + strings.Join(tags, "\nTag: py3-none-") + "\n"),
	}
	sources, _ := fs.Glob(python, "python/nsstar/*") // The pattern is well formed.
	for _, source := range sources {
		files[strings.TrimPrefix(source, "python/")] = read(python, source)
	}
	// SimPy has types of its own, which stubs here would hide from every program in the environment.
	for name, text := range stubs.Files(runtime.Modules(), "nsstar", "ns", "simpy") {
		if rest, ok := strings.CutPrefix(name, "ns/"); ok {
			files["ns-stubs/"+rest] = []byte(text)
		} else if strings.HasPrefix(name, "nsstar/") {
			files[name] = []byte(text)
		}
	}
	files["nsstar/__init__.pyi"] = append(files["nsstar/__init__.pyi"], exports...)
	if err == nil {
		content, err = zipWheel(files, info)
	}
	return fmt.Sprintf("%s-py3-none-%s.whl", base, strings.Join(tags, ".")), content, err
}

// zipWheel puts the folder info last, and ends it with the list of files and their hashes.
func zipWheel(files map[string][]byte, info string) ([]byte, error) {
	var first, last []string
	var record bytes.Buffer
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if strings.HasPrefix(name, info) {
			last = append(last, name)
		} else {
			first = append(first, name)
		}
		sum := sha256.Sum256(files[name])
		fmt.Fprintf(&record, "%s,sha256=%s,%d\n", name, base64.RawURLEncoding.EncodeToString(sum[:]), len(files[name]))
	}
	files[info+"RECORD"] = fmt.Appendf(record.Bytes(), "%sRECORD,,\n", info)

	var buffer bytes.Buffer
	archive := zip.NewWriter(&buffer)
	for _, name := range slices.Concat(first, last, []string{info + "RECORD"}) {
		header, mode := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Now()}, os.FileMode(0o644)
		if path.Base(path.Dir(name)) == "scripts" {
			mode = 0o755
		}
		header.SetMode(mode)
		w, err := archive.CreateHeader(header)
		if err == nil {
			_, err = w.Write(files[name])
		}
		if err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return buffer.Bytes(), err
}
