package pyplot

import (
	"fmt"
	"slices"

	"go.starlark.net/starlark"

	"nsstar/kernel"
	"nsstar/stdlib/internal/numpy"
	"nsstar/stdlib/internal/numpy/nd"
	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/show"
)

// A call is the arguments of one function. Styling keywords are taken from it
// one by one, and those that are left get a warning. Faults abort.
type call struct {
	object.Args
	name string
}

func invoke(name string, args object.Args, run func(c *call) starlark.Value) (starlark.Value, error) {
	c := &call{args, name}
	c.Keywords = slices.Clone(c.Keywords)
	if c.get("data") != nil {
		return nil, raise.TypeError.Errorf("%s(): data= is not supported: pass the values themselves", name)
	}
	result := run(c)
	for _, pair := range c.Keywords {
		warnIgnored(c.In, name+"("+show.Str(pair[0])+"=...)")
	}
	return result, nil
}

// parameters declares parameters by name: "x" is required, "x?" may be left out, and "*x" takes the rest.
func parameters(names []string) object.Rows {
	var rows object.Rows
	for _, name := range names {
		switch last := len(name) - 1; {
		case name[0] == '*':
			rows = append(rows, object.Rest(name[1:], ""))
		case name[last] == '?':
			rows = append(rows, py.Maybe(name[:last]))
		default:
			rows = append(rows, py.Any(name))
		}
	}
	return append(rows, object.Keywords("style", ""))
}

func function(name, doc string, run func(c *call) starlark.Value, params ...string) *object.Function {
	return object.Func(name, parameters(params), func(_ *object.Interp, args object.Args) (starlark.Value, error) {
		return invoke(name, args, run)
	}, doc)
}

// A method of a T may also be a function of pyplot, which applies it to the current T.
type method[T any] struct {
	name, function, doc string
	run                 func(self *T, c *call) starlark.Value
	params              []string
}

func on[T any](name, doc string, run func(*T, *call) starlark.Value, params ...string) method[T] {
	return method[T]{name: name, doc: doc, run: run, params: params}
}

// shared declares a method that is a function of the same name too.
func shared[T any](name, doc string, run func(*T, *call) starlark.Value, params ...string) method[T] {
	return on(name, doc, run, params...).as(name)
}

func (m method[T]) as(function string) method[T] {
	m.function = function
	return m
}

func rows[T any](methods ...method[T]) object.Rows {
	var all object.Rows
	for _, m := range methods {
		all = append(all, object.Method(m.name, parameters(m.params), func(_ *object.Object, self *T, args object.Args) (starlark.Value, error) {
			return invoke(m.name, args, func(c *call) starlark.Value { return m.run(self, c) })
		}, m.doc))
	}
	return all
}

func forwarded[T any](methods []method[T], current func(*session) *T) []object.Member {
	var members []object.Member
	for _, m := range methods {
		if m.function != "" {
			members = append(members, function(m.function, m.doc, func(c *call) starlark.Value {
				return m.run(current(sessionOf(c.In)), c)
			}, m.params...))
		}
	}
	return members
}

// get returns the parameter or keyword with one of some names, or nil if it is missing or None.
func (c *call) get(names ...string) starlark.Value {
	var found starlark.Value
	for _, name := range names {
		var v starlark.Value
		if i := c.Index(name); i >= 0 {
			v = c.At(i)
		} else if i := slices.IndexFunc(c.Keywords, func(pair starlark.Tuple) bool { return pair[0] == starlark.String(name) }); i >= 0 {
			v = c.Keywords[i][1]
			c.Keywords = slices.Delete(c.Keywords, i, i+1)
		}
		if found == nil && v != starlark.None {
			found = v
		}
	}
	return found
}

// merge adds the entries of a dict argument, such as fontdict, to the keywords.
func (c *call) merge(name string) {
	if d, ok := py.AsDict(c.get(name)); ok {
		c.Keywords = append(c.Keywords, d.Items()...)
	}
}

func (c *call) fail(format string, args ...any) {
	kernel.Abort(raise.ValueError.Errorf(c.name+"(): "+format, args...))
}

func (c *call) check(name string, err error) {
	if err != nil {
		kernel.Abort(fmt.Errorf("%s(): %s: %w", c.name, name, err))
	}
}

// ignore warns of a value that a styling option cannot take here.
func (c *call) ignore(name string, v starlark.Value) {
	warnIgnored(c.In, c.name+"("+name+"="+show.Brief(v)+")")
}

func convert[V any](c *call, converter object.Converter[V], name string, v starlark.Value) V {
	x, err := converter.From(object.Site{In: c.In}, v)
	c.check(name, err)
	return x
}

func option[V any](c *call, converter object.Converter[V], otherwise V, names ...string) V {
	if v := c.get(names...); v != nil {
		return convert(c, converter, names[0], v)
	}
	return otherwise
}

func (c *call) number(otherwise float64, names ...string) float64 {
	return option(c, finite(), otherwise, names...)
}

func (c *call) flag(otherwise bool, names ...string) bool {
	return option(c, object.Bool, otherwise, names...)
}

func (c *call) text(otherwise string, names ...string) string {
	if v := c.get(names...); v != nil {
		return show.Str(v)
	}
	return otherwise
}

// choice returns which of some words an argument is; the first is the default.
func (c *call) choice(name string, words ...string) int {
	word := c.text(words[0], name)
	i := slices.Index(words, word)
	if i < 0 {
		c.fail("%s: got %q, want one of %q", name, word, words)
	}
	return i
}

// array converts numbers, in which None is a gap, to at least one dimension.
func (c *call) array(name string, v starlark.Value) *nd.Array {
	a, err := numpy.Floats(c.In, v)
	c.check(name, err)
	return a.AtLeast(1)
}

// numbers returns an argument's numbers, or nil if it is missing.
func (c *call) numbers(names ...string) []float64 {
	if v := c.get(names...); v != nil {
		return c.array(names[0], v).Floats()
	}
	return nil
}

// numbersOr is numbers, with one number for a missing argument.
func (c *call) numbersOr(otherwise float64, names ...string) []float64 {
	if values := c.numbers(names...); values != nil {
		return values
	}
	return []float64{otherwise}
}

// align repeats the lists of one number to the length that the others must share.
func (c *call) align(lists ...*[]float64) int {
	n := 1
	for _, list := range lists {
		if length := len(*list); length != 1 && n != 1 && length != n {
			c.fail("got lists of %d and of %d values, want one length", n, length)
		} else if length != 1 {
			n = length
		}
	}
	for _, list := range lists {
		if len(*list) == 1 {
			*list = slices.Repeat(*list, n)
		}
	}
	return n
}

// list returns the items of a sequence, or nil for a string or anything else.
func (c *call) list(v starlark.Value) []starlark.Value {
	if _, isText := object.Bare(v).(starlark.String); v == nil || isText || !object.IsIterable(v) {
		return nil
	}
	return append([]starlark.Value{}, py.Collect(c.In, v)...)
}

// each returns a value for each of n series, from a list of them or from one that they share.
func (c *call) each(name string, v starlark.Value, n int) []starlark.Value {
	items := c.list(v)
	if items == nil || n == 1 && len(items) != 1 {
		return slices.Repeat([]starlark.Value{v}, n)
	}
	if len(items) != n {
		c.fail("%s: got %d values for %d series", name, len(items), n)
	}
	return items
}

func (c *call) floats(values []float64) starlark.Value {
	return numpy.Value(c.In, nd.FromFloats(values))
}

func plus(a []float64, factor float64, b []float64) []float64 {
	sums := make([]float64, len(a))
	for i := range a {
		sums[i] = a[i] + float64(factor*b[i])
	}
	return sums
}

func finite() object.Converter[float64] { return object.Float.Where("a finite number", py.IsFinite) }
