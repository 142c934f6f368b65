package robustness

import (
	"fmt"
	"math/rand/v2"
	goruntime "runtime"
	"slices"
	"strings"
	"testing"

	"go.starlark.net/starlark"

	"nsstar/stdlib/object"
)

// A prober tries one member of a module.
type prober struct {
	t           *testing.T
	rand        *rand.Rand
	in          *object.Interp
	environment starlark.Value
	plausible   *starlark.Dict
	wrong       starlark.Tuple
	env         starlark.Value
	methods     map[string][]object.Parameter // by class and name
	err         error                         // of the last thing done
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

// use tries some of a value's attributes and methods, and then takes a few steps of the simulation.
func (p *prober) use(v starlark.Value) {
	p.do("repr", func() (starlark.Value, error) { return starlark.String(object.Repr(v)), nil })
	holder, ok := v.(starlark.HasAttrs)
	if !ok {
		return
	}
	p.connect(v)
	names := slices.Clone(holder.AttrNames())
	p.rand.Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
	for _, name := range names[:min(len(names), 12)] {
		attr := p.do("."+name, func() (starlark.Value, error) { return p.in.GetAttr(v, name) })
		if attr != nil && object.IsCallable(attr) {
			p.call("."+name, attr, p.paramsOf(v, name))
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

// connect gives an element somewhere to send, and a few packets.
func (p *prober) connect(v starlark.Value) {
	if o, ok := v.(*object.Object); ok && o.Class().Defines("put") {
		p.do("connect", func() (starlark.Value, error) { return nil, o.SetField("out", p.plausibly("element")) })
		for range 3 {
			p.do("put", func() (starlark.Value, error) { return o.CallMethod("put", p.plausibly("packet")) })
		}
	}
}

// plausibly returns a new value for a key of the table plausible, or nil.
func (p *prober) plausibly(key string) starlark.Value {
	if maker, found, _ := p.plausible.Get(starlark.String(key)); found {
		return p.make(maker)
	}
	return nil
}

// call calls fn. While the error blames one argument, it tries again with another value for that.
func (p *prober) call(name string, fn starlark.Value, params []object.Parameter) starlark.Value {
	all := len(params)
	params = slices.DeleteFunc(slices.Clone(params), func(param object.Parameter) bool {
		optional := param.Default != "" || strings.HasPrefix(param.Name, "*")
		return strings.HasPrefix(param.Name, "**") || optional && p.rand.IntN(all) > 1
	})
	values := make([]starlark.Value, len(params))
	for i, param := range params {
		values[i] = p.argument(param, len(params))
	}
	for range 20 {
		result := p.callWith(name, fn, params, values)
		blamed := slices.IndexFunc(params, func(param object.Parameter) bool {
			return p.err != nil && strings.Contains(p.err.Error(), "(): "+param.Name+": ")
		})
		if blamed < 0 {
			return result
		}
		p.trail = p.trail[:len(p.trail)-1]
		values[blamed] = p.argument(params[blamed], 1)
	}
	return nil
}

func (p *prober) callWith(name string, fn starlark.Value, params []object.Parameter, values []starlark.Value) starlark.Value {
	var args starlark.Tuple
	var kwargs []starlark.Tuple
	var words []string
	for i, v := range values {
		if param := params[i]; param.Default != "" || param.KeywordOnly {
			kwargs, words = append(kwargs, starlark.Tuple{starlark.String(param.Name), v}), append(words, param.Name+"="+brief(v))
		} else {
			args, words = append(args, v), append(words, brief(v))
		}
	}
	return p.do(name+"("+strings.Join(words, ", ")+")", func() (starlark.Value, error) { return p.in.CallKw(fn, args, kwargs) })
}

// paramsOf returns the parameters of a method, or a few nameless ones if no module declares its class.
func (p *prober) paramsOf(v starlark.Value, method string) []object.Parameter {
	for _, class := range p.in.TypeOf(v).MRO() {
		if params, ok := p.methods[class.Name()+"."+method]; ok {
			return params
		}
	}
	return make([]object.Parameter, p.rand.IntN(3))
}

// argument is wrong about once in a call, so that the others let it get far.
func (p *prober) argument(param object.Parameter, of int) starlark.Value {
	if p.rand.IntN(of+1) > 0 {
		for _, key := range slices.Concat([]string{param.Name}, strings.Fields(strings.ToLower(param.Type))) {
			if v := p.plausibly(key); v != nil {
				return v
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
	if p.err = object.Try(func() (err error) { v, err = f(); return err }); p.err != nil {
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
