package runtime

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/show"
)

// report turns the error that ended a script into what Run returns.
func (l *loader) report(err error) error {
	if err == nil {
		return nil
	}
	if done, ok := errors.AsType[reported](err); ok {
		return done.result
	}
	if l.in.Matches(err, raise.SystemExit) {
		return l.exit(l.in.Exception(err))
	}
	e := &Error{Err: err, Cause: err.Error(), Notes: notes(err)}
	frames := l.frames(raise.Backtrace(err))
	if fault, ok := errors.AsType[syntax.Error](err); ok {
		fault = blameBracket(fault, l.sources[fault.Pos.Filename()])
		e.Frame, e.Callers = l.frame(fault.Pos, ""), frames
		e.Kind, e.Cause = string(raise.SyntaxError), fault.Msg
		advice := adviseOnSyntax(e.Frame)
		if name, ok := strings.CutPrefix(fault.Msg, "name '"); ok {
			name, _, _ = strings.Cut(name, "'")
			e.Kind, advice = string(raise.NameError), adviseOnLoading(e.File, name)
		}
		if advice != "" {
			e.Notes = append(e.Notes, advice)
		}
		return e
	}
	if len(frames) > 0 {
		e.Frame, e.Callers = frames[0], frames[1:]
	}
	if exc := l.in.Exception(err); exc != nil && !errors.Is(err, context.Canceled) {
		l.describe(e, exc)
	} else {
		e.Cause = stopCause(err)
	}
	if advice := adviseOnImport(e.File, e.Cause); advice != "" {
		e.Notes = append(e.Notes, advice)
	}
	if errors.Is(err, raise.ErrLimit) {
		e.Notes = append(e.Notes, l.in.Suspects()...)
	}
	return e
}

func stopCause(err error) string {
	if errors.Is(err, context.Canceled) {
		return "interrupted"
	}
	return err.Error()
}

// describe fills in what Python would say of an exception.
func (l *loader) describe(e *Error, exc *object.Object) {
	e.Kind = exc.Class().Name()
	// If the script's __str__ fails too, the first error is the one to report.
	_ = guard(func() error { e.Cause = exc.Str(); return nil })
	e.Cause += l.hint(e)
	if cause, _ := exc.Attr("__cause__"); cause != nil && object.IsException(cause) {
		_ = guard(func() error {
			e.Notes = append(e.Notes, fmt.Sprintf("caused by %s: %s", cause.Type(), show.Str(cause)))
			return nil
		})
	}
}

type hinter interface {
	error
	Hint() string
}

// hint returns what the report adds to an exception's message.
func (l *loader) hint(e *Error) string {
	if name, ok := strings.CutPrefix(e.Cause, "name '"); ok {
		name = strings.TrimSuffix(name, "' is not defined")
		if advice := adviseOnBuiltin(name); advice != "" {
			return "; " + advice
		}
		if advice := adviseOnLoading(e.File, name); advice != "" && isPython(e.File) {
			return "; " + advice
		}
	}
	if e.Cause == "module 'nsstar' has no attribute 'run'" || e.Cause == "module 'nsstar' has no attribute 'sweep'" {
		return "; that is for a program that runs scripts, so start this file with python (see nsstar manual python)"
	}
	if rest, ok := strings.CutPrefix(e.Cause, "cannot access local variable '"); ok && !isPython(e.File) {
		name, _, _ := strings.Cut(rest, "'")
		return fmt.Sprintf("; if the file's variable is meant, begin the function with global_(%q)", name)
	}
	if e.Cause == "'function' object has no attribute 'put'" {
		return "; call the function itself, as in self.out(packet), or use an object with put(packet) in its place"
	}
	if h, ok := errors.AsType[hinter](e.Err); ok {
		return h.Hint()
	}
	return ""
}

// exit follows sys.exit: an int is the status, and anything else but None is a message.
func (l *loader) exit(exc *object.Object) error {
	status := 1
	err := guard(func() error {
		code, err := exc.Attr("code")
		if n, isNumber := object.AsNum(code); isNumber && n.Int {
			status = int(n.Float)
		} else if code == starlark.None {
			status = 0
		} else if err == nil {
			_, err = fmt.Fprintln(l.in.Stderr, show.Str(code))
		}
		return err
	})
	if status == 0 && err == nil {
		return nil
	}
	return &ExitError{status}
}

func notes(err error) (notes []string) {
	for ; err != nil; err = errors.Unwrap(err) {
		if noter, ok := err.(raise.Noter); ok && !slices.Contains(notes, noter.Note()) { //nolint:errorlint // One link at a time.
			notes = append(notes, noter.Note())
		}
	}
	return notes
}

// frames returns the frames that are in the user's files, innermost first.
func (l *loader) frames(stack starlark.CallStack) (frames []Frame) {
	known := map[starlark.CallFrame]Frame{}
	for _, call := range slices.Backward(stack) {
		if l.sources[call.Pos.Filename()] == nil {
			continue
		}
		if _, ok := known[call]; !ok {
			known[call] = l.frame(call.Pos, call.Name)
		}
		frames = append(frames, known[call])
	}
	return frames
}

func (l *loader) frame(pos syntax.Position, function string) Frame {
	f := Frame{File: pos.Filename(), Line: int(pos.Line), Column: int(pos.Col), Function: function}
	number := 0
	for line := range bytes.Lines(l.sources[f.File]) {
		if number++; number == f.Line {
			f.Source = strings.ToValidUTF8(string(bytes.TrimRight(line, "\n")), "?")
			break
		}
	}
	return f
}
