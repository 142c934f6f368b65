package cli

import (
	"bufio"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"nsstar/tests/reference"
)

// longRun writes a script that says when its first packet has arrived, and then runs for days.
func longRun(t *testing.T) (dir string) {
	t.Helper()
	const script = `
load("ns", "DistPacketGenerator", "PacketSink")
load("simpy", "Environment")
env = Environment()
DistPacketGenerator(env, "s", lambda: 1, lambda: 1).out = PacketSink(env, False, rec_waits = False)
env.run(until = 1)
print("under way", flush = True)
env.run(until = 1e13)
`
	dir = t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "long.star"), []byte(script), 0o666); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestProgressShowsOnATerminalUnlessQuiet(t *testing.T) {
	dir, env := longRun(t), []string{"TERM=xterm"}
	got := onTerminal(t, dir, env, "run", "--timeout", "3s", "long.star")
	if !strings.Contains(got, "(0%), about ") || !strings.Contains(got, "events/s\r\x1b[K") {
		t.Errorf("got %q, want lines of progress, each erased", got)
	}
	if got := onTerminal(t, dir, env, "run", "--quiet", "--timeout", "1500ms", "long.star"); strings.Contains(got, "events/s") {
		t.Errorf("with --quiet: got %q, want no progress", got)
	}
}

func TestInterruptWritesPartialResults(t *testing.T) {
	command := reference.Command(t, binary(t), "run", "--flows", "flows.json", "--report", "page.html", "long.star")
	command.Dir = longRun(t)
	stdout, err := command.StdoutPipe()
	if err == nil {
		err = command.Start()
	}
	if err == nil {
		_, err = bufio.NewReader(stdout).ReadString('\n')
	}
	if err == nil {
		err = command.Process.Signal(os.Interrupt)
	}
	if err != nil {
		t.Fatal(err)
	}
	if err := command.Wait(); command.ProcessState.ExitCode() != 130 {
		t.Errorf("got %v, want exit status 130", err)
	}
	for name, want := range map[string]string{"flows.json": `"partial": true`, "page.html": "Partial results"} {
		if text, err := os.ReadFile(filepath.Join(command.Dir, name)); !strings.Contains(string(text), want) {
			t.Errorf("%s lacks %s (error: %v)", name, want, err)
		}
	}
}
