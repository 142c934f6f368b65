// Package installed gives tests the project's commands, installed as a user would install them.
package installed

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
)

var (
	folder   string
	installs sync.Map // a command's name to the func() error that installs it once
)

// Main is the body of a TestMain. It removes the commands after the tests.
func Main(m *testing.M) {
	var err error
	if folder, err = os.MkdirTemp("", "nsstar-bin"); err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(folder) }()
	m.Run()
}

// Command returns the path of a command of cmd/, for a package directly below tests/.
func Command(t testing.TB, name string) string {
	t.Helper()
	once, _ := installs.LoadOrStore(name, sync.OnceValue(func() error { return install(name) }))
	if err := once.(func() error)(); err != nil {
		t.Fatal(err)
	}
	return filepath.Join(folder, name)
}

func install(name string) error {
	// Reading the command's folder tells go test when its result is stale.
	if _, err := os.ReadDir("../../cmd/" + name); err != nil {
		return err
	}
	command := exec.Command("go", "install", "-buildvcs=auto", "-ldflags=-s -w", "nsstar/cmd/"+name)
	command.Env = append(os.Environ(), "GOBIN="+folder)
	if output, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("go install: %w\n%s", err, output)
	}
	return nil
}
