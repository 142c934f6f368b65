package object_test

import (
	goruntime "runtime"
	"testing"

	"go.starlark.net/starlark"

	"nsstar/stdlib/object"
)

func TestGeneratorFailures(t *testing.T) {
	const prelude = `
def g(then):
    yield_(1)
    then()
g = generator(g)
def deep():
    yield_from_(deep())
deep = generator(deep)`
	check(t, prelude, map[string]string{
		`print(list(g(lambda: 1 / 0)))`:             "ZeroDivisionError: division by zero",
		`list(g(lambda: raise_(StopIteration)))`:    "RuntimeError: generator raised StopIteration",
		`me = g(lambda: next(me)); list(me)`:        "ValueError: generator already executing",
		`g(len).send(1)`:                            "TypeError: can't send non-None value to a just-started generator",
		`x = g(len); next(x); x.throw(KeyError(2))`: "KeyError: 2",
		`list(deep())`:                              "RecursionError: maximum recursion depth exceeded (1000 calls)",
		`yield_(1)`:                                 "RuntimeError: yield_ outside a generator; write `f = generator(f)` after the function's def",
	})
}

func TestGeneratorsLeaveNoGoroutine(t *testing.T) {
	const parked, dropped = 500, 30_000
	before, most := goruntime.NumGoroutine(), 0
	look := object.Func("look", nil, func(*object.Interp, object.Args) (starlark.Value, error) {
		most = max(most, goruntime.NumGoroutine())
		return nil, nil
	}, "")
	got := run(t, `
load("m", "look")
def wait():
    yield_(1)
    print("went on")
wait = generator(wait)
kept = [wait() for _ in range(500)]
for g in kept:
    next(g)
for _ in range(30000):
    next(wait())
    look()
list(kept[0])`, look)
	if got != "went on" {
		t.Errorf("got %q, want just the one generator that is resumed to go on", got)
	}
	if most < parked || most > dropped/3 {
		t.Errorf("%d goroutines at most, want the %d parked ones and few of the %d dropped", most, parked, dropped)
	}
	// The run's own goroutine and its timers may be about to end.
	if after := goruntime.NumGoroutine(); after > before+3 {
		t.Errorf("%d goroutines after the run, and %d before", after, before)
	}
}
