package object

import (
	"cmp"
	"slices"
	"strings"

	"go.starlark.net/starlark"
)

// home is a class's __module__. A package passes on the classes of the modules in
// it, so of those that declare a built-in class, the deepest is where it is defined.
func (c *Class) home() string {
	if own, ok := c.members["__module__"].(starlark.String); ok {
		return string(own)
	}
	if c.definition == (classKey{}) || c.value || c.module == "builtins" {
		return c.module
	}
	declares := func(m *Module) bool {
		return slices.ContainsFunc(m.AllMembers(), func(member Member) bool {
			if later, ok := member.(deferred); ok && later.name == c.name {
				member = later.declare()
			}
			d, ok := member.(Definition)
			return ok && d.key() == c.definition
		})
	}
	home := ""
	for name, declarations := range c.in.modules.declared {
		deeper := cmp.Or(strings.Count(name, ".")-strings.Count(home, "."), strings.Compare(name, home)) > 0
		if deeper && slices.ContainsFunc(declarations, declares) {
			home = name
		}
	}
	c.module, c.definition = cmp.Or(home, c.module), classKey{}
	return c.module
}
