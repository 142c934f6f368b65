package manual

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	_ "nsstar/scripts" // so that go test does not reuse a result after an example has changed
	"nsstar/tests/internal/installed"
	"nsstar/tests/reference"
)

func TestMain(m *testing.M) { installed.Main(m) }

// nsstar returns the output of a command that must succeed.
func nsstar(t *testing.T, args ...string) string {
	t.Helper()
	output, err := reference.Command(t, installed.Command(t, "nsstar"), args...).CombinedOutput()
	if err != nil {
		t.Errorf("nsstar %s: %v\n%s", strings.Join(args, " "), err, output)
	}
	return string(output)
}

func (b block) lines() []string { return strings.Split(strings.ReplaceAll(b.text, "\\\n", ""), "\n") }

// The nsstar commands of a page's sh blocks run in order, in a folder that has only the
// page's named scripts, and print what the page shows. Those that need a cluster are
// left to TestCommandsInTheTextExist.
func TestCommandsRun(t *testing.T) {
	reference.Program(t, "sh")
	binFolder := filepath.Dir(installed.Command(t, "nsstar"))
	forEachPage(t, func(t *testing.T, p page) {
		dir := t.TempDir()
		for _, b := range slices.Backward(p.in("python")) { // The first of a name wins: a port repeats it.
			if b.file() != "" {
				check(t, os.WriteFile(filepath.Join(dir, b.file()), []byte(b.text), 0o666))
			}
		}
		for _, b := range p.in("sh") {
			var printed []byte
			for _, line := range b.lines() {
				if !strings.HasPrefix(line, "nsstar ") || strings.Contains(line, " --slurm") {
					continue
				}
				command := reference.Command(t, "sh", "-c", line)
				command.Dir, command.Env = dir, append(os.Environ(), "PATH="+binFolder+string(os.PathListSeparator)+os.Getenv("PATH"))
				output, err := command.CombinedOutput()
				if err != nil {
					t.Fatalf("%s:%d: %s: %v\n%s", p.name, b.line, line, err, output)
				}
				printed = append(printed, output...)
			}
			b.checkOutput(t, p, string(printed))
		}
	})
}

var (
	invocation = regexp.MustCompile(`(?:^|^\w+ |\()nsstar ([a-z]+)\b([^#>]*)`)
	flagName   = regexp.MustCompile(`(?:^|[ \[])(--[a-z][a-z-]*|-[a-z]\b)`)
	flagInHelp = regexp.MustCompile(`(?m)^ +(?:(-\w), )?(--[a-z-]+)`)
)

func flagsOf(t *testing.T, command string) (flags []string) {
	for _, match := range flagInHelp.FindAllStringSubmatch(nsstar(t, command, "--help"), -1) {
		flags = append(flags, match[1:]...)
	}
	return flags
}

// code returns the page's spans of code, and the lines of its blocks that can hold commands.
func (p page) code() (lines []string) {
	for _, match := range span.FindAllStringSubmatch(p.prose, -1) {
		lines = append(lines, match[1])
	}
	for _, b := range slices.Concat(p.in("sh"), p.in("")) {
		lines = append(lines, b.lines()...)
	}
	return lines
}

// Every command that a page mentions has the flags, the example or the subject that it is given.
func TestCommandsInTheTextExist(t *testing.T) {
	forEachPage(t, func(t *testing.T, p page) {
		for _, text := range p.code() {
			match := invocation.FindStringSubmatch(text)
			if match == nil {
				continue
			}
			command, args := match[1], strings.Fields(match[2])
			if (command == "examples" || command == "doc") && len(args) == 1 && strings.Trim(args[0], "[]") != "NAME" {
				nsstar(t, command, args[0])
				continue
			}
			known := flagsOf(t, command)
			for _, flag := range flagName.FindAllStringSubmatch(match[2], -1) {
				if !slices.Contains(known, flag[1]) {
					t.Errorf("%s has %q, but nsstar %s has no flag %s", p.name, text, command, flag[1])
				}
			}
		}
	})
}

func TestEveryFlagIsInTheManual(t *testing.T) {
	t.Parallel()
	for command, name := range map[string]string{"run": "docs/commands.md", "test": "docs/commands.md", "sweep": "docs/sweeps.md"} {
		described := flagName.FindAllString(strings.Join(readPage(t, name).code(), " "), -1)
		for pair := range slices.Chunk(flagsOf(t, command), 2) {
			if pair[1] != "--help" && !slices.ContainsFunc(described, func(flag string) bool { return slices.Contains(pair, flag[1:]) }) {
				t.Errorf("%s does not mention %s, a flag of nsstar %s", name, pair[1], command)
			}
		}
	}
}

var exampleColumn = regexp.MustCompile(`(?m)^(?:\|.*)?\| Example \|.*\n\|[-|]+\n((?:\|.*\n)+)`)

func TestExamplesInTablesExist(t *testing.T) {
	forEachPage(t, func(t *testing.T, p page) {
		for _, table := range exampleColumn.FindAllStringSubmatch(p.prose, -1) {
			column := slices.Index(strings.Split(table[0], "|"), " Example ")
			for row := range strings.Lines(table[1]) {
				for _, name := range span.FindAllStringSubmatch(strings.Split(row, "|")[column], -1) {
					if _, err := os.Stat(filepath.Join(root, "scripts", name[1]+".star")); err != nil {
						t.Errorf("%s names the example %s: %v", p.name, name[1], err)
					}
				}
			}
		}
	})
}
