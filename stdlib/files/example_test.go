package files_test

import (
	"errors"
	"fmt"
	"io"
	"os"

	"nsstar/stdlib/files"
)

// A file that was never closed can be read back at once, and a sandbox has no way out.
func Example() {
	dir, _ := os.MkdirTemp("", "example")
	defer func() { _ = os.RemoveAll(dir) }()
	folder := files.New(files.Options{Dir: dir, Sandbox: true})
	defer folder.Close()

	log, _ := folder.Write("log.txt", os.O_TRUNC)
	_, _ = log.WriteString("3 drops")
	again, _ := folder.Open("log.txt")
	text, _ := io.ReadAll(again)
	_, err := folder.Open("../log.txt")
	fmt.Println(string(text), errors.Is(err, os.ErrPermission))
	// Output: 3 drops true
}
