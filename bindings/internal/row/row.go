// Package row has the parameters, attributes and methods that the tables of many
// elements share, such as env, out, put, run and store.
package row

import (
	"go.starlark.net/starlark"

	"nsstar/bindings/internal/convert"
	"nsstar/bindings/internal/view"
	"nsstar/elements"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/unboxed"
)

type packet = elements.Packet

// shown are the parts of a component that exist once a script has asked for them.
type shown struct {
	action, store starlark.Value
	recordings    map[string]*view.Dict
	assigned      map[string]starlark.Value // the script's own dicts that have taken their place
}

func shownOf(c elements.Component) *shown { return convert.Shown[shown](c) }

// Env is the parameter and attribute env. New reads it with [EnvArg].
func Env[T any, P convert.Built[T]]() object.Row {
	return object.Property("env", convert.Env(),
		func(_ *object.Object, p *T) *convert.World { return convert.WorldOf(P(p)) },
		func(_ *object.Object, p *T, w *convert.World) error {
			if w != convert.WorldOf(P(p)) {
				return raise.ValueError.Errorf("an element cannot move to another environment")
			}
			return nil
		}, "The environment.").Required()
}

// EnvArg returns a constructor's first argument, its environment.
func EnvArg(args object.Args) *convert.World { return object.Get[*convert.World](args, 0) }

// Debug is the parameter and attribute debug.
func Debug[T any](base func(*T) *elements.Base) object.Row {
	return object.Field("debug", object.Bool, func(p *T) *bool { return &base(p).Debug }, "Prints what it does.").Default(starlark.False)
}

// Name is an attribute that holds the component's name, such as element_id.
func Name[T any, P convert.Built[T]](name, doc string) object.Row {
	return object.Field(name, convert.ID(), func(p *T) *elements.ID { return &P(p).Identity().Name }, doc)
}

// Out is the attribute out.
func Out[T any](base func(*T) *elements.Base) object.Row {
	return Link("out", func(p *T) *elements.Element { return &base(p).Out }, "Takes the packets that leave.")
}

// Link is an attribute that holds an element.
func Link[T any](name string, field func(*T) *elements.Element, doc string) object.Row {
	return object.Property(name, convert.Element(),
		func(_ *object.Object, p *T) elements.Element { return *field(p) },
		func(self *object.Object, p *T, e elements.Element) error {
			if err := convert.CheckWorlds(self.Native(), e); err != nil {
				return err
			}
			convert.Link(field(p), e)
			return nil
		}, doc)
}

// Put is the method put.
func Put[T any, P interface {
	convert.Built[T]
	elements.Element
}](doc string) object.Row {
	_, queues := any(P(nil)).(interface{ Fire() })
	return PutWith[T, P](func(e P, p *packet) bool {
		e.Put(p)
		return queues
	}, doc)
}

// PutWith is the method put, which returns an event if put reports true, and otherwise None.
func PutWith[T any, P convert.Built[T]](put func(e P, p *packet) (accepted bool), doc string) object.Row {
	do := func(in *object.Interp, e P, p *packet) starlark.Value {
		if put(e, convert.Enter(in, e, p)) {
			return convert.Accepted
		}
		return starlark.None
	}
	return object.Method("put", object.Rows{object.Arg("packet", convert.Packet())},
		func(_ *object.Object, e *T, args object.Args) (starlark.Value, error) {
			return do(args.In, e, object.Get[*packet](args, 0)), nil
		}, doc).Quick(1, func(in *object.Interp, self, x, _ unboxed.Value) (v unboxed.Value) {
		if e, p := object.NativeOf[T](self), object.NativeOf[packet](x); e != nil && p != nil {
			v = unboxed.Ref(do(in, e, p))
		}
		return v
	})
}
