// Package outline describes what scripts can use, for the manual and for editors.
package outline

import "strings"

// An EntryKind says what an Entry describes.
type EntryKind string

// The kinds of entry.
const (
	ModuleEntry    EntryKind = "module"
	ClassEntry     EntryKind = "class"
	FunctionEntry  EntryKind = "function"
	MethodEntry    EntryKind = "method"
	AttributeEntry EntryKind = "attribute"
	ValueEntry     EntryKind = "value"
)

// An Entry describes a module or a part of one, for the manual.
type Entry struct {
	Kind      EntryKind
	Name, Doc string
	Type      string // of an attribute
	ReadOnly  bool   // of an attribute
	Base      string // of a class
	Returns   string // of a function or method, if it is declared
	Callable  bool
	Params    []Parameter
	Members   []Entry // of a module or class, without the inherited ones
}

// A Parameter describes one parameter.
type Parameter struct {
	Name        string // with the stars of *args and **kwargs
	Type, Doc   string
	Default     string // as Python writes it, "..." if it is computed, or "" if there is none
	KeywordOnly bool
}

// Signature returns the entry as in a def statement: Port(env, rate, qlimit=None).
func (e Entry) Signature() string {
	if !e.Callable {
		return e.Name
	}
	var parts []string
	starred := false
	for _, p := range e.Params {
		if p.KeywordOnly && !starred {
			parts = append(parts, "*")
		}
		starred = starred || p.KeywordOnly || strings.HasPrefix(p.Name, "*")
		if p.Default != "" {
			p.Name += "=" + p.Default
		}
		parts = append(parts, p.Name)
	}
	return strings.TrimSuffix(e.Name+"("+strings.Join(parts, ", ")+") -> "+e.Returns, " -> ")
}
