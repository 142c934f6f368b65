// Package robustness calls everything that scripts can call, with wrong values.
package robustness

import (
	_ "embed"
	"errors"
	"flag"
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"go.starlark.net/starlark"

	"nsstar/runtime"
	"nsstar/stdlib/object"
)

var (
	seed  = flag.Uint64("seed", 1, "the seed of the choice of arguments")
	tries = flag.Int("tries", 20, "how often each function and constructor is called")
)

//go:embed values.star
var values []byte

// TestWrongValuesNeverPanic calls each member of each module with arguments of
// which a few are wrong. If that gives an object, it goes on to the object's
// methods and attributes, and lets the simulation run. Any error will do, but a
// panic or a call that cannot be stopped will not.
func TestWrongValuesNeverPanic(t *testing.T) {
	members, reached, methods := 0, 0, declaredMethods()
	for _, module := range runtime.Modules() {
		if module.Name == "ns" {
			continue // It repeats the others.
		}
		t.Run(module.Name, func(t *testing.T) {
			for _, entry := range module.Describe().Members {
				if !entry.Callable {
					continue
				}
				if probeMember(t, module.Name, entry, methods) {
					reached++
				} else {
					t.Logf("no call of %s succeeded", entry.Name)
				}
				members++
			}
		})
	}
	if reached < members/2 {
		t.Errorf("calls of only %d of %d members succeeded, so few methods were tried", reached, members)
	}
}

func declaredMethods() map[string][]object.Parameter {
	methods := map[string][]object.Parameter{}
	for _, module := range runtime.Modules() {
		for _, class := range module.Describe().Members {
			for _, method := range class.Members {
				methods[class.Name+"."+method.Name] = method.Params
			}
		}
	}
	return methods
}

// probeMember reports whether any call succeeded.
func probeMember(t *testing.T, module string, entry object.Entry, methods map[string][]object.Parameter) bool {
	hash := fnv.New64()
	fmt.Fprint(hash, module, entry.Name)
	p := &prober{t: t, rand: rand.New(rand.NewPCG(*seed, hash.Sum64())), seen: map[string]bool{}, methods: methods}
	params := object.Rows{object.Arg("environment", object.Any), object.Arg("plausible", object.Any), object.Arg("wrong", object.Items)}
	probe := object.Func("probe", params, func(in *object.Interp, args object.Args) (starlark.Value, error) {
		p.in, p.environment, p.plausible, p.wrong = in, args.At(0), args.At(1).(*starlark.Dict), object.Get[starlark.Tuple](args, 2)
		return nil, p.member(module, entry)
	}, "")
	// The sandbox keeps files in a folder of the test's own, and opens no socket.
	err := runtime.Run(t.Context(), runtime.Options{
		Path: "values.star", Source: values, Dir: t.TempDir(), Sandbox: true,
		Timeout: time.Duration(*tries) * 10 * time.Millisecond, MaxMemory: 1 << 30,
		Modules: []*object.Module{{Name: "probe", Members: []object.Member{probe}}},
	})
	if report, ok := errors.AsType[*runtime.Error](err); ok && (report.File != "" && !errors.Is(err, object.ErrLimit) || isBug(report)) {
		t.Errorf("%s.%s, after %s: %v", module, entry.Name, p.trail, err)
		return false
	}
	return p.succeeded
}

func isBug(report *runtime.Error) bool {
	return strings.Contains(report.Cause, "internal error") || strings.Contains(report.Error(), "one large operation")
}
