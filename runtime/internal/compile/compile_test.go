package compile_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"nsstar/runtime"
)

// What compiled scripts do is tested in tests/scripts and tests/python.

func run(ctx context.Context, dir, path, source string) error {
	return runtime.Run(ctx, runtime.Options{Path: path, Source: []byte(source), Dir: dir, Sandbox: true, MaxMemory: 1 << 30})
}

func TestFaultsThatAreFoundBeforeTheRun(t *testing.T) {
	for source, want := range map[string]string{
		"def f(size):\n  return sise":                 "2:10: NameError: name 'sise' is not defined (did you mean size?)",
		"[x for x in []]\nx":                          "2:1: NameError: name 'x' is not defined",
		"def f():\n  nonlocal_('x')\nx = 1":           "2:13: SyntaxError: no enclosing function has a variable x",
		"def f(x):\n  global_('x')":                   "2:11: SyntaxError: x is a parameter, so it cannot be global or nonlocal",
		"def f():\n  global_(x)":                      "2:11: SyntaxError: global_ takes the names of variables, in quotes",
		"def f():\n  global_('x')\n  nonlocal_('x')":  "2:11: SyntaxError: x cannot be both global and nonlocal",
		"len() -= 1":                                  "1:1: SyntaxError: can't assign to callexpr",
		"break":                                       "1:1: SyntaxError: break not in a loop",
		"x = " + strings.Repeat("1 + ", 10_001) + "1": "1:5: SyntaxError: this expression is more than 10000 operations deep; split it up",
	} {
		e, _ := errors.AsType[*runtime.Error](run(t.Context(), t.TempDir(), "a.star", source))
		if e == nil || e.Headline() != "a.star:"+want {
			t.Errorf("%.50s\n got %v\nwant a.star:%s", source, e, want)
		}
	}
}

// fuzz looks for a panic or a hang in the parser, the compiler and the machine.
func fuzz(f *testing.F, pattern string) {
	paths, _ := filepath.Glob(pattern)
	for _, path := range paths {
		source, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		for i, part := range strings.Split(string(source), "\n\n\n") {
			if i%4 == 1 && len(part) < 1000 {
				f.Add(part)
			}
		}
	}
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, source string) {
		if strings.Contains(source, "import") || strings.Contains(source, "load") {
			return // The language alone is under test.
		}
		ctx, cancel := context.WithTimeout(t.Context(), 30*time.Millisecond)
		defer cancel()
		e, _ := errors.AsType[*runtime.Error](run(ctx, dir, "a"+filepath.Ext(pattern), source))
		if e != nil && (e.Abandoned || strings.Contains(e.Error(), "internal error, which")) {
			t.Error(e)
		}
	})
}

func FuzzPython(f *testing.F) {
	f.Add("def f(a, /, b=1, *c, d, **e):\n  try:\n    with a as (x, *y): yield from (z := i for i in b)\n  except E as e: del e\n  finally: return\nlist(f(1, d=2))")
	f.Add("class C:\n  x = [lambda: __class__ for i in (1, 2) if 0 < i < 2]\n  def f(self): return super().f(f'{self!r:>{3}}')\nmatch C():\n  case C(x=[a, *b]) | {1: a, **b}: pass")
	fuzz(f, "../../../tests/scripts/python/*.py")
}

func FuzzStarlark(f *testing.F) {
	f.Add("a = [1, 2, 3]\nx, [y, z] = a[0], a[1:]\na[::2] += [k for k in a if k < 1 for j in range(k)]")
	f.Add("def f(a, b = 1, *, c, **d):\n  'Doc.'\n  def g():\n    nonlocal_('a', 'g')\n    global_('f')\n    a -= yield_(f(*d, e = -b))\n  return lambda: {a: g}\ntry_(f(1, c = 2))")
	fuzz(f, "../../../tests/scripts/language/*.star")
}
