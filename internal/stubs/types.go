package stubs

import (
	"regexp"
	"slices"
	"strings"

	"nsstar/stdlib/outline"
)

// A direction says whether a script passes a value in or gets it back.
type direction bool

const (
	taken direction = true
	given direction = false
)

// annotation translates what the manual calls a type, such as "seconds or None,
// or a pair". What it does not know is Any, so that a stub never refuses a good script.
func (f *file) annotation(typeName string, way direction) string {
	typeName, pair := strings.CutSuffix(typeName, ", or a pair")
	if single, cut := strings.CutSuffix(typeName, ", or a pair or None"); cut {
		typeName, pair = single+" or None", true
	}
	var choices []string
	for _, word := range regexp.MustCompile(`,? or |, `).Split(typeName, -1) {
		choice := f.simple(word, way)
		if choice == f.any() && word != "None" || pair && way == given {
			return f.any()
		}
		if !slices.Contains(choices, choice) {
			choices = append(choices, choice)
		}
	}
	union := strings.Join(choices, " | ")
	if pair {
		union += " | " + f.abstract("Sequence") + "[" + union + "]"
	}
	return union
}

func (f *file) simple(word string, way direction) string {
	item, isList := strings.CutPrefix(word, "list of ")
	if !isList {
		item = "any"
	}
	switch {
	case isList || word == "list":
		if way == taken {
			return f.abstract("Iterable") + "[" + f.simple(item, way) + "]"
		}
		return "list[" + f.simple(item, way) + "]"
	case word == "None" && way == given:
		// Typeshed's way to say "may be None" without demanding a test before each use.
		return f.any()
	case slices.Contains([]string{"None", "bool", "int", "str"}, word):
		return word
	}
	switch word {
	case "float", "number", "probability", "seconds", "bytes", "packets", "bits a second", "bytes a second":
		return "float"
	case "function", "callable":
		return f.abstract("Callable") + "[..., " + f.any() + "]"
	case "iterable":
		return f.abstract("Iterable") + "[" + f.any() + "]"
	case "dict":
		return "dict[" + f.any() + ", " + f.any() + "]"
	case "path":
		f.imports["import os"] = true
		return "str | os.PathLike[str]"
	}
	if class := f.className(word[strings.LastIndexByte(word, '.')+1:]); class != "" {
		return class
	}
	return f.any()
}

func (f *file) any() string { return f.from("typing", "Any") }

func (f *file) abstract(name string) string { return f.from("collections.abc", name) }

func (f *file) from(module, name string) string {
	f.imports["from "+module+" import "+name] = true
	return name
}

// className returns how this file refers to a class, or "". Of several with one name it takes the nearest.
func (f *file) className(name string) string {
	home, nearness := "", -1
	for _, module := range f.names() {
		for _, e := range f.modules[module].Members {
			if e.Kind != outline.ClassEntry || e.Name != name {
				continue
			}
			if n := sharedParts(module, f.module); n > nearness {
				home, nearness = f.homes[identity(e)], n
			}
		}
	}
	switch home {
	case "":
		return ""
	case f.module:
		return name
	}
	f.imports["import "+home] = true
	return home + "." + name
}

func sharedParts(a, b string) (n int) {
	as, bs := strings.Split(a, "."), strings.Split(b, ".")
	for n < min(len(as), len(bs)) && as[n] == bs[n] {
		n++
	}
	return n
}

// base stands for a base class that no module offers: one of Python's exceptions, or one whose members are unknown.
func (f *file) base(name string) string {
	if strings.HasSuffix(name, "Exception") || strings.HasSuffix(name, "Error") {
		return name
	}
	return f.any()
}

func (f *file) result(e outline.Entry) string {
	switch e.Name {
	case "__len__":
		return "int"
	case "__bool__", "__contains__":
		return "bool"
	case "__enter__":
		return f.from("typing", "Self")
	}
	if e.Returns == "None" {
		return e.Returns
	}
	return f.annotation(e.Returns, given)
}

// literal keeps a default that is a constant in Python's syntax.
func literal(text string) string {
	if plain, _ := regexp.MatchString(`^(None|True|False|-?\d[\d.e+-]*|'[^'\\]*')$`, text); plain {
		return text
	}
	return "..."
}
