package runtime

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"go.starlark.net/syntax"

	"nsstar/stdlib/object"
	"nsstar/stdlib/outline"
)

const commentsAndStrings = `#.*|(?s:"""(?:\\.|[^\\])*?"""|'{3}(?:\\.|[^\\])*?'{3})|"(?:\\.|[^\\"])*"|'(?:\\.|[^\\'])*'`

// adviseOnSyntax recognises Python in a line of a .star file that does not
// parse, and says how Starlark writes it.
func adviseOnSyntax(f Frame) string {
	if isPython(f.File) {
		return ""
	}
	code := regexp.MustCompile(commentsAndStrings).ReplaceAllString(strings.TrimSpace(f.Source), `""`)
	for _, habit := range []struct{ pattern, advice string }{
		{`^import\b`, `name = import_("module")`},
		{`^from\b`, `load("module", "name")`},
		{`^class\b`, `C = class_("C", Base, method = function)`},
		{`^raise\b`, `raise_(exception)`},
		{`^(try|except|finally)\b`, `try_(function)`},
		{`^with\b`, `with_(manager, function)`},
		{`^global\b`, `global_("name")`},
		{`^nonlocal\b`, `nonlocal_("name")`},
		{`^del\b`, `del_(container, key)`},
		{`^assert\b`, `assert_(condition)`},
		{`^@`, `f = decorator(f) after the def`},
		{`\bf["']`, `"{:.2f}".format(x)`},
		{`[\w)\]] *\*\* *[\w(-]`, `pow(a, b)`},
		{`\bis( not)? None\b`, `x == None`},
		{`\b\d+(_\d+)+\b`, `numbers without underscores`},
		{`^[\w.]+ *= *[\w.]+ *=[^=]`, `one assignment to a line`},
		{`^def .*(\w *: *\w.*\)|->)`, `a def without annotations`},
		{`\([^][{}]* for .* in `, `a list, as in sum([x for x in xs])`},
		{`(^|[^\w])\{[^{}:"']+\}`, `set([1, 2])`},
		{`[<>]=? *[\w.]+ *[<>]`, `a < b and b < c`},
	} {
		if regexp.MustCompile(habit.pattern).MatchString(code) {
			return "this looks like Python: in a .star file write " + habit.advice + ", or give the file the ending .py"
		}
	}
	return ""
}

// adviseOnLoading says how a file gets a name that it uses and has not loaded, or returns "".
func adviseOnLoading(file, name string) string {
	whole, member := `%s = import_(%[1]q)`, `load(%q, %q)`
	if isPython(file) {
		whole, member = "import %s", "from %s import %s"
	}
	if slices.ContainsFunc(Modules(), func(m *object.Module) bool { return m.Name == name }) {
		return "to use the module, write " + fmt.Sprintf(whole, name)
	}
	if module := homeOf(name); module != "" {
		return "to use it, write " + fmt.Sprintf(member, module, name)
	}
	return ""
}

// adviseOnImport says where a name is that was sought in another of nsstar's modules, or returns "".
func adviseOnImport(file, cause string) string {
	if m := regexp.MustCompile(`^cannot import name '(\w+)' from 'nsstar\b`).FindStringSubmatch(cause); m != nil && homeOf(m[1]) != "" {
		return adviseOnLoading(file, m[1])
	}
	return ""
}

// homeOf returns which of the modules that most scripts use has a name, or "".
func homeOf(name string) string {
	modules := Modules()
	for _, usual := range strings.Fields("simpy ns nsstar nsstar.routing nsstar.queues nsstar.transport nsstar.datacenter random math functools") {
		for _, m := range modules {
			if m.Name == usual && slices.ContainsFunc(m.Describe().Members, func(e outline.Entry) bool { return e.Name == name }) {
				return usual
			}
		}
	}
	return ""
}

// adviseOnBuiltin says what to do without one of Python's builtins, or returns "".
func adviseOnBuiltin(name string) string {
	switch name {
	case "compile":
		return "it is not supported: give eval or exec the text itself"
	case "load", "import_":
		return "that is for .star files: in Python, use an import statement"
	case "__import__":
		return "it is not supported: use an import statement"
	}
	return ""
}

// blameBracket moves the error of a file that ends too soon to the bracket that was left open.
func blameBracket(fault syntax.Error, source []byte) syntax.Error {
	if !strings.HasPrefix(fault.Msg, "got end of file") {
		return fault
	}
	var open []int
	for _, match := range regexp.MustCompile(commentsAndStrings+`|[][(){}]`).FindAllIndex(source, -1) {
		switch source[match[0]] {
		case '(', '[', '{':
			open = append(open, match[0])
		case ')', ']', '}':
			open = open[:max(len(open)-1, 0)]
		}
	}
	if len(open) == 0 {
		return fault
	}
	at, file := open[len(open)-1], fault.Pos.Filename()
	lines := strings.Split(string(source[:at]), "\n")
	pos := syntax.MakePosition(&file, int32(len(lines)), int32(len([]rune(lines[len(lines)-1]))+1))
	return syntax.Error{Pos: pos, Msg: "'" + string(source[at]) + "' was never closed"}
}
