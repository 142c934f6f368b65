// Package describe declares classes whose instances only hold parameters, such as a
// queue discipline's. Scripts cannot change them.
package describe

import (
	"strings"

	"go.starlark.net/starlark"

	"nsstar/bindings/internal/convert"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/show"
)

// A Spec is a Go value that describes something, and never changes.
type Spec interface{ Check() error }

// Native is the native part of a description.
type Native[S Spec] struct{ of S }

func (d *Native[S]) spec() Spec { return d.of }

// Value returns what it describes.
func (d *Native[S]) Value() S { return d.of }

// Of returns what v describes, if it is a description and that is an S.
func Of[S any](v starlark.Value) (s S, ok bool) {
	if o, isObject := v.(*object.Object); isObject {
		if d, described := o.Native().(interface{ spec() Spec }); described {
			s, ok = d.spec().(S)
		}
	}
	return s, ok
}

// Wrap returns the description of s.
func Wrap[S Spec](in *object.Interp, table *object.Table[Native[S]], s S) starlark.Value {
	return object.Wrap(in.Class(table), &Native[S]{s})
}

// A Parameter is an argument of a description, and the attribute that shows it.
type Parameter[S Spec] struct {
	row  func(defaults *S) object.Row
	read func(s *S, args object.Args, i int)
}

// Param has the default that the field has in the table's defaults.
func Param[S Spec, V any](name string, c object.Converter[V], field func(*S) *V, doc string) Parameter[S] {
	get := func(_ *object.Object, d *Native[S]) V { return *field(&d.of) }
	return Parameter[S]{
		row: func(defaults *S) object.Row {
			return object.Getter(name, c, get, doc).Default(c.To(object.Site{}, *field(defaults)))
		},
		read: func(s *S, args object.Args, i int) { *field(s) = object.Get[V](args, i) },
	}
}

// Required takes the default away.
func (p Parameter[S]) Required() Parameter[S] {
	row := p.row
	p.row = func(defaults *S) object.Row { return row(defaults).Required() }
	return p
}

// Table declares a description. finish, which may be nil, fills in what follows from the arguments.
func Table[S Spec](name, doc string, defaults S, finish func(*S, object.Args) error, params ...Parameter[S]) *object.Table[Native[S]] {
	rows := make(object.Rows, len(params))
	for i, p := range params {
		rows[i] = p.row(&defaults)
	}
	text := func(self *object.Object, _ *Native[S], _ object.Args) (starlark.Value, error) {
		shown := make([]string, len(rows))
		for i, row := range rows {
			shown[i] = row.Name() + "=" + show.Repr(convert.Must(self.Attr(row.Name())))
		}
		return starlark.String(self.Type() + "(" + strings.Join(shown, ", ") + ")"), nil
	}
	return &object.Table[Native[S]]{
		Name: name, Doc: doc,
		New: func(_ *object.Object, args object.Args) (d *Native[S], err error) {
			s := defaults
			for i, p := range params {
				p.read(&s, args, i)
			}
			if finish != nil {
				err = finish(&s, args)
			}
			if err == nil {
				err = s.Check()
			}
			if err != nil {
				return nil, raise.ValueError.Errorf("%s(): %w", name, err)
			}
			return &Native[S]{s}, nil
		},
		Rows: append(rows, object.Method("__repr__", nil, text, "")),
	}
}
