package stdlib_test

import (
	"context"
	"fmt"
	"math"
	"strings"
	"testing"

	"go.starlark.net/starlark"

	"nsstar/kernel"
	"nsstar/runtime"
	"nsstar/stdlib"
	"nsstar/stdlib/object"
	"nsstar/stdlib/show"
)

// inspect runs a script that may call check(...), a Go function.
func inspect(t *testing.T, script string, check func(in *object.Interp, args starlark.Tuple) starlark.Value) string {
	var out strings.Builder
	probe := object.Func("check", object.Rows{object.Rest("args", "")}, func(in *object.Interp, args object.Args) (starlark.Value, error) {
		return check(in, args.Rest), nil
	}, "")
	err := runtime.Run(t.Context(), runtime.Options{
		Path: "case.py", Source: []byte(script), Seed: 1, Stdout: &out,
		Modules: []*object.Module{{Name: "probe", Members: []object.Member{probe}}},
	})
	if err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestEveryModuleLoads(t *testing.T) {
	script := "import sys\n"
	for _, m := range stdlib.Modules() {
		script += fmt.Sprintf("m = import_(%q)\nfor name in dir(m): getattr(m, name)\n", m.Name)
	}
	if got := run(t, script+"print('loaded')"); got != "loaded\n" {
		t.Errorf("reading every member of every module printed:\n%s", got)
	}
}

func TestNumericFormsEqualTheirCalls(t *testing.T) {
	forms := 0
	inspect(t, `
import math, random
from probe import check
own = random.Random(3)
for holder in (math, random, own):
    for name in dir(holder):
        check(getattr(holder, name), lambda: (random.seed(5), own.seed(5)))
`, func(in *object.Interp, args starlark.Tuple) starlark.Value {
		for arity := range 3 {
			if form, ok := stdlib.Numeric(in, args[0], arity); ok {
				forms++
				compareForm(t, in, args[0], form, args[1])
			}
		}
		return nil
	})
	if forms < 50 {
		t.Errorf("found %d numeric forms, want those of math, of random and of a Random", forms)
	}
}

func compareForm(t *testing.T, in *object.Interp, fn starlark.Value, form stdlib.NumericFunc, reseed starlark.Value) {
	outcome := func(call func() (starlark.Value, error)) string {
		if _, err := in.Call(reseed); err != nil {
			t.Fatal(err)
		}
		v, err := call()
		if err != nil {
			return show.Repr(in.Exception(err))
		}
		return show.Repr(v)
	}
	number := func(x float64) starlark.Value { return object.NumValue(kernel.Num{Float: x, Int: form.Ints}) }
	numbers := []float64{-1, 0, 3, 1000, 0.25, math.Inf(1), math.NaN()}
	if form.Ints {
		numbers = numbers[:4]
	}
	for _, a := range numbers {
		for _, b := range numbers {
			args := starlark.Tuple{number(a), number(b)}[:form.Arity]
			want := outcome(func() (starlark.Value, error) { return in.Call(fn, args...) })
			got := outcome(func() (starlark.Value, error) { x, err := form.Call(a, b); return number(x), err })
			if got != want {
				t.Errorf("the Go form of %s%s gives %s, want %s", fn, args, got, want)
			}
		}
	}
}

func TestPartialShowsItsParts(t *testing.T) {
	got := inspect(t, `
from functools import partial
from probe import check
class Other(partial):
    def __call__(self): return 1
print(check(partial(max, 1, 2, key=None)), check(max), check(Other(max)))
`, func(_ *object.Interp, args starlark.Tuple) starlark.Value {
		if fn, args, kwargs, ok := stdlib.Partial(args[0]); ok {
			return starlark.Tuple{fn, args, kwargs[0]}
		}
		return nil
	})
	if want := "(<built-in function max>, (1, 2), ('key', None)) None None\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

// numbers shows its items only as float64s, so it works only where the quick path is taken.
type numbers struct {
	object.Opaque
	xs   []float64
	ints bool
}

func (n *numbers) Floats() (xs []float64, ints, ok bool) { return n.xs, n.ints, true }

func TestNumbersGiveWhatAListGives(t *testing.T) {
	got := inspect(t, `
from probe import check
import math, statistics
for items in ([0.1] * 10, [1e100, 1.0, -1e100], [3, -1, 3, 7]):
    for f in (sum, min, max, sorted, lambda x: sorted(x, reverse=True), math.fsum, statistics.mean, statistics.stdev):
        if repr(f(check(*items))) != repr(f(items)): print(f, items, f(check(*items)))
print(sum(check()))
`, func(_ *object.Interp, args starlark.Tuple) starlark.Value {
		seq := new(numbers)
		for _, v := range args {
			n, _ := object.AsNum(v)
			seq.xs, seq.ints = append(seq.xs, n.Float), n.Int
		}
		return seq
	})
	if got != "0\n" {
		t.Errorf("these differ from a list's results:\n%s", got)
	}
}

func TestSeedWithoutAnArgumentRepeatsAcrossRuns(t *testing.T) {
	const script = "import random\nfor _ in range(2):\n    random.seed()\n    print(random.random())\nprint(random.Random().random())"
	first, second := run(t, script), run(t, script)
	if draws := strings.Fields(first); first != second || len(draws) != 3 || draws[0] == draws[1] || draws[1] == draws[2] {
		t.Errorf("two runs printed %q and %q, want the same three distinct numbers", first, second)
	}
}

func BenchmarkDeclaringTheModules(b *testing.B) {
	for b.Loop() {
		stdlib.Builtins()
		stdlib.Modules()
	}
}

func ExampleRandom() {
	in := object.New(context.Background(), object.Options{Seed: 1})
	defer in.Close()
	fmt.Println(stdlib.Random(in).Float64()) // what random.random() would give next
	// Output: 0.13436424411240122
}
