package runtime

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"nsstar/internal/manual"
	"nsstar/stdlib/object"
	"nsstar/stdlib/show"
)

const generalHelp = `help(x) describes a module, class, function or object, and help("words") searches the manual.
These modules are built in:

`

func help(in *object.Interp, args object.Args) (starlark.Value, error) {
	book := manual.New(Modules())
	text := generalHelp + book.Index()
	if query, isText := args.At(0).(starlark.String); isText {
		var err error
		if text, err = book.Lookup(string(query), nil); err != nil {
			text = err.Error() + "\n"
		}
	} else if args.Has(0) {
		text = helper{in, book}.describe(args.At(0))
	}
	l := *object.State[*loader](in)
	_, err := in.Call(l.builtins.Original("print"), starlark.String(strings.TrimSuffix(text, "\n")))
	return nil, err
}

// A helper describes what is built in from the manual, and the rest from its docstrings.
type helper struct {
	in   *object.Interp
	book *manual.Manual
}

func (h helper) attr(v starlark.Value, name string) starlark.Value {
	found, _ := h.in.LookupAttr(v, name) // What cannot be read is not described.
	return found
}

func (h helper) text(v starlark.Value, name string) string {
	text, _ := h.attr(v, name).(starlark.String)
	return string(text)
}

func (h helper) isScripts(v starlark.Value) bool {
	module := h.text(v, "__module__")
	return module != "" && !h.in.IsBuiltinModule(module)
}

func (h helper) describe(v starlark.Value) string {
	name := h.text(v, "__name__")
	switch v := v.(type) {
	case *object.Namespace:
		if h.in.IsBuiltinModule(name) {
			return h.page(name)
		}
		return h.withMembers("module "+name, v, v.Variables())
	case *object.Class:
		return h.class(v)
	case object.ScriptFunction:
		return h.function("", v)
	}
	if _, isObject := v.(*object.Object); isObject || !object.IsCallable(v) {
		return h.class(h.in.TypeOf(v))
	}
	if f := h.attr(v, "__func__"); h.isScripts(v) && f != nil {
		return h.describe(f)
	}
	if self := h.attr(v, "__self__"); self != nil && self != starlark.None {
		return h.method(h.in.TypeOf(self), name)
	}
	if unbound := regexp.MustCompile(`^<method '(\w+)' of '(\w+)'`).FindStringSubmatch(show.Repr(v)); unbound != nil {
		return h.page(unbound[2] + "." + unbound[1])
	}
	return h.book.Matching(name, h.text(v, "__doc__"))
}

func (h helper) page(name string) string {
	text, _ := h.book.Text(name)
	return cmp.Or(text, name+" has no description.\n")
}

// lineage returns a class and those that it extends.
func (h helper) lineage(c *object.Class) starlark.Tuple {
	classes, _ := h.attr(c, "__mro__").(starlark.Tuple)
	return classes
}

func (h helper) method(c *object.Class, name string) string {
	for _, class := range h.lineage(c) {
		if text, err := h.book.Text(h.text(class, "__name__") + "." + name); err == nil && !h.isScripts(class) {
			return text
		}
	}
	return fmt.Sprintf("%s.%s has no description.\n", c.Name(), name)
}

func (h helper) class(c *object.Class) string {
	if !h.isScripts(c) {
		return h.book.Matching(c.Name(), h.text(c, "__doc__"))
	}
	heading := "class " + c.Name()
	if lineage := h.lineage(c); len(lineage) > 2 {
		heading += "(" + h.text(lineage[1], "__name__") + ")"
	}
	return h.withMembers(heading, c, c.AttrNames())
}

func (h helper) withMembers(heading string, v starlark.Value, names []string) string {
	text := heading + "\n" + h.docstring("    ", v)
	for _, name := range slices.Sorted(slices.Values(names)) {
		if f, ok := h.attr(v, name).(object.ScriptFunction); ok && (!strings.HasPrefix(name, "_") || name == "__init__") {
			text += "\n" + h.function("  ", f)
		}
	}
	return text
}

func (h helper) function(indent string, f object.ScriptFunction) string {
	params, others := f.Parameters()
	params = slices.Clone(params)
	for i := range params {
		if fallback := f.Default(i); fallback != nil {
			params[i] += "=" + show.Repr(fallback)
		}
	}
	if others {
		params = append(params, "...")
	}
	return fmt.Sprintf("%s%s(%s)\n%s", indent, h.text(f, "__name__"), strings.Join(params, ", "), h.docstring(indent+"    ", f))
}

func (h helper) docstring(indent string, v starlark.Value) (text string) {
	for line := range strings.Lines(strings.TrimSpace(h.text(v, "__doc__"))) {
		text += strings.TrimRight(indent+line, " \n") + "\n"
	}
	return text
}
