package golden

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"nsstar/internal/wholefile"
)

// File returns the name of a script's golden file.
func File(script string) string {
	return strings.TrimSuffix(script, filepath.Ext(script)) + ".golden"
}

// IsScript reports whether a file's name is that of a Starlark or Python script.
func IsScript(name string) bool {
	ext := strings.ToLower(filepath.Ext(name))
	return ext == ".star" || ext == ".py"
}

// Find returns, in order, the scripts below dir that have a golden file. It
// passes over hidden folders.
func Find(dir string) ([]string, error) {
	var scripts []string
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir
		case entry.IsDir() || !IsScript(name):
			return nil
		}
		script := filepath.Join(dir, filepath.FromSlash(name))
		if _, err := os.Stat(File(script)); err == nil {
			scripts = append(scripts, script)
		}
		return nil
	})
	return scripts, err
}

// Write replaces a script's golden file, whole or not at all.
func Write(script, output string) error {
	return wholefile.Write(File(script), []byte(output))
}
