package raise

import (
	"errors"
	"go/token"
	"io/fs"
	"strconv"
	"strings"
	"syscall"

	"go.starlark.net/starlark"
)

// Classify finds the exception that Python would raise for err.
func Classify(err error) *Raised {
	if e := Plainly(err); e != nil {
		return e
	}
	if e, ok := errors.AsType[*Raised](err); ok {
		if e.Instance != nil || e.Args != nil {
			return e
		}
		return &Raised{Kind: e.Kind, Message: err.Error()}
	}
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		return classifyFileError(e)
	}
	if errors.Is(err, fs.ErrPermission) {
		return &Raised{Kind: PermissionError, Message: err.Error()}
	}
	message := err.Error()
	for _, rule := range messageRules() {
		for _, phrase := range rule.phrases {
			if strings.Contains(message, phrase) {
				return &Raised{Kind: rule.kind, Message: message}
			}
		}
	}
	if namesWrongType(message) {
		return &Raised{Kind: TypeError, Message: message}
	}
	return &Raised{Kind: ValueError, Message: message}
}

// namesWrongType reports whether a message says "got T, want", where T is a type and not a number.
func namesWrongType(message string) bool {
	_, rest, _ := strings.Cut(message, "got ")
	got, _, ok := strings.Cut(rest, ", want ")
	_, notNumber := strconv.ParseFloat(got, 64)
	return ok && notNumber != nil && token.IsIdentifier(strings.TrimSuffix(got, " view")+"_")
}

type messageRule struct {
	kind    Kind
	phrases []string
}

// messageRules sort the errors that are bare text, as those of go.starlark.net's values are. The first match
// holds, and an error that matches none is a ValueError.
func messageRules() []messageRule {
	return []messageRule{
		{RuntimeError, []string{"fail: ", "during iteration"}},
		{ZeroDivisionError, []string{"division by zero", "modulo by zero"}},
		{RecursionError, []string{"maximum recursion depth"}},
		{IndexError, []string{"out of range: empty ", "out of range [", "pop from empty"}},
		{KeyError, []string{"missing key", "empty dict", "empty set"}},
		{OverflowError, []string{"too large", "float infinity", "excessive repeat"}},
		{TypeError, []string{
			"unknown binary op", "not implemented", "not iterable", "unhashable", "argument", "multiple values for", "requires string", "cannot convert",
		}},
	}
}

func classifyFileError(e *fs.PathError) *Raised {
	kind := OSError
	switch {
	case errors.Is(e, fs.ErrNotExist):
		kind = FileNotFoundError
	case errors.Is(e, fs.ErrExist):
		kind = FileExistsError
	case errors.Is(e, fs.ErrPermission):
		kind = PermissionError
	case errors.Is(e, syscall.EISDIR):
		kind = IsADirectoryError
	}
	errno, ok := errors.AsType[syscall.Errno](e)
	if !ok {
		return &Raised{Kind: kind, Message: e.Error()}
	}
	text := errno.Error()
	text = strings.ToUpper(text[:1]) + text[1:]
	args := starlark.Tuple{starlark.MakeInt(int(errno)), starlark.String(text), starlark.String(e.Path)}
	return &Raised{Kind: kind, Message: e.Error(), Args: args}
}
