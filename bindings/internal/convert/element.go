package convert

import (
	"go.starlark.net/starlark"

	"nsstar/elements"
	"nsstar/elements/custody"
	"nsstar/stdlib/hashed"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
)

// Element converts anything that takes packets: a built-in element, an object
// with put, or a function. None is nil. A built-in element whose put is not
// overridden converts to itself, so that packets reach it without the interpreter.
func Element() object.Converter[elements.Element] {
	return object.Converter[elements.Element]{
		Type: "element",
		From: func(at object.Site, v starlark.Value) (elements.Element, error) { return ElementOf(at.In, v) },
		To:   func(_ object.Site, e elements.Element) starlark.Value { return ElementValue(e) },
	}
}

// ElementOf is the From of [Element].
func ElementOf(in *object.Interp, v starlark.Value) (elements.Element, error) {
	if v == starlark.None {
		return nil, nil
	}
	if e := BuiltIn(v); e != nil {
		return e, nil
	}
	return RunOf(in).scriptedElement(v)
}

// BuiltIn returns the element that v is, if its put is not overridden, and otherwise nil.
func BuiltIn(v starlark.Value) elements.Element {
	if o, ok := v.(*object.Object); ok {
		if native, ok := o.Native().(elements.Element); ok && o.Override("put") == nil {
			return native
		}
	}
	return nil
}

// ElementValue returns what stands for an element or component in the script,
// or None if nothing does.
func ElementValue(e any) starlark.Value {
	switch e := e.(type) {
	case *Scripted:
		return e.value
	case elements.Component:
		if b, ok := e.Identity().Script.(*bound); ok {
			return b.object
		}
	}
	return starlark.None
}

// Scripted is an element whose put is script code.
type Scripted struct {
	run    *Run
	value  starlark.Value
	object *object.Object // value, if it is an object with put
	direct bool           // value is a function
	node   *elements.Node
	keeper *custody.Keeper
}

func (r *Run) scriptedElement(v starlark.Value) (elements.Element, error) {
	put, err := r.In.LookupAttr(v, "put")
	if err != nil {
		return nil, err
	}
	if class, ok := v.(*object.Class); ok {
		return nil, raise.TypeError.Errorf("got the class %s, want an instance of it: %[1]s(...)", class.Name())
	}
	if put == nil && !object.IsCallable(v) || put != nil && !object.IsCallable(put) {
		return nil, object.WrongType(v, "an element: an object with put(packet), a function, or None")
	}
	if known := r.scripted[identityOf(v)].Value(); known != nil {
		return known, nil
	}
	s := &Scripted{run: r, value: v, direct: put == nil}
	s.node = &elements.Node{Component: s, Kind: object.TypeName(v), Name: elements.NoID()}
	if s.direct {
		s.node.Kind = v.(starlark.Callable).Name()
	} else if o, ok := v.(*object.Object); ok {
		s.object = o
		if native, ok := o.Native().(elements.Component); ok {
			s.node = native.Identity()
		}
	}
	s.keeper = s.newKeeper()
	r.remember(s)
	return s, nil
}

// Value returns the object or function.
func (s *Scripted) Value() starlark.Value { return s.value }

// Put calls the script.
func (s *Scripted) Put(p *packet) {
	ledger := give(s.run, p, s.keeper)
	if s.call(p); ledger != nil {
		ledger.Rest()
	}
}

func (s *Scripted) call(p *packet) {
	var err error
	switch in, arg := s.run.In, s.run.PacketValue(p); {
	case s.object != nil:
		_, err = s.object.CallMethod("put", arg)
	case s.direct:
		_, err = in.Call(s.value, arg)
	default:
		_, err = CallMethod(in, s.value, "put", arg)
	}
	if err != nil {
		s.run.In.Abort(err)
	}
}

// Identity implements elements.Component.
func (s *Scripted) Identity() *elements.Node { return s.node }

// Outputs returns those of the built-in part, and the elements that the
// object's attributes hold, alone or in a list or dict.
func (s *Scripted) Outputs() (outs []elements.Element) {
	o := s.holder()
	if o == nil {
		return nil
	}
	if native, ok := o.Native().(elements.Component); ok {
		outs = native.Outputs()
	}
	for _, pair := range o.Own() {
		for _, v := range Contents(pair[1]) {
			if held, ok := v.(*object.Object); ok && hasPut(held) && !held.Class().Defines("get") {
				e, _ := ElementOf(s.run.In, held) // nil if it is not an element after all
				outs = append(outs, e)
			}
		}
	}
	return outs
}

// holder returns the object whose put, or other method, is the element; or nil.
func (s *Scripted) holder() *object.Object {
	if bound, ok := s.value.(*object.BoundMethod); ok {
		o, _ := bound.Self.(*object.Object)
		return o
	}
	return s.object
}

// hasPut reports whether v is an element or a store.
func hasPut(v starlark.Value) bool {
	o, ok := v.(*object.Object)
	return ok && o.Class().Defines("put")
}

// Contents returns the values in a list, tuple or dict, or else v alone, if it is not nil.
func Contents(v starlark.Value) (values []starlark.Value) {
	switch v := v.(type) {
	case *hashed.Dict:
		for _, value := range v.Entries() {
			values = append(values, value)
		}
	case *starlark.List:
		for value := range v.Elements() {
			values = append(values, value)
		}
	case starlark.Tuple:
		values = v
	case nil:
	default:
		values = append(values, v)
	}
	return values
}

// CallMethod is v.name(args...) for any value.
func CallMethod(in *object.Interp, v starlark.Value, name string, args ...starlark.Value) (starlark.Value, error) {
	fn, err := in.GetAttr(v, name)
	if err != nil {
		return nil, err
	}
	return in.Call(fn, args...)
}
