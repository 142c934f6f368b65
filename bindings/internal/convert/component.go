package convert

import (
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"nsstar/elements"
	"nsstar/elements/custody"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
)

// bound is the Script of a built-in component's node.
type bound struct {
	object *object.Object
	world  *World // nil if it needs no clock
	origin syntax.Position
	// links are the fields that have been set to this component. If the script
	// replaces its put, they must lead to the script.
	links  []*elements.Element
	extra  any
	shown  any
	keeper *custody.Keeper // for the packets that it gives to script code
}

// A Built is a pointer to a built-in component.
type Built[T any] interface {
	*T
	elements.Component
}

// Adopt makes self stand for a component of w, which may be nil. It returns c.
func Adopt[C elements.Component](self *object.Object, w *World, c C) C {
	node := c.Identity()
	node.Script = &bound{object: self, world: w, origin: callerPosition(self.Interp())}
	if !self.Class().Builtin() {
		node.Kind = self.Class().Name()
	}
	return c
}

// AdoptPart returns a new object of the table's class for a component that
// another has made, such as a switch's port.
func AdoptPart[T any, P Built[T]](class *object.Class, whole elements.Component, part P) *object.Object {
	b := boundOf(whole)
	self := object.Wrap(class, (*T)(part))
	part.Identity().Script = &bound{object: self, world: b.world, origin: b.origin}
	return self
}

func boundOf(c elements.Component) *bound { return c.Identity().Script.(*bound) }

// WorldOf returns the environment of an adopted component, or nil if it has none.
func WorldOf(c elements.Component) *World { return boundOf(c).world }

// Extra returns what the component's table keeps beside it, which starts as
// the zero X. A component has one such type.
func Extra[X any](c elements.Component) *X { return slot[X](&boundOf(c).extra) }

// Shown is like [Extra], for what the rows that all tables share keep.
func Shown[X any](c elements.Component) *X { return slot[X](&boundOf(c).shown) }

func slot[X any](held *any) *X {
	if *held == nil {
		*held = new(X)
	}
	return (*held).(*X)
}

func callerPosition(in *object.Interp) syntax.Position {
	for frame := range in.Callers() {
		return frame.Pos
	}
	return syntax.Position{}
}

// CheckWorlds returns an error if two elements belong to different environments.
func CheckWorlds(from any, to elements.Element) error {
	if a, b := worldOf(from), worldOf(to); a != nil && b != nil && a != b {
		return raise.ValueError.Errorf("%v belongs to another environment: make all the elements of a network with one env",
			to.(elements.Component).Identity())
	}
	return nil
}

// worldOf is [WorldOf] for any value.
func worldOf(v any) *World {
	if c, ok := v.(elements.Component); ok {
		if b, ok := c.Identity().Script.(*bound); ok {
			return b.world
		}
	}
	return nil
}

// Link stores an element in a field, which will follow if the script replaces the element's put.
func Link(field *elements.Element, e elements.Element) {
	*field = e
	c, ok := e.(elements.Component)
	if !ok {
		return
	}
	b, ok := c.Identity().Script.(*bound)
	if !ok {
		return
	}
	if len(b.links) == cap(b.links) && len(b.links) >= 64 {
		kept := map[*elements.Element]bool{}
		b.links = slices.DeleteFunc(b.links, func(l *elements.Element) bool {
			stale := *l != e || kept[l]
			kept[l] = true
			return stale
		})
		b.links = slices.Grow(b.links, len(b.links))
	}
	b.links = append(b.links, field)
}

// Roster is that of the table of an element that has an environment.
func Roster[T any, P Built[T]](p *T) *object.Roster { return &WorldOf(P(p)).roster }

// Rewire is the Replaced of an element's table.
func Rewire[T any, P Built[T]](self *object.Object, _ *T, method string) {
	c, ok := self.Native().(elements.Component)
	if !ok || method != "put" {
		return
	}
	e, err := ElementOf(self.Interp(), self)
	if err != nil {
		self.Interp().Abort(err)
	}
	for _, field := range boundOf(c).links {
		if ElementValue(*field) == starlark.Value(self) {
			*field = e
		}
	}
}

// Accepted is what put returns on an element with a queue. In ns.py that is a
// store's put event, which a process may wait for; waiting for this takes no time.
const Accepted = object.Opaque("<packet accepted>")
