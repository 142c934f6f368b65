package runtime

import (
	"regexp"
	"strings"

	"go.starlark.net/syntax"
)

// adviseOnSyntax recognises Python in a line of a .star file that does not
// parse, and says how Starlark writes it.
func adviseOnSyntax(f Frame) string {
	if isPython(f.File) {
		return ""
	}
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
		{`\byield\b`, `yield_(value), and f = generator(f) after the def`},
		{`\bf["']`, `"{:.2f}".format(x)`},
		{`[\w)\]] *\*\* *[\w(-]`, `pow(a, b)`},
		{`\bis( not)? None\b`, `x == None`},
	} {
		if regexp.MustCompile(habit.pattern).MatchString(strings.TrimSpace(f.Source)) {
			return "this looks like Python: in a .star file write " + habit.advice + ", or give the file the ending .py"
		}
	}
	return ""
}

// adviseOnBuiltin says what to do without one of Python's builtins, or returns "".
func adviseOnBuiltin(name string) string {
	switch name {
	case "eval", "exec", "compile":
		return "a script cannot run text as code: write a function, or read data with int, float or json.loads"
	case "locals":
		return "it is not supported: put the values in a dict"
	case "complex":
		return "complex numbers are not supported: keep the two parts in floats"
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
	const commentsAndStrings = `#.*|(?s:"""(?:\\.|[^\\])*?"""|'{3}(?:\\.|[^\\])*?'{3})|"(?:\\.|[^\\"])*"|'(?:\\.|[^\\'])*'`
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
