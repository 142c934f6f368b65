package runtime

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"syscall"

	"nsstar/stdlib/raise"
)

// A Frame is a place in one of the user's files.
type Frame struct {
	File         string
	Line, Column int // from 1; the column counts characters
	Function     string
	Source       string // the text of the line
}

// An Error says why a run failed. Its text is the whole report.
type Error struct {
	Frame            // where; File is "" if the error has no place
	Kind    string   // the exception's class; "" if no script could have caught it
	Cause   string   // in the user's terms
	Notes   []string // such as the simulated time and the element
	Callers []Frame  // innermost first
	Err     error
	// Abandoned says that the script could not be stopped, and may still be using
	// time and memory. The process should end soon.
	Abandoned bool
}

func (e *Error) Unwrap() error { return e.Err }

// Headline returns the report's first line: place, kind and cause.
func (e *Error) Headline() string {
	var place string
	if e.File != "" {
		place = fmt.Sprintf("%s:%d:%d", e.File, e.Line, e.Column)
	}
	return strings.Join(slices.DeleteFunc([]string{place, e.Kind, e.Cause}, func(s string) bool { return s == "" }), ": ")
}

func (e *Error) Error() string {
	lines := append([]string{e.Headline()}, e.excerpt()...)
	for _, note := range e.Notes {
		lines = append(lines, "  "+note)
	}
	return strings.Join(append(lines, callerLines(e.Callers)...), "\n")
}

// excerpt returns the source line, or the part of a long one, over a mark at the column.
func (f Frame) excerpt() []string {
	const width = 120
	text := []rune(strings.Map(printable, f.Source))
	if len(text) == 0 {
		return nil
	}
	column := min(max(f.Column-1, 0), len(text))
	if start := column - width/2; len(text) > width && start > 0 {
		text, column = append([]rune("..."), text[start:]...), width/2+len("...")
	}
	if len(text) > width {
		text = append(text[:width:width], []rune("...")...)
	}
	number := fmt.Sprintf("%5d", f.Line)
	return []string{number + " | " + string(text), strings.Repeat(" ", len(number)) + " | " + strings.Repeat(" ", column) + "^"}
}

// printable keeps control characters from the terminal, and the mark in its place.
func printable(r rune) rune {
	if r < ' ' || r == 0x7f {
		return ' '
	}
	return r
}

// callerLines lists the callers, with the middle of a long list left out.
func callerLines(callers []Frame) (lines []string) {
	const inner, outer = 4, 3
	for i := 0; i < len(callers); i++ {
		f := callers[i]
		line := fmt.Sprintf("  called from %s:%d, in %s", f.File, f.Line, f.Function)
		first := i
		for i+1 < len(callers) && callers[i+1] == f {
			i++
		}
		if i > first {
			line += fmt.Sprintf(" (%d times)", i-first+1)
		}
		lines = append(lines, line)
	}
	if n := len(lines); n > inner+outer+1 {
		lines = slices.Replace(lines, inner, n-outer, fmt.Sprintf("  ... %d more calls", n-inner-outer))
	}
	return lines
}

// An ExitError says that the script called sys.exit with a status other than 0.
type ExitError struct{ Status int }

func (e *ExitError) Error() string { return fmt.Sprintf("exit status %d", e.Status) }

// Status returns the exit status for the result of Run, and whether the error
// is one to show: after sys.exit, or when the output's reader has gone, it is not.
func Status(err error) (status int, show bool) {
	if exit, ok := errors.AsType[*ExitError](err); ok {
		return exit.Status, false
	}
	switch {
	case err == nil:
		return 0, false
	case raise.IsFatal(err) && errors.Is(err, syscall.EPIPE):
		return 141, false // as a shell reports a program that SIGPIPE ended
	case errors.Is(err, raise.ErrLimit):
		return 3, true
	case errors.Is(err, context.Canceled):
		return 130, true
	}
	return 1, true
}
