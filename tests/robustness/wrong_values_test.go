// Package robustness calls everything that scripts can call, with wrong values.
package robustness

import (
	_ "embed"
	"errors"
	"flag"
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	goruntime "runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"go.starlark.net/starlark"

	"nsstar/runtime"
	"nsstar/stdlib/object"
)

var (
	seed  = flag.Uint64("seed", 1, "the seed of the choice of arguments")
	tries = flag.Int("tries", 40, "how often each function and constructor is called")
)

//go:embed values.star
var values []byte

// TestWrongValuesNeverPanic calls each member of each module with arguments of
// which a few are wrong. If that gives an object, it goes on to the object's
// methods and attributes, and lets the simulation run. Any error will do, but a
// panic or a call that cannot be stopped will not.
func TestWrongValuesNeverPanic(t *testing.T) {
	members, reached := 0, 0
	for _, module := range runtime.Modules() {
		if module.Name == "ns" {
			continue // It repeats the others.
		}
		t.Run(module.Name, func(t *testing.T) {
			for _, entry := range module.Describe().Members {
				if !entry.Callable {
					continue
				}
				if probeMember(t, module.Name, entry) {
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

// probeMember reports whether any call succeeded.
func probeMember(t *testing.T, module string, entry object.Entry) bool {
	hash := fnv.New64()
	fmt.Fprint(hash, module, entry.Name)
	p := &prober{t: t, rand: rand.New(rand.NewPCG(*seed, hash.Sum64())), seen: map[string]bool{}}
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

type prober struct {
	t           *testing.T
	rand        *rand.Rand
	in          *object.Interp
	environment starlark.Value
	plausible   *starlark.Dict
	wrong       starlark.Tuple
	env         starlark.Value
	succeeded   bool
	trail       []string        // what has been done since env was made
	seen        map[string]bool // the places that have panicked
}

func (p *prober) member(module string, entry object.Entry) error {
	namespace, err := p.in.Import(module)
	if err != nil {
		return err
	}
	fn, err := namespace.Attr(entry.Name)
	for try := 0; try < *tries && err == nil; try++ {
		if p.env, err = p.in.Call(p.environment); err != nil {
			break
		}
		p.trail = nil
		if result := p.call(entry.Name, fn, entry.Params); result != nil {
			p.succeeded = true
			p.use(result)
		}
		err = p.in.Poll()
	}
	return err
}

// use tries some of a value's attributes and operators, and then takes a few steps of the simulation.
func (p *prober) use(v starlark.Value) {
	p.do("repr", func() (starlark.Value, error) { return starlark.String(object.Repr(v)), nil })
	holder, ok := v.(starlark.HasAttrs)
	if !ok {
		return
	}
	names := holder.AttrNames()
	p.rand.Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
	for _, name := range names[:min(len(names), 12)] {
		attr := p.do("."+name, func() (starlark.Value, error) { return p.in.GetAttr(v, name) })
		if attr != nil && object.IsCallable(attr) {
			p.call("."+name, attr, make([]object.Parameter, p.rand.IntN(3)))
		} else if p.rand.IntN(3) == 0 {
			value := p.any()
			p.do("."+name+" = "+brief(value), func() (starlark.Value, error) { return nil, p.in.SetAttr(v, name, value) })
		}
	}
	for range 20 {
		if p.do("step", func() (starlark.Value, error) { return p.env.(*object.Object).CallMethod("step") }) == nil {
			break
		}
	}
}

func (p *prober) call(name string, fn starlark.Value, params []object.Parameter) starlark.Value {
	var args starlark.Tuple
	var kwargs []starlark.Tuple
	var words []string
	for _, param := range params {
		optional := param.Default != "" || strings.HasPrefix(param.Name, "*")
		if strings.HasPrefix(param.Name, "**") || optional && p.rand.IntN(len(params)) > 1 {
			continue
		}
		v := p.argument(param, len(params))
		if param.Default != "" || param.KeywordOnly {
			kwargs, words = append(kwargs, starlark.Tuple{starlark.String(param.Name), v}), append(words, param.Name+"="+brief(v))
		} else {
			args, words = append(args, v), append(words, brief(v))
		}
	}
	return p.do(name+"("+strings.Join(words, ", ")+")", func() (starlark.Value, error) { return p.in.CallKw(fn, args, kwargs) })
}

// argument is wrong about once in a call, so that the others let it get far.
func (p *prober) argument(param object.Parameter, of int) starlark.Value {
	if p.rand.IntN(of+1) > 0 {
		for _, key := range slices.Concat([]string{param.Name}, strings.Fields(strings.ToLower(param.Type))) {
			if maker, found, _ := p.plausible.Get(starlark.String(key)); found {
				return p.make(maker)
			}
		}
	}
	return p.any()
}

func (p *prober) any() starlark.Value { return p.make(p.wrong[p.rand.IntN(len(p.wrong))]) }

func (p *prober) make(maker starlark.Value) starlark.Value {
	var v starlark.Value
	if err := object.Try(func() (err error) { v, err = p.in.Call(maker, p.env); return err }); err != nil {
		return starlark.None // An earlier call has spoiled the environment.
	}
	return v
}

func brief(v starlark.Value) (text string) {
	_ = object.Try(func() error { text = object.Brief(v); return nil })
	return text
}

// do returns what f does, or nil if it fails.
func (p *prober) do(what string, f func() (starlark.Value, error)) (v starlark.Value) {
	p.trail = append(p.trail, what)
	defer func() {
		if r := recover(); r != nil {
			if place := panicPlace(); !p.seen[place] {
				p.seen[place] = true
				p.t.Errorf("panic at %s: %v\nafter %s", place, r, strings.Join(p.trail, "; "))
			}
		}
	}()
	if err := object.Try(func() (err error) { v, err = f(); return err }); err != nil {
		return nil
	}
	return v
}

// panicPlace returns the innermost line of the product below the original panic.
func panicPlace() (place string) {
	pcs := make([]uintptr, 200)
	frames := goruntime.CallersFrames(pcs[:goruntime.Callers(0, pcs)])
	for frame, more := frames.Next(); more; frame, more = frames.Next() {
		if frame.Function == "runtime.gopanic" {
			place = ""
		} else if place == "" && strings.HasPrefix(frame.Function, "nsstar/") {
			place = fmt.Sprintf("%s:%d", frame.File, frame.Line)
		}
	}
	return place
}
