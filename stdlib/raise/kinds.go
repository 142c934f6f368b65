package raise

import "strings"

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

// ExceptionName implements object.ExceptionClass.
func (k Kind) ExceptionName() string { return string(k) }

// hierarchy lists each built-in exception class that has subclasses, then those.
const hierarchy = `
BaseException Exception GeneratorExit KeyboardInterrupt SystemExit
Exception ArithmeticError AssertionError AttributeError EOFError ImportError LookupError MemoryError NameError
Exception OSError RuntimeError StopIteration SyntaxError SystemError TypeError ValueError Warning
ArithmeticError FloatingPointError OverflowError ZeroDivisionError
ImportError ModuleNotFoundError
LookupError IndexError KeyError
NameError UnboundLocalError
OSError ConnectionError FileExistsError FileNotFoundError IsADirectoryError NotADirectoryError PermissionError TimeoutError
ConnectionError BrokenPipeError ConnectionRefusedError ConnectionResetError
RuntimeError NotImplementedError RecursionError
SyntaxError IndentationError
IndentationError TabError
ValueError UnicodeError
UnicodeError UnicodeDecodeError UnicodeEncodeError
Warning DeprecationWarning FutureWarning RuntimeWarning UserWarning`

// Kinds calls visit with each built-in exception class but the root, and its base.
func Kinds(visit func(kind, base Kind)) {
	for line := range strings.Lines(hierarchy[1:]) {
		names := strings.Fields(line)
		for _, name := range names[1:] {
			visit(Kind(name), Kind(names[0]))
		}
	}
}

// Base returns the kind that k extends.
func (k Kind) Base() (found Kind) {
	Kinds(func(kind, base Kind) {
		if kind == k {
			found = base
		}
	})
	return found
}
