package object

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"go.starlark.net/starlark"
)

// A Kind names one of Python's built-in exception classes.
type Kind string

// The kinds that Go code raises. Scripts see the rest of the hierarchy too.
const (
	BaseException       Kind = "BaseException"
	Exception           Kind = "Exception"
	AssertionError      Kind = "AssertionError"
	AttributeError      Kind = "AttributeError"
	FileExistsError     Kind = "FileExistsError"
	FileNotFoundError   Kind = "FileNotFoundError"
	GeneratorExit       Kind = "GeneratorExit"
	ImportError         Kind = "ImportError"
	IndexError          Kind = "IndexError"
	IsADirectoryError   Kind = "IsADirectoryError"
	KeyboardInterrupt   Kind = "KeyboardInterrupt"
	KeyError            Kind = "KeyError"
	ModuleNotFoundError Kind = "ModuleNotFoundError"
	NameError           Kind = "NameError"
	NotImplementedError Kind = "NotImplementedError"
	OSError             Kind = "OSError"
	OverflowError       Kind = "OverflowError"
	PermissionError     Kind = "PermissionError"
	RecursionError      Kind = "RecursionError"
	RuntimeError        Kind = "RuntimeError"
	StopIteration       Kind = "StopIteration"
	SyntaxError         Kind = "SyntaxError"
	SystemExit          Kind = "SystemExit"
	TypeError           Kind = "TypeError"
	UnboundLocalError   Kind = "UnboundLocalError"
	ValueError          Kind = "ValueError"
	ZeroDivisionError   Kind = "ZeroDivisionError"
)

// Errorf returns an error that scripts catch as an exception of this kind.
func (k Kind) Errorf(format string, args ...any) error {
	err := fmt.Errorf(format, args...)
	return &raised{kind: k, message: err.Error(), cause: errors.Unwrap(err)}
}

// With returns the error of raising this kind with the given arguments, as in
// KeyError.With(key) and SystemExit.With(status).
func (k Kind) With(args ...starlark.Value) error {
	if len(args) == 1 {
		both := &struct {
			raised
			only [1]starlark.Value
		}{only: [1]starlark.Value{args[0]}}
		both.kind, both.args = k, both.only[:]
		return &both.raised
	}
	return &raised{kind: k, args: append(starlark.Tuple{}, args...)}
}

// raised is an exception on its way up. It has an instance once a script has made or seen one.
type raised struct {
	kind     Kind
	message  string
	args     starlark.Tuple // nil stands for the message alone
	instance *Object
	cause    error
}

func (e *raised) Unwrap() error { return e.cause }

func (e *raised) Error() string {
	text := e.message
	if text == "" {
		// If the __repr__ of an argument fails, the kind has to do.
		_ = Try(func() error { text = e.text(); return nil })
	}
	return cmp.Or(text, string(e.kind))
}

func (e *raised) text() string {
	if e.instance != nil {
		return e.instance.native.(*exception).text(e.instance.class)
	}
	return exceptionText(e.kind == KeyError, e.args)
}

type fatal struct{ error }

func (f fatal) Unwrap() error { return f.error }

// Fatal marks an error as one that no except clause catches.
func Fatal(err error) error { return fatal{err} }

// IsFatal reports whether err is one that no except clause catches.
func IsFatal(err error) bool {
	if e := plainlyRaised(err); e != nil && (e.instance != nil || e.cause == nil) {
		return false
	}
	_, ok := errors.AsType[fatal](err)
	return ok || errors.Is(err, ErrLimit)
}

// plainlyRaised returns the exception that err is, if nothing but frames has been added to it.
func plainlyRaised(err error) *raised {
	for {
		switch e := err.(type) { //nolint:errorlint // The quick case.
		case *raised:
			return e
		case Traced:
			err = e.Unwrap()
		default:
			return nil
		}
	}
}

type hinted struct {
	error
	hint func() string
}

func (h hinted) Unwrap() error { return h.error }
func (h hinted) Hint() string  { return h.hint() }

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
func (n noted) Note() string  { return n.note }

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

func (t *traced) Unwrap() error              { return t.error }
func (t *traced) Frames() starlark.CallStack { return t.stack }

// WithFrames returns err as if it had come through the given frames, outermost first.
func WithFrames(err error, stack starlark.CallStack) error { return &traced{err, stack} }

// Here returns err with the calls that are under way, for an error that is kept to be reported later.
func (in *Interp) Here(err error) error {
	stack := slices.Collect(in.Callers())
	slices.Reverse(stack)
	return WithFrames(err, stack)
}

// Backtrace returns the script frames that err passed through, outermost
// first, across generators.
func Backtrace(err error) (frames starlark.CallStack) {
	again := false // whether the frames so far are those of raising it again
	for ; err != nil; err = errors.Unwrap(err) {
		switch e := err.(type) { //nolint:errorlint // One link of the chain at a time.
		case *raised:
			again = again || e.instance != nil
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
