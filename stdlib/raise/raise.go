// Package raise has Python's exceptions as Go errors: their kinds, what is added to
// one on its way up, and which kind any other error counts as. Package object
// makes an instance of one when a script catches it.
package raise

import (
	"cmp"
	"errors"
	"fmt"

	"go.starlark.net/starlark"

	"nsstar/kernel"
	"nsstar/stdlib/show"
)

// Errorf returns an error that scripts catch as an exception of this kind.
func (k Kind) Errorf(format string, args ...any) error {
	err := fmt.Errorf(format, args...)
	return &Raised{Kind: k, Message: err.Error(), Cause: errors.Unwrap(err)}
}

// With returns the error of raising this kind with the given arguments, as in
// KeyError.With(key) and SystemExit.With(status).
func (k Kind) With(args ...starlark.Value) error {
	if len(args) == 1 {
		both := &struct {
			Raised
			only [1]starlark.Value
		}{only: [1]starlark.Value{args[0]}}
		both.Kind, both.Args = k, both.only[:]
		return &both.Raised
	}
	return &Raised{Kind: k, Args: append(starlark.Tuple{}, args...)}
}

// Raised is an exception on its way up. It has an instance once a script has made or seen one.
type Raised struct {
	Kind     Kind
	Message  string
	Args     starlark.Tuple // nil stands for the message alone
	Instance Instance       // may be nil
	Cause    error
}

// An Instance is an exception as a script's object.
type Instance interface {
	starlark.Value
	// ExceptionText is its str, as BaseException gives it.
	ExceptionText() string
}

// Unwrap returns the Cause.
func (e *Raised) Unwrap() error { return e.Cause }

func (e *Raised) Error() string {
	text := e.Message
	if text == "" {
		// If the __repr__ of an argument fails, the kind has to do.
		_ = Try(func() error { text = e.text(); return nil })
	}
	return cmp.Or(text, string(e.Kind))
}

func (e *Raised) text() string {
	if e.Instance != nil {
		return e.Instance.ExceptionText()
	}
	return Text(e.Kind == KeyError, e.Args)
}

type fatal struct{ error }

func (f fatal) Unwrap() error { return f.error }

// Fatal marks an error as one that no except clause catches.
func Fatal(err error) error { return fatal{err} }

// IsFatal reports whether err is one that no except clause catches.
func IsFatal(err error) bool {
	if e := Plainly(err); e != nil && (e.Instance != nil || e.Cause == nil) {
		return false
	}
	_, ok := errors.AsType[fatal](err)
	return ok || errors.Is(err, ErrLimit)
}

// Plainly returns the exception that err is, if nothing but frames has been added to it.
func Plainly(err error) *Raised {
	for {
		switch e := err.(type) { //nolint:errorlint // The quick case.
		case *Raised:
			return e
		case Traced:
			err = e.Unwrap()
		default:
			return nil
		}
	}
}

// Text is the str of an exception with these arguments.
func Text(isKey bool, args starlark.Tuple) string {
	switch {
	case len(args) == 0:
		return ""
	case len(args) > 1:
		return show.Repr(args)
	case isKey:
		return show.Repr(args[0])
	}
	return show.Str(args[0])
}

// Try calls f and returns its error, or the error that it aborted with.
func Try(f func() error) (err error) {
	defer kernel.Catch(&err)
	return f()
}

// ErrLimit is what errors.Is finds in an error that says that a stated limit
// was reached. Such an error is fatal.
var ErrLimit = errors.New("limit reached")

type limit string

func (l limit) Error() string { return string(l) }

func (limit) Is(target error) bool { return target == ErrLimit }

// Limitf returns an error that says that a stated limit was reached.
func Limitf(format string, args ...any) error { return limit(fmt.Sprintf(format, args...)) }
