package dialect_test

import (
	"strings"
	"testing"

	"nsstar/runtime/internal/dialect"
	"nsstar/stdlib/object"
)

// What compiled scripts do is tested by the scripts in tests/scripts/language.

func compile(source string) error {
	file, err := object.FileOptions().Parse("a.star", source, 0)
	if err == nil {
		_, err = dialect.Compile(file, dialect.Options{Builtins: []string{"global_"}, IsMethod: func(name string) bool { return name == "sort" }})
	}
	return err
}

func TestFaultsThatAreFoundBeforeTheRun(t *testing.T) {
	for source, want := range map[string]string{
		"def f(size):\n  return sise":                 "2:10: name 'sise' is not defined (did you mean size?)",
		"[x for x in []]\nx":                          "2:1: name 'x' is not defined",
		"def f():\n  nonlocal_('x')\nx = 1":           "2:13: no enclosing function has a variable x",
		"def f(x):\n  global_('x')":                   "2:11: x is a parameter, so it cannot be global or nonlocal",
		"def f():\n  global_(x)":                      "2:11: global_ takes the names of variables, in quotes",
		"def f():\n  global_('x')\n  nonlocal_('x')":  "3:13: x cannot be both global and nonlocal",
		"len() -= 1":                                  "1:1: an augmented assignment needs a variable, an attribute or an item on its left",
		"-a = 1":                                      "1:1: can't assign to unaryexpr",
		"break":                                       "1:1: break not in a loop",
		"x = " + strings.Repeat("1 + ", 10_001) + "1": "1:5: this expression is more than 10000 operations deep; split it up",
	} {
		if err := compile(source); err == nil || err.Error() != "a.star:"+want {
			t.Errorf("%.50s\n got %v\nwant a.star:%s", source, err, want)
		}
	}
}

// FuzzCompile looks for a panic in the pass, or in the compiler that takes its tree.
func FuzzCompile(f *testing.F) {
	f.Add("load('m', a = 'b')\nx, [y, z.w] = a[1:]\nx[::2] %= [k.sort for k in y if k < 1 for k.j in k]")
	f.Add("def f(a, b = 1, *, c, **d):\n  'Doc.'\n  def g():\n    nonlocal_('a', 'g')\n    global_('f')\n    a -= f(*d, e = -b)\n  return lambda: {a: g}")
	f.Fuzz(func(_ *testing.T, source string) { _ = compile(source) })
}
