// Package manual turns the tables that declare modules into reference pages:
// text for `nsstar doc`, and Markdown for docs/reference.md.
package manual

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"nsstar/internal/suggest"
	"nsstar/stdlib/object"
	"nsstar/stdlib/outline"
)

// A Manual describes some modules.
type Manual struct {
	modules []outline.Entry   // by name
	homes   map[string]string // the module where a member that several have is described, by identity
}

// New describes modules. Declarations with one name add up, as they do in a run.
func New(modules []*object.Module) *Manual {
	m := &Manual{homes: map[string]string{}}
	for _, module := range modules {
		entry := public(module.Describe())
		if i := slices.IndexFunc(m.modules, func(e outline.Entry) bool { return e.Name == entry.Name }); i >= 0 {
			m.modules[i].Doc = cmp.Or(m.modules[i].Doc, entry.Doc)
			m.modules[i].Members = append(m.modules[i].Members, entry.Members...)
		} else if !strings.HasPrefix(entry.Name, "_") {
			m.modules = append(m.modules, entry)
		}
	}
	slices.SortFunc(m.modules, func(a, b outline.Entry) int { return cmp.Compare(a.Name, b.Name) })
	for _, module := range m.modules {
		for _, member := range module.Members {
			// The flat module ns repeats what ns.port.wire and the rest declare.
			if home := m.homes[identity(member)]; home == "" || strings.HasPrefix(module.Name, home+".") && !strings.Contains(home, ".") {
				m.homes[identity(member)] = module.Name
			}
		}
	}
	return m
}

// public leaves out private names and the special methods that have no description.
func public(e outline.Entry) outline.Entry {
	var members []outline.Entry
	for _, member := range e.Members {
		if !strings.HasPrefix(member.Name, "_") || strings.HasSuffix(member.Name, "__") && member.Doc != "" {
			members = append(members, public(member))
		}
	}
	e.Members = members
	return e
}

func identity(e outline.Entry) string { return e.Signature() + "\n" + e.Doc }

// A page is an entry and its full, dotted name.
type page struct {
	path string
	outline.Entry
}

// pages returns the modules, then their members, then the members of classes.
func (m *Manual) pages() (levels [3][]page) {
	for _, module := range m.modules {
		levels[0] = append(levels[0], page{module.Name, module})
		for _, member := range module.Members {
			path := module.Name + "." + member.Name
			levels[1] = append(levels[1], page{path, member})
			for _, class := range m.lineage(member) {
				for _, inner := range class.Members {
					levels[2] = append(levels[2], page{path + "." + inner.Name, inner})
				}
			}
		}
	}
	return levels
}

// lineage returns an entry and the classes that it extends.
func (m *Manual) lineage(e outline.Entry) []outline.Entry {
	classes := []outline.Entry{e}
	for _, module := range m.modules {
		for _, member := range module.Members {
			if member.Kind == outline.ClassEntry && member.Name == e.Base && member.Name != e.Name {
				return append(classes, m.lineage(member)...)
			}
		}
	}
	return classes
}

// Names returns what Text can look up, for completion: full names, and those without the module.
func (m *Manual) Names() []string {
	var names []string
	for _, module := range m.modules {
		names = append(names, module.Name)
		for _, member := range module.Members {
			names = append(names, module.Name+"."+member.Name, member.Name)
			for _, inner := range member.Members {
				names = append(names, member.Name+"."+inner.Name)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// find returns the pages whose full name is name or else ends with it. The members of
// classes come into question only if nothing else does.
func (m *Manual) find(name string) ([]page, error) {
	levels := m.pages()
	for _, matches := range []func(path string) bool{
		func(path string) bool { return path == name },
		func(path string) bool { return strings.HasSuffix(path, "."+name) },
		func(path string) bool { return strings.HasSuffix("."+strings.ToLower(path), "."+strings.ToLower(name)) },
	} {
		for _, level := range [][]page{slices.Concat(levels[0], levels[1]), levels[2]} {
			if found := distinct(level, func(p page) bool { return matches(p.path) }); found != nil {
				return found, nil
			}
		}
	}
	return nil, fmt.Errorf("there is no module, class or function %q%s", name, suggest.DidYouLookFor(name, m.Names()))
}

// distinct returns the matching pages; of those that say the same, the one with the longest name.
func distinct(pages []page, matches func(page) bool) []page {
	var found []page
	for _, p := range pages {
		if !matches(p) {
			continue
		}
		if i := slices.IndexFunc(found, func(q page) bool { return identity(q.Entry) == identity(p.Entry) }); i < 0 {
			found = append(found, p)
		} else if strings.Count(p.path, ".") > strings.Count(found[i].path, ".") {
			found[i] = p
		}
	}
	return found
}

// summary returns the first sentence of a description.
func summary(doc string) string {
	sentence, _, cut := strings.Cut(strings.Join(strings.Fields(doc), " "), ". ")
	if cut {
		sentence += "."
	}
	return sentence
}

// documented returns the parameters that have a description of their own.
func documented(e outline.Entry) []outline.Parameter {
	return slices.DeleteFunc(slices.Clone(e.Params), func(p outline.Parameter) bool { return p.Doc == "" })
}

// beyondParameters returns a class's members without the attributes that its parameters describe.
func beyondParameters(e outline.Entry) []outline.Entry {
	return slices.DeleteFunc(slices.Clone(e.Members), func(member outline.Entry) bool {
		return slices.ContainsFunc(e.Params, func(p outline.Parameter) bool { return p.Name == member.Name && p.Doc == member.Doc })
	})
}

// typeOf says what a parameter or attribute of e takes, and whether scripts can read and set it later.
func typeOf(e outline.Entry, name, typeName string) string {
	isParameter := slices.ContainsFunc(e.Params, func(p outline.Parameter) bool { return p.Name == name })
	for _, member := range e.Members {
		switch {
		case member.Name != name || member.Kind != outline.AttributeEntry:
		case member.ReadOnly && isParameter:
			return typeName + "; read-only attribute"
		case member.ReadOnly:
			return typeName + "; read-only"
		case isParameter:
			return typeName + "; attribute"
		}
	}
	return typeName
}

func extends(e outline.Entry) string {
	if e.Base == "" || e.Base == "object" {
		return ""
	}
	return "Extends " + e.Base + "."
}
