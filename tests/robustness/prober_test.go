package robustness

import (
	"fmt"
	"math/rand/v2"
	goruntime "runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"go.starlark.net/starlark"

	"nsstar/stdlib/hashed"
	"nsstar/stdlib/object"
	"nsstar/stdlib/outline"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/show"
)

// turn is how long one try may take. Some never end, as env.run() with an endless source.
const turn = 200 * time.Millisecond

// A prober tries one member of a module, or one specimen of a class.
type prober struct {
	t           *testing.T
	subject     string
	clock       *time.Timer // ends the run
	rand        *rand.Rand
	in          *object.Interp
	environment starlark.Value
	plausible   *hashed.Dict
	wrong       starlark.Tuple
	addresses   *hashed.Dict
	specimens   *hashed.Dict
	sockets     bool // the run may open them
	env         starlark.Value
	methods     map[string][]outline.Parameter // by class and name
	err         error                          // of the last thing done
	trail       []string                       // what has been done since env was made
	seen        map[string]bool                // the places that have panicked
}

// reset starts a new environment, or returns the reason why the run is over.
func (p *prober) reset() (err error) {
	if err = p.in.Poll(); err == nil {
		p.trail = nil
		p.clock.Reset(turn)
		p.env, err = p.in.Call(p.environment)
	}
	return err
}

func (p *prober) lookUp(module, name string) (starlark.Value, error) {
	namespace, err := p.in.Import(module)
	if err != nil {
		return nil, err
	}
	return namespace.Attr(name)
}

// use tries some of a value's attributes and methods, and then lets it work.
func (p *prober) use(v starlark.Value) {
	names := attributes(v)
	p.rand.Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
	p.connect(v)
	for _, name := range names[:min(len(names), 6)] {
		p.misuse(v, name)
	}
	p.work(v)
}

func attributes(v starlark.Value) []string {
	if holder, ok := v.(starlark.HasAttrs); ok {
		return slices.Clone(holder.AttrNames())
	}
	return nil
}

// misuse calls a method or sets an attribute. It reports false if there is no point in doing so again.
func (p *prober) misuse(v starlark.Value, name string) (again bool) {
	attr := p.do("."+name, func() (starlark.Value, error) { return p.in.GetAttr(v, name) })
	if params, declared := p.paramsOf(v, name); attr != nil && object.IsCallable(attr) && (params != nil || !declared) {
		p.show(p.call("."+name, attr, params))
		return len(params) > 0 || !declared
	}
	p.show(attr)
	value := p.any()
	p.do("."+name+" = "+brief(value), func() (starlark.Value, error) { return nil, p.in.SetAttr(v, name, value) })
	return p.err == nil || !p.in.Matches(p.err, raise.AttributeError)
}

func (p *prober) show(v starlark.Value) {
	if v != nil {
		p.do("repr", func() (starlark.Value, error) { return starlark.String(show.Repr(v)), nil })
	}
}

// work gives an element a few packets, and takes a few steps of the simulation.
func (p *prober) work(v starlark.Value) {
	p.show(v)
	p.feed(v)
	if p.sockets {
		return // A step would wait for the real world.
	}
	for range 20 {
		if p.do("step", func() (starlark.Value, error) { return p.env.(*object.Object).CallMethod("step") }) == nil {
			break
		}
	}
}

// connect gives an element that has nowhere to send a port, and a few packets.
func (p *prober) connect(v starlark.Value) {
	if o, ok := v.(*object.Object); ok && o.Class().Defines("out") {
		if p.do(".out", func() (starlark.Value, error) { return p.in.GetAttr(v, "out") }) == starlark.None {
			p.do("connect", func() (starlark.Value, error) { return nil, o.SetField("out", p.plausibly("element")) })
		}
	}
	p.feed(v)
}

func (p *prober) feed(v starlark.Value) {
	if o, ok := v.(*object.Object); ok && o.Class().Defines("put") {
		for range 2 {
			p.do("put", func() (starlark.Value, error) { return o.CallMethod("put", p.plausibly("packet")) })
		}
	}
}

// plausibly returns a new value for a key of the table plausible, or nil.
func (p *prober) plausibly(key string) starlark.Value { return p.from(p.plausible, key) }

func (p *prober) from(makers *hashed.Dict, key string) starlark.Value {
	if maker, found, _ := makers.Get(starlark.String(key)); found {
		return p.make(maker)
	}
	return nil
}

// call calls fn. While the error blames one argument, it tries again with another value for that.
func (p *prober) call(name string, fn starlark.Value, params []outline.Parameter) starlark.Value {
	all := len(params)
	params = slices.DeleteFunc(slices.Clone(params), func(param outline.Parameter) bool {
		optional := param.Default != "" || strings.HasPrefix(param.Name, "*")
		return strings.HasPrefix(param.Name, "**") || optional && !p.isAddress(param) && p.rand.IntN(all) > 1
	})
	values := make([]starlark.Value, len(params))
	for i, param := range params {
		values[i] = p.argument(param, len(params))
	}
	for range 20 {
		result := p.callWith(name, fn, params, values)
		blamed := slices.IndexFunc(params, func(param outline.Parameter) bool {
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

func (p *prober) callWith(name string, fn starlark.Value, params []outline.Parameter, values []starlark.Value) starlark.Value {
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

// paramsOf returns the parameters of a method, which are nil for an attribute.
// If no module declares the class, it makes up a few nameless ones.
func (p *prober) paramsOf(v starlark.Value, name string) (params []outline.Parameter, declared bool) {
	for _, class := range p.in.TypeOf(v).MRO() {
		if params, ok := p.methods[class.Name()+"."+name]; ok {
			return params, true
		}
	}
	return make([]outline.Parameter, p.rand.IntN(4)), false
}

func (p *prober) isAddress(param outline.Parameter) bool {
	_, found, _ := p.addresses.Get(starlark.String(param.Name))
	return p.sockets && found
}

// argument is wrong about once in a call, so that the others let it get far.
func (p *prober) argument(param outline.Parameter, of int) starlark.Value {
	if p.isAddress(param) {
		return p.from(p.addresses, param.Name)
	}
	if p.rand.IntN(of+1) > 0 {
		if v := p.likely(param); v != nil {
			return v
		}
	}
	return p.any()
}

// likely returns a value that a parameter is likely to accept, or nil.
func (p *prober) likely(param outline.Parameter) starlark.Value {
	for _, key := range slices.Concat([]string{param.Name}, strings.Fields(strings.ToLower(param.Type))) {
		if v := p.plausibly(key); v != nil {
			return v
		}
	}
	return nil
}

func (p *prober) any() starlark.Value { return p.make(p.wrong[p.rand.IntN(len(p.wrong))]) }

func (p *prober) make(maker starlark.Value) starlark.Value {
	var v starlark.Value
	if err := raise.Try(func() (err error) { v, err = p.in.Call(maker, p.env); return err }); err != nil {
		return starlark.None // An earlier call has spoiled the environment.
	}
	return v
}

func brief(v starlark.Value) (text string) {
	_ = raise.Try(func() error { text = show.Brief(v); return nil })
	return text
}

// do returns what f does, or nil if it fails.
func (p *prober) do(what string, f func() (starlark.Value, error)) (v starlark.Value) {
	p.trail = append(p.trail, what)
	defer func() {
		if r := recover(); r != nil {
			if place := panicPlace(); !p.seen[place] {
				p.seen[place] = true
				p.t.Errorf("%s: panic at %s: %v\nafter %s", p.subject, place, r, strings.Join(p.trail, "; "))
			}
		}
	}()
	if p.err = raise.Try(func() (err error) { v, err = f(); return err }); p.err != nil {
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
