package bindings

import (
	"slices"

	"nsstar/bindings/internal/convert"
	"nsstar/bindings/internal/row"
	"nsstar/elements"
	"nsstar/stdlib/object"
)

// An Element is a pointer to an element that embeds [elements.Base].
type Element[T any] interface {
	*T
	elements.Component
	elements.Element
}

// ElementTable declares the class of an element that is written in Go, for a
// program that embeds the runtime. The class has the parameter env, then those
// among rows, and the members out and put. Packets reach it without entering
// the interpreter, and scripts can subclass it, as with any built-in element.
func ElementTable[T any, P Element[T]](name, doc string, create func(net *elements.Network) P,
	base func(*T) *elements.Base, rows ...object.Row,
) *object.Table[T] {
	return &object.Table[T]{
		Name: name, Doc: doc,
		New: func(self *object.Object, args object.Args) (*T, error) {
			w := row.EnvArg(args)
			return convert.Adopt(self, w, create(w.Network)), nil
		},
		Replaced: convert.Rewire[T, P],
		Rows: slices.Concat(object.Rows{row.Env[T, P]()}, rows,
			object.Rows{row.Out(base), row.Put[T, P]("Takes a packet.")}),
	}
}
