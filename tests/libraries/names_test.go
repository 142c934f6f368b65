package libraries_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"nsstar/stdlib"
	"nsstar/tests/reference"
)

// excused reads the names that need no case. Each paragraph is a reason, and then lines of an owner and its names.
func excused(t *testing.T) map[string]bool {
	names := map[string]bool{}
	for paragraph := range strings.SplitSeq(read(t, "testdata/excused.txt"), "\n\n") {
		if !strings.HasPrefix(paragraph, "# ") {
			t.Errorf("excused.txt gives no reason for\n%s", paragraph)
		}
		for line := range strings.Lines(paragraph) {
			if words := strings.Fields(line); words[0] != "#" {
				for _, name := range words[1:] {
					names[words[0]+"."+name] = true
				}
			}
		}
	}
	return names
}

// everyModule is a program that lists the names in the libraries' modules, as the harness lists those of a class.
func everyModule(skipped map[string]bool) reference.Script {
	modules := []string{"networkx", "yaml"}
	for _, m := range stdlib.Modules() {
		modules = append(modules, m.Name)
	}
	var source strings.Builder
	source.WriteString(`
def list_names(name):
    module = import_(name)
    for member in dir(module):
        if member[0] != "_" and type(getattr(module, member)) != type(module):
            print("has " + name + "." + member)
`)
	for _, name := range modules {
		if !strings.HasPrefix(name, "_") && !skipped[name+".*"] {
			fmt.Fprintf(&source, "list_names(%q)\n", name)
		}
	}
	return reference.Script{Path: "modules.star", Source: source.String()}
}

// A name counts as used once a case that has it has given a value, not an error.
func TestEveryNameHasACaseOrAnExcuse(t *testing.T) {
	t.Parallel()
	skipped := excused(t)
	names := map[string]map[string]bool{"has": {}, "uses": {}, "": {}}
	for _, script := range append(programs(t, "1", "200", "names"), everyModule(skipped)) {
		for _, line := range run(t, script) {
			verb, name, _ := strings.Cut(line, " ")
			names[verb][name] = true
		}
	}
	for _, name := range slices.Sorted(maps.Keys(names["has"])) {
		if !names["uses"][name] && !skipped[name] && !skipped[name[:strings.LastIndex(name, ".")]+".*"] {
			t.Errorf("no case in testdata uses %s, and excused.txt gives no reason", name)
		}
	}
	for name := range skipped {
		if !strings.HasSuffix(name, ".*") && (names["uses"][name] || !names["has"][name]) {
			t.Errorf("excused.txt lists %s, which has a case or does not exist", name)
		}
	}
	t.Logf("the cases use %d names", len(names["uses"]))
}
