package object

import (
	"errors"
	"fmt"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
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
	return &raised{kind: k, message: exceptionText(k == KeyError, args), args: append(starlark.Tuple{}, args...)}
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
	if e.message == "" {
		return string(e.kind)
	}
	return e.message
}

type fatal struct{ error }

func (f fatal) Unwrap() error { return f.error }

// Fatal marks an error as one that no except clause catches.
func Fatal(err error) error { return fatal{err} }

// IsFatal reports whether err is one that no except clause catches.
func IsFatal(err error) bool {
	_, ok := errors.AsType[fatal](err)
	return ok || errors.Is(err, ErrLimit) || IsCancellation(err)
}

// IsCancellation reports whether err only says that the script was stopped. Poll says why.
func IsCancellation(err error) bool {
	e, ok := errors.AsType[*starlark.EvalError](err)
	return ok && strings.HasSuffix(e.Msg, "cancelled: "+cancelled)
}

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

// traced is an error with the frames of one thread. Wrapping an EvalError in
// it, with no frames, makes the next thread that the error enters add its own.
type traced struct {
	error
	stack starlark.CallStack
}

func (t *traced) Unwrap() error { return t.error }

// WithFrames returns err as if it had come from the given frames.
func WithFrames(err error, stack starlark.CallStack) error { return &traced{err, stack} }

// RaisedIn returns err as if a call to fn had raised it at pos, for Go code that stands in for fn.
func (in *Interp) RaisedIn(fn *starlark.Function, pos syntax.Position, err error) error {
	return &traced{err, append(in.thread.CallStack(), starlark.CallFrame{Name: fn.Name(), Pos: pos})}
}

// Backtrace returns the script frames that err passed through, outermost
// first, across generators.
func Backtrace(err error) starlark.CallStack {
	var frames starlark.CallStack
	start := 0 // of the last thread's frames
	for ; err != nil; err = errors.Unwrap(err) {
		stack := scriptFrames(err)
		if len(stack) == 0 {
			continue
		}
		if len(frames) > 0 && sameFunction(frames[start], stack[0]) {
			frames = frames[:start] // The same thread, nearer to the cause.
		}
		start = len(frames)
		frames = append(frames, stack...)
	}
	return frames
}

func sameFunction(a, b starlark.CallFrame) bool {
	return a.Name == b.Name && a.Pos.Filename() == b.Pos.Filename()
}

func scriptFrames(err error) (frames starlark.CallStack) {
	var stack starlark.CallStack
	switch err := err.(type) { //nolint:errorlint // One link of the chain at a time.
	case *starlark.EvalError:
		stack = err.CallStack
		if n := len(stack); n > 1 && strings.HasPrefix(err.Msg, "function "+stack[n-1].Name+" ") {
			stack = stack[:n-1] // The arguments did not fit, so the function never began.
		}
	case *traced:
		stack = err.stack
	}
	for _, frame := range stack {
		if frame.Pos.Filename() != "<builtin>" {
			frames = append(frames, frame)
		}
	}
	return frames
}
