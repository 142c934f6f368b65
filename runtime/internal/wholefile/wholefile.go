// Package wholefile writes files that appear whole or not at all.
package wholefile

import (
	"crypto/rand"
	"os"
	"path/filepath"
)

// Write replaces the file at path. Several processes may write one path at once.
func Write(path string, data []byte) error {
	draft := filepath.Join(filepath.Dir(path), ".nsstar-"+rand.Text()+".part")
	err := os.WriteFile(draft, data, 0o666)
	if err == nil {
		err = os.Rename(draft, path)
	}
	if err != nil {
		_ = os.Remove(draft) // The first error says more.
	}
	return err
}
