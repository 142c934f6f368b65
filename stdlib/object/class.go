package object

import (
	"cmp"
	"slices"
	"weak"

	"go.starlark.net/starlark"

	"nsstar/stdlib/raise"
	"nsstar/stdlib/show"
	"nsstar/stdlib/unboxed"
)

// A Class is a class of one run: a script's, or one that a Definition declares.
type Class struct {
	truthy
	in                *Interp
	name, doc, module string
	qualified         string   // __qualname__, if that is not name
	definition        classKey // of a built-in class
	bases, mro        []*Class
	subclasses        []*Class
	builtin           bool
	untouched         bool // built in, and no script has assigned to it or to an ancestor
	exception         bool // instances have an *exception from the start
	value             bool // instances are not objects

	members map[string]starlark.Value
	order   []string // of members

	attributes map[string]*attribute // what names have been resolved to
	recent     [1 << recentBits][2]recentName
	slots      []string // the names of the instances' own attributes
	orders     []string // of the instances that got those in another order; see Object.reorder
	judges     bool     // it has an __instancecheck__ of its own
	hasDicts   bool     // an instance has a __dict__
	setattr    bool     // it has a script's __setattr__

	layout    *Class   // the nearest table in mro
	methods   []string // that its table declares
	upcast    func(native any) any
	replaced  func(self *Object, method string)
	watched   []weak.Pointer[Object] // the instances to tell when a method is replaced
	container *Class                 // the type, such as list or int, that the class is or extends
	convert   starlark.Callable      // of a value class

	initializer starlark.Value // see Initializer; nil until that is known
}

// classes holds the built-in classes that a run has used.
type classes struct {
	object *Class
	kinds  map[raise.Kind]*Class
	recent [16]struct { // results of TypeOf
		name  string
		class *Class
	}
	lookups []*Lookup // that have learnt something
	defined map[classKey]*Class
	values  map[string]*Class // by the values' Type
}

func (cs *classes) init(in *Interp) {
	cs.defined, cs.values = map[classKey]*Class{}, map[string]*Class{}
	cs.kinds = map[raise.Kind]*Class{}
	cs.object = in.newBuiltinClass("object", "The base of all classes.")
	cs.object.module = "builtins"
	cs.object.defineRoot()
}

// Class returns this run's class for a definition. It costs a map look-up, on
// top of building the definition, so hot paths keep the result.
func (in *Interp) Class(d Definition) *Class {
	c := in.classes.defined[d.key()]
	if c == nil {
		c = d.build(in)
		c.definition = d.key()
		in.classes.defined[d.key()] = c
	}
	return c
}

func (in *Interp) newBuiltinClass(name, doc string, bases ...*Class) *Class {
	c := &Class{in: in, name: name, doc: doc, builtin: true, untouched: true, bases: bases}
	c.mro = []*Class{c}
	for _, base := range bases {
		c.untouched = c.untouched && base.untouched
		c.mro = append(c.mro, base.mro...)
	}
	c.inherit()
	return c
}

func (c *Class) inherit() {
	c.members, c.attributes = map[string]starlark.Value{}, map[string]*attribute{}
	for _, base := range c.bases {
		base.subclasses = append(base.subclasses, c)
		c.exception = c.exception || base.exception
		c.container = cmp.Or(c.container, base.container)
		c.setattr = c.setattr || base.setattr
		if c.layout == nil || base.layout != nil && base.layout.IsSubclass(c.layout) {
			c.layout = base.layout
		}
	}
	if c.layout != nil {
		c.replaced = c.layout.replaced
	}
}

// Bases checks that what a class statement names as bases are classes.
func Bases(name string, values []starlark.Value) (bases []*Class, err error) {
	for _, v := range values {
		base, ok := v.(*Class)
		if !ok {
			return nil, raise.TypeError.Errorf("class %s: its base %s is not a class", name, show.Brief(v))
		}
		if slices.Contains(bases, base) {
			return nil, raise.TypeError.Errorf("duplicate base class %s", base.name)
		}
		bases = append(bases, base)
	}
	return bases, nil
}

// NewClass is the class statement. members are (name, value) pairs, and
// keywords go to the bases' __init_subclass__.
func (in *Interp) NewClass(name string, bases []*Class, members, keywords []starlark.Tuple) (*Class, error) {
	if len(bases) == 0 {
		bases = []*Class{in.classes.object}
	}
	c := &Class{in: in, name: name, bases: bases}
	if module := in.Caller(); module != nil {
		c.module = module.name
	}
	if err := c.linearize(); err != nil {
		return nil, err
	}
	for _, pair := range members {
		switch show.Str(pair[0]) {
		case "__getattribute__":
			return nil, raise.TypeError.Errorf("class %s: __getattribute__ is not supported; use __getattr__ or a property", name)
		case "__del__":
			return nil, raise.TypeError.Errorf("class %s: __del__ is not supported, since objects are not freed at a known time; "+
				"give the method another name and call it, or use a with statement", name)
		}
	}
	c.inherit()
	for _, pair := range members {
		switch cell, isCell := pair[1].(*unboxed.Cell); {
		case isCell: // through which its methods know it
			cell.Value = unboxed.Ref(c)
		case pair[0] == starlark.String("__qualname__"):
			c.qualified = show.Str(pair[1])
		default:
			c.Define(show.Str(pair[0]), pair[1])
		}
	}
	if c.members["__eq__"] != nil && c.members["__hash__"] == nil {
		c.Define("__hash__", starlark.None)
	}
	for _, pair := range members {
		if o, ok := pair[1].(*Object); ok {
			if _, err := o.Special("__set_name__", c, pair[0]); err != nil {
				return nil, err
			}
		}
	}
	hook, err := (&super{after: c, self: c}).Attr("__init_subclass__")
	if err == nil {
		_, err = in.CallKw(hook, nil, keywords)
	}
	return c, err
}

// linearize sets the method resolution order by the C3 rule.
func (c *Class) linearize() error {
	var lists [][]*Class
	for _, base := range c.bases {
		if err := base.checkExtensible(c.bases); err != nil {
			return err
		}
		lists = append(lists, base.mro)
	}
	lists = append(lists, c.bases)
	c.mro = []*Class{c}
	for {
		lists = slices.DeleteFunc(lists, func(l []*Class) bool { return len(l) == 0 })
		if len(lists) == 0 {
			return nil
		}
		i := slices.IndexFunc(lists, func(l []*Class) bool {
			return !slices.ContainsFunc(lists, func(other []*Class) bool { return slices.Contains(other[1:], l[0]) })
		})
		if i < 0 {
			return raise.TypeError.Errorf("class %s: its bases allow no consistent method resolution order", c.name)
		}
		next := lists[i][0]
		c.mro = append(c.mro, next)
		for i, l := range lists {
			if l[0] == next {
				lists[i] = l[1:]
			}
		}
	}
}

func (c *Class) checkExtensible(siblings []*Class) error {
	if c.value && !c.makeExtensible() {
		return raise.TypeError.Errorf("a class cannot extend %s here; keep the %[1]s in an attribute instead", c.name)
	}
	for _, other := range siblings {
		unrelated := c.layout != nil && other.layout != nil && !c.layout.IsSubclass(other.layout) && !other.layout.IsSubclass(c.layout)
		mixed := c.container != nil && (other.layout != nil || other.exception || cmp.Or(other.container, c.container) != c.container)
		if unrelated || mixed || c.layout != nil && other.exception {
			return raise.TypeError.Errorf("a class cannot extend both %s and %s; keep one of them in an attribute instead", c.name, other.name)
		}
	}
	return nil
}

// Name implements starlark.Callable.
func (c *Class) Name() string { return c.name }

// Type implements starlark.Value.
func (c *Class) Type() string { return "type" }

// Hash implements starlark.Value.
func (c *Class) Hash() (uint32, error) { return starlark.String(c.name).Hash() }

func (c *Class) String() string { return "<class '" + c.qualifiedName() + "'>" }

func (c *Class) qualifiedName() string {
	if home := c.home(); home != "" && home != "builtins" {
		return home + "." + cmp.Or(c.qualified, c.name)
	}
	return c.name
}

// Builtin reports whether a Definition declared the class.
func (c *Class) Builtin() bool { return c.builtin }

// MRO returns the class and its ancestors, in the order in which attributes are
// looked up. The caller must not change it.
func (c *Class) MRO() []*Class { return c.mro }

// IsSubclass reports whether c is base or descends from it.
func (c *Class) IsSubclass(base *Class) bool { return slices.Contains(c.mro, base) }

// Members returns the class's own attributes as (name, value) pairs, in order.
func (c *Class) Members() []starlark.Tuple {
	pairs := make([]starlark.Tuple, len(c.order))
	for i, name := range c.order {
		pairs[i] = starlark.Tuple{starlark.String(name), c.members[name]}
	}
	return pairs
}

// Defines reports whether the class, or an ancestor other than object, has the attribute.
func (c *Class) Defines(name string) bool { return c.attribute(name).defined() }

// Interp returns the run that the class belongs to.
func (c *Class) Interp() *Interp { return c.in }

// IsValue reports whether the class's instances are not objects, as those of int are not.
func (c *Class) IsValue() bool { return c.value }
