package convert

import (
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"nsstar/bindings/internal/view"
	"nsstar/elements"
	"nsstar/elements/custody"
	"nsstar/stdlib/object"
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
	shown  *shown
	keeper *custody.Keeper // for the packets that it gives to script code
}

// shown are the parts of a component that exist once a script has asked for them.
type shown struct {
	action, store starlark.Value
	recordings    map[string]*view.Dict
	assigned      map[string]starlark.Value // the script's own dicts that have taken their place
}

func shownOf(c elements.Component) *shown {
	b := boundOf(c)
	if b.shown == nil {
		b.shown = new(shown)
	}
	return b.shown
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
func Extra[X any](c elements.Component) *X {
	b := boundOf(c)
	if b.extra == nil {
		b.extra = new(X)
	}
	return b.extra.(*X)
}

func callerPosition(in *object.Interp) syntax.Position {
	for frame := range in.Callers() {
		return frame.Pos
	}
	return syntax.Position{}
}

// EnvRow is the parameter and attribute env. New reads it with [EnvArg].
func EnvRow[T any, P Built[T]]() object.Row {
	return object.Property("env", Env(),
		func(_ *object.Object, p *T) *World { return WorldOf(P(p)) },
		func(_ *object.Object, p *T, w *World) error {
			if w != WorldOf(P(p)) {
				return object.ValueError.Errorf("an element cannot move to another environment")
			}
			return nil
		}, "The environment.").Required()
}

// EnvArg returns a constructor's first argument, its environment.
func EnvArg(args object.Args) *World { return object.Get[*World](args, 0) }

// DebugRow is the parameter and attribute debug.
func DebugRow[T any](base func(*T) *elements.Base) object.Row {
	return object.Field("debug", object.Bool, func(p *T) *bool { return &base(p).Debug }, "Prints what it does.").Default(starlark.False)
}

// NameRow is an attribute that holds the component's name, such as element_id.
func NameRow[T any, P Built[T]](name, doc string) object.Row {
	return object.Field(name, ID(), func(p *T) *elements.ID { return &P(p).Identity().Name }, doc)
}

// OutRow is the attribute out.
func OutRow[T any](base func(*T) *elements.Base) object.Row {
	return LinkRow("out", func(p *T) *elements.Element { return &base(p).Out }, "Takes the packets that leave.")
}

// LinkRow is an attribute that holds an element.
func LinkRow[T any](name string, field func(*T) *elements.Element, doc string) object.Row {
	return object.Property(name, Element(),
		func(_ *object.Object, p *T) elements.Element { return *field(p) },
		func(self *object.Object, p *T, e elements.Element) error {
			if from, to := worldOf(self.Native()), worldOf(e); from != nil && to != nil && from != to {
				return object.ValueError.Errorf("%v belongs to another environment: make all the elements of a network with one env",
					e.(elements.Component).Identity())
			}
			Link(field(p), e)
			return nil
		}, doc)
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

// PutRow is the method put.
func PutRow[T any, P interface {
	Built[T]
	elements.Element
}](doc string) object.Row {
	return object.Method("put", object.Rows{object.Arg("packet", Packet())},
		func(_ *object.Object, p *T, args object.Args) (starlark.Value, error) {
			e := P(p)
			e.Put(Enter(args.In, e, object.Get[*packet](args, 0)))
			if _, queues := any(e).(interface{ Fire() }); queues {
				return Accepted, nil
			}
			return nil, nil
		}, doc)
}
