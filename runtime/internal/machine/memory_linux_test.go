package machine

import (
	"testing"
	"testing/fstest"
)

func TestTheTightestControlGroupHolds(t *testing.T) {
	const machine = 8000
	for name, test := range map[string]struct {
		files map[string]string
		want  int64
	}{
		"none":      {nil, machine},
		"unlimited": {map[string]string{"proc/self/cgroup": "0::/\n", "sys/fs/cgroup/memory.max": "max\n"}, machine},
		"ancestor": {map[string]string{
			"proc/self/cgroup": "0::/job/step\n", "sys/fs/cgroup/job/step/memory.max": "max\n", "sys/fs/cgroup/job/memory.max": "3000\n",
		}, 3000},
		"version 1": {map[string]string{
			"proc/self/cgroup": "5:cpu:/a\n4:memory:/a\n", "sys/fs/cgroup/memory/a/memory.limit_in_bytes": "2000\n",
		}, 2000},
	} {
		root := fstest.MapFS{}
		for path, text := range test.files {
			root[path] = &fstest.MapFile{Data: []byte(text)}
		}
		if got := withinCgroups(root, machine); got != test.want {
			t.Errorf("%s: got %d bytes, want %d", name, got, test.want)
		}
	}
}
