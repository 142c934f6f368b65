package report

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"nsstar/tests/reference"
)

// render returns the document that Chromium makes of a page, and its log.
func render(t *testing.T, page string) (document, log string) {
	t.Helper()
	args := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--user-data-dir=" + t.TempDir(),
		"--enable-logging=stderr", "--dump-dom",
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // which Chromium demands of root
	}
	var stderr bytes.Buffer
	command := reference.Command(t, reference.Program(t, "chromium"), append(args, "file://"+page)...)
	command.Stderr = &stderr
	stdout, err := command.Output()
	if err != nil {
		t.Fatalf("chromium: %v\n%s", err, &stderr)
	}
	return string(stdout), stderr.String()
}

func TestPagesOpenInChromium(t *testing.T) {
	const consoleMessage = ":CONSOLE"
	broken := filepath.Join(t.TempDir(), "broken.html")
	if err := os.WriteFile(broken, []byte(`<svg><path d="M NaN"/></svg>`), 0o666); err != nil {
		t.Fatal(err)
	}
	if _, log := render(t, broken); !strings.Contains(log, consoleMessage) {
		t.Fatalf("a broken page left no console message, so this test would see none:\n%s", log)
	}
	for script, charts := range map[string][]string{
		"tcp.star":                 {"Throughput", "Delay", "Queue length", "Drops", "TCP congestion window", "TCP round-trip time", "tcp-1.png"},
		"fattree.star":             {"Throughput", "Delay", "Queue length"},
		"routing_tcp_failure.star": {"Throughput", "Drops", "TCP congestion window"},
	} {
		t.Run(script, func(t *testing.T) {
			document, log := render(t, observe(t, filepath.Join("..", "..", "scripts", script), io.Discard).opts.PagePath)
			if strings.Contains(log, consoleMessage) {
				t.Errorf("got console messages, want none:\n%s", log)
			}
			wanted := []string{`<svg class="network"`, "Where is the bottleneck?", "Who lost packets?"}
			for _, title := range charts {
				wanted = append(wanted, "<figcaption>"+title+"</figcaption><svg")
			}
			for _, want := range wanted {
				if !strings.Contains(document, want) {
					t.Errorf("the document lacks %s", want)
				}
			}
		})
	}
}
