package host_test

import (
	"context"
	"errors"
	"fmt"
	"os"

	"nsstar/stdlib/host"
)

// A warning is given once, and a run learns by polling that it must stop.
func ExampleHost() {
	var h host.Host
	h.Init(context.Background(), host.Options{Stderr: os.Stdout})
	defer h.Close()
	for range 3 {
		h.Warn("the queue has no limit")
	}
	h.Stop(errors.New("time is up"))
	fmt.Println(h.Poll())
	// Output:
	// warning: the queue has no limit
	// time is up
}
