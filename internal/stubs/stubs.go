// Package stubs turns the tables that declare modules into Python's type stubs,
// with which an editor completes and checks a script.
package stubs

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"nsstar/stdlib/object"
	"nsstar/stdlib/outline"
)

// A library is the modules to describe, and where each of their members is defined.
type library struct {
	modules map[string]outline.Entry // with the packages above them
	homes   map[string]string        // by identity; the other modules that have the member import it
}

// Files returns the text of a .pyi file for each module in the given packages, by its path.
func Files(modules []*object.Module, packages ...string) map[string]string {
	l := library{map[string]outline.Entry{}, map[string]string{}}
	for _, module := range modules {
		if slices.Contains(packages, topOf(module.Name)) {
			l.add(module.Describe())
		}
	}
	for _, name := range l.names() {
		for _, member := range l.modules[name].Members {
			if home := l.homes[identity(member)]; strings.Count(name, ".") >= strings.Count(home, ".") {
				l.homes[identity(member)] = name
			}
		}
	}
	files := map[string]string{}
	for _, name := range l.names() {
		path := strings.ReplaceAll(name, ".", "/")
		if l.children(name) != nil || name == topOf(name) {
			path += "/__init__"
		}
		files[path+".pyi"] = l.write(name)
	}
	return files
}

func topOf(module string) string {
	top, _, _ := strings.Cut(module, ".")
	return top
}

func identity(e outline.Entry) string { return e.Signature() + "\n" + e.Doc }

func (l library) add(e outline.Entry) {
	known := l.modules[e.Name]
	l.modules[e.Name] = outline.Entry{Name: e.Name, Doc: cmp.Or(known.Doc, e.Doc), Members: append(known.Members, e.Members...)}
	if dot := strings.LastIndexByte(e.Name, '.'); dot > 0 {
		l.add(outline.Entry{Name: e.Name[:dot]})
	}
}

func (l library) names() []string { return slices.Sorted(maps.Keys(l.modules)) }

func (l library) children(module string) (names []string) {
	for _, name := range l.names() {
		if rest, ok := strings.CutPrefix(name, module+"."); ok && !strings.Contains(rest, ".") {
			names = append(names, rest)
		}
	}
	return names
}

// A file is the stub of one module, as it is written.
type file struct {
	library
	module  string
	imports map[string]bool
	body    strings.Builder
}

// A subclass may narrow what a method takes, as the classes of ns.py and SimPy do.
const header = `# mypy: disable-error-code="override"
# pyright: reportIncompatibleMethodOverride=false, reportIncompatibleVariableOverride=false
`

func (l library) write(module string) string {
	f := &file{library: l, module: module, imports: map[string]bool{}}
	for _, child := range l.children(module) {
		f.imports[fmt.Sprintf("from %s import %s as %[2]s", module, child)] = true
	}
	for _, member := range visible(l.modules[module].Members) {
		if home := l.homes[identity(member)]; home != module {
			f.imports[fmt.Sprintf("from %s import %s as %[2]s", home, member.Name)] = true
		} else {
			f.body.WriteString("\n")
			f.member("", member)
		}
	}
	text := header + docstring("", l.modules[module].Doc)
	for _, line := range slices.Sorted(maps.Keys(f.imports)) {
		text += line + "\n"
	}
	return text + f.body.String()
}

// visible leaves out private names, those that a later member takes, and the special methods that every object has.
func visible(members []outline.Entry) (kept []outline.Entry) {
	common := strings.Fields("__new__ __init__ __eq__ __ne__ __hash__ __repr__ __str__ __format__ __setattr__ __delattr__ __init_subclass__ __class_getitem__")
	for i, e := range members {
		replaced := slices.ContainsFunc(members[i+1:], func(later outline.Entry) bool { return later.Name == e.Name })
		private := strings.HasPrefix(e.Name, "_") && !strings.HasSuffix(e.Name, "__") && e.Doc == ""
		if !replaced && !private && !slices.Contains(common, e.Name) {
			kept = append(kept, e)
		}
	}
	return kept
}

const indentation = "    "

func (f *file) member(indent string, e outline.Entry) {
	switch e.Kind {
	case outline.ClassEntry:
		f.class(indent, e)
	case outline.MethodEntry:
		f.def(indent, e, "self", f.result(e))
	case outline.FunctionEntry:
		if indent != "" {
			f.body.WriteString(indent + "@staticmethod\n")
		}
		f.def(indent, e, "", f.result(e))
	case outline.AttributeEntry:
		if e.ReadOnly {
			f.body.WriteString(indent + "@property\n")
			f.def(indent, e, "self", f.annotation(e.Type, given))
			break
		}
		fallthrough
	default:
		fmt.Fprintf(&f.body, "%s%s: %s\n%s", indent, e.Name, f.annotation(e.Type, given), docstring(indent, e.Doc))
	}
}

func (f *file) class(indent string, e outline.Entry) {
	base := ""
	if e.Base != "" && e.Base != "object" {
		base = "(" + cmp.Or(f.className(e.Base), f.base(e.Base)) + ")"
	}
	inner := indent + indentation
	fmt.Fprintf(&f.body, "%sclass %s%s:\n%s", indent, e.Name, base, cmp.Or(docstring(inner, e.Doc), inner+"...\n"))
	if e.Callable {
		e.Name = "__init__"
		f.def(inner, e, "self", "None")
	}
	for _, member := range visible(e.Members) {
		f.member(inner, member)
	}
}

func (f *file) def(indent string, e outline.Entry, self, result string) {
	params, doc := strings.Fields(self), e.Doc
	starred, optional := false, false
	for _, p := range e.Params {
		if p.KeywordOnly && !starred {
			params = append(params, "*")
		}
		starred = starred || p.KeywordOnly || strings.HasPrefix(p.Name, "*")
		typeName := p.Type
		if p.Default == "None" {
			typeName += " or None"
		}
		text := p.Name + ": " + f.annotation(typeName, taken)
		if optional = p.Default != "" || optional && !starred; optional {
			text += " = " + literal(p.Default)
		}
		if params = append(params, text); p.Doc != "" {
			doc += fmt.Sprintf("\n\n%s (%s): %s", p.Name, cmp.Or(p.Type, "any"), p.Doc)
		}
	}
	fmt.Fprintf(&f.body, "%sdef %s(%s) -> %s:%s", indent, e.Name, strings.Join(params, ", "), result,
		cmp.Or(strings.TrimSuffix("\n"+docstring(indent+indentation, doc), "\n"), " ...")+"\n")
}

func docstring(indent, doc string) string {
	if doc = strings.TrimSpace(doc); doc == "" {
		return ""
	}
	doc = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n\n", "\n\n"+indent).Replace(doc)
	return indent + `"""` + doc + `"""` + "\n"
}
