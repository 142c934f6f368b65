package raise

import (
	"errors"
	"fmt"

	"go.starlark.net/starlark"
)

type hinted struct {
	error
	hint func() string
}

func (h hinted) Unwrap() error { return h.error }

func (h hinted) Hint() string { return h.hint() }

// Hinted adds to the message in the report of err, but not to what a script sees.
func Hinted(err error, hint func() string) error { return hinted{err, hint} }

// A Noter is an error that adds a line, such as the simulated time, to the
// report of the error that it wraps.
type Noter interface {
	error
	Note() string
}

type noted struct {
	error
	note string
}

func (n noted) Unwrap() error { return n.error }

func (n noted) Note() string { return n.note }

// Note adds a line to the report of err, and leaves its message and kind alone.
func Note(err error, format string, args ...any) error {
	return noted{err, fmt.Sprintf(format, args...)}
}

// A Traced is an error with some of the frames that it passed through.
type Traced interface {
	Unwrap() error
	// Frames returns them, outermost first.
	Frames() starlark.CallStack
}

type traced struct {
	error
	stack starlark.CallStack
}

func (t *traced) Unwrap() error { return t.error }

func (t *traced) Frames() starlark.CallStack { return t.stack }

// WithFrames returns err as if it had come through the given frames, outermost first.
func WithFrames(err error, stack starlark.CallStack) error { return &traced{err, stack} }

// Backtrace returns the script frames that err passed through, outermost
// first, across generators.
func Backtrace(err error) (frames starlark.CallStack) {
	again := false // whether the frames so far are those of raising it again
	for ; err != nil; err = errors.Unwrap(err) {
		switch e := err.(type) { //nolint:errorlint // One link of the chain at a time.
		case *Raised:
			again = again || e.Instance != nil
		case Traced:
			stack := e.Frames()
			if len(stack) == 0 {
				continue
			}
			if last := len(frames) - 1; again && last >= 0 && sameFunction(frames[last], stack[0]) {
				frames = frames[:last] // The same call, nearer to the cause.
			}
			frames, again = append(frames, stack...), false
		}
	}
	return frames
}

func sameFunction(a, b starlark.CallFrame) bool {
	return a.Name == b.Name && a.Pos.Filename() == b.Pos.Filename()
}
