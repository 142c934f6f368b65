// Package wholefile writes files that appear whole or not at all.
package wholefile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Write replaces the file at path. Several processes may write one path at
// once. A device, a pipe or a link, such as /dev/stdout, is written through.
func Write(path string, data []byte) error {
	if isSpecial(path) {
		return writeThrough(path, data)
	}
	draft := draftOf(path)
	err := os.WriteFile(draft, data, 0o666)
	if err == nil {
		err = os.Rename(draft, path)
	}
	if err != nil {
		_ = os.Remove(draft) // The first error says more.
	}
	return err
}

// Check returns the error that Write would meet, as far as that shows without writing.
func Check(path string) error {
	var err error
	if info, statErr := os.Stat(path); statErr == nil && info.IsDir() {
		err = errors.New("it is a folder")
	} else if statErr != nil && !errors.Is(statErr, fs.ErrNotExist) {
		err = statErr
	} else if !isSpecial(path) {
		draft := draftOf(path)
		if err = os.WriteFile(draft, nil, 0o666); err == nil {
			err = os.Remove(draft)
		}
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return nil
}

func writeThrough(path string, data []byte) error {
	mode := os.O_CREATE | os.O_TRUNC
	if strings.HasPrefix(path, "/dev/") {
		mode = os.O_APPEND // The stream may lead to a file that has other output in it.
	}
	f, err := os.OpenFile(path, os.O_WRONLY|mode, 0o666)
	if err != nil {
		return err
	}
	_, err = f.Write(data)
	return errors.Join(err, f.Close())
}

func isSpecial(path string) bool {
	info, err := os.Lstat(path)
	return err == nil && !info.Mode().IsRegular()
}

func draftOf(path string) string {
	return filepath.Join(filepath.Dir(path), ".nsstar-"+rand.Text()+".part")
}
