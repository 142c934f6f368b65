package stdlib_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"nsstar/runtime"
	"nsstar/tests/reference"
)

var record = flag.Bool("record", false, "rewrite the expected output in testdata/*.txt from the reference")

// A snippet is one case of testdata/*.txt. Lines that start with ">>> " and
// "... " are its Python source, and the lines below are what CPython prints.
// An exception shows as ERR and its class. A line "!!! PHRASE" marks a known
// difference: PHRASE is in docs/compatibility.md, and nsstar's output follows.
type snippet struct {
	source, want   string
	phrase, actual string
}

func readSnippets(t *testing.T, path string) (snippets []*snippet) {
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var s *snippet
	for line := range strings.Lines(string(data)) {
		switch marker, rest := line[:min(len(line), 4)], line[min(len(line), 4):]; {
		case marker == ">>> ":
			s = &snippet{source: rest}
			snippets = append(snippets, s)
		case marker == "... ":
			s.source += rest
		case marker == "!!! ":
			s.phrase = strings.TrimSpace(rest)
		case s.phrase != "":
			s.actual += line
		default:
			s.want += line
		}
	}
	return snippets
}

func (s *snippet) String() string {
	text := ">>> " + strings.ReplaceAll(strings.TrimSuffix(s.source, "\n"), "\n", "\n... ") + "\n" + s.want
	if s.phrase != "" {
		text += "!!! " + s.phrase + "\n" + s.actual
	}
	return text
}

// program imports the modules that the source names, and reports its exception.
func (s *snippet) program() string {
	var imports string
	for name := range strings.FieldsSeq(`abc argparse atexit bisect collections collections.abc contextlib copy csv dataclasses enum functools heapq
		io itertools json logging math numbers operator os pathlib queue random statistics string sys time types typing warnings
		binascii datetime hashlib pprint re struct timeit traceback uuid yaml zlib`) {
		if strings.Contains(s.source, name+".") {
			imports += "import " + name + "\n"
		}
	}
	return fmt.Sprintf("%stry:\n    %s\nexcept BaseException as error:\n    print('ERR', type(error).__name__)\n",
		imports, strings.ReplaceAll(s.source, "\n", "\n    "))
}

func run(t *testing.T, program string) string {
	var out strings.Builder
	err := runtime.Run(t.Context(), runtime.Options{Path: "case.py", Source: []byte(program), Seed: 1, Dir: t.TempDir(), Stdout: &out})
	if err != nil {
		fmt.Fprintln(&out, err)
	}
	return out.String()
}

func eachFile(t *testing.T, test func(t *testing.T, path string, snippets []*snippet)) {
	paths, err := filepath.Glob("testdata/*.txt")
	if err != nil || len(paths) == 0 {
		t.Fatalf("found no cases in testdata: %v", err)
	}
	for _, path := range paths {
		t.Run(strings.TrimSuffix(filepath.Base(path), ".txt"), func(t *testing.T) { test(t, path, readSnippets(t, path)) })
	}
}

// driver runs each program in a fork, in a folder of its own, and ends its output with a form feed.
const driver = `
import atexit, json, os, random, sys, tempfile
for program in json.loads(%q):
    with tempfile.TemporaryDirectory() as folder:
        if os.fork() == 0:
            os.chdir(folder)
            random.seed(1)
            atexit._clear()
            exec(program, {"__name__": "__main__"})
            atexit._run_exitfuncs()
            print(end="\f", flush=True)
            os._exit(0)
        os.wait()
`

// underCPython returns what each program prints.
func underCPython(t *testing.T, programs []string) []string {
	list, err := json.Marshal(programs)
	if err != nil {
		t.Fatal(err)
	}
	outputs := strings.Split(reference.Eval(t, fmt.Sprintf(driver, list)), "\f")
	if len(outputs) != len(programs)+1 {
		t.Fatalf("CPython finished %d of %d programs", len(outputs)-1, len(programs))
	}
	return outputs[:len(programs)]
}

func TestRecordedOutputIsCPythons(t *testing.T) {
	eachFile(t, func(t *testing.T, path string, snippets []*snippet) {
		programs := make([]string, len(snippets))
		for i, s := range snippets {
			programs[i] = s.program()
		}
		var text strings.Builder
		for i, output := range underCPython(t, programs) {
			s := snippets[i]
			if *record {
				s.want = output
			}
			reference.Compare(t, s.source, output, s.want)
			text.WriteString(s.String())
		}
		if *record {
			if err := os.WriteFile(path, []byte(text.String()), 0o644); err != nil {
				t.Fatal(err)
			}
		}
	})
}

func TestSnippetsPrintWhatCPythonPrints(t *testing.T) {
	manual, err := os.ReadFile("../docs/compatibility.md")
	if err != nil {
		t.Fatal(err)
	}
	eachFile(t, func(t *testing.T, _ string, snippets []*snippet) {
		for _, s := range snippets {
			want := s.want
			if s.phrase != "" {
				want = s.actual
			}
			if !strings.Contains(string(manual), s.phrase) {
				t.Errorf("docs/compatibility.md does not mention %q, for\n%s", s.phrase, s.source)
			}
			if got := run(t, s.program()); got != want {
				t.Errorf("%s(-want +got):\n%s", s.source, cmp.Diff(want, got))
			}
		}
	})
}
