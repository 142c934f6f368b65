package runtime

import (
	"time"

	"nsstar/stdlib/object"
)

// watch stops the run when it reaches a limit, until the function that it returns is called.
func watch(in *object.Interp, opts Options) (stop func()) {
	if opts.Timeout <= 0 {
		return func() {}
	}
	timer := time.AfterFunc(opts.Timeout, func() {
		in.Stop(object.Limitf("the run took longer than its time limit of %v", opts.Timeout))
	})
	return func() { timer.Stop() }
}
