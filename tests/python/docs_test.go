package python_test

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestTheManualShowsARealPort(t *testing.T) {
	blocks := regexp.MustCompile("(?s)```python\n(.*?)```").FindAllStringSubmatch(read(t, "../../docs/porting.md"), 2)
	dir := t.TempDir()
	path := filepath.Join(dir, "lossy.py")
	check(t, os.WriteFile(path, []byte(blocks[0][1]), 0o666))
	if diff := cmp.Diff(blocks[1][1], read(t, port(t, path, dir))); diff != "" {
		t.Errorf("the example in docs/porting.md (-shown +ported):\n%s", diff)
	}
}
