package vm

import (
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"nsstar/internal/suggest"
	"nsstar/stdlib/hashed"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/show"
	"nsstar/stdlib/unboxed"
)

// A binding gives the arguments of one call to a function's parameters: first
// those by position, then those by name.
type binding struct {
	*frame
	given    int // by position
	rest     starlark.Tuple
	keywords *hashed.Dict
}

func (b *binding) positional(v unboxed.Value) {
	if b.given < b.fn.proto.Positional {
		b.regs()[b.given] = v
	} else {
		b.rest = append(b.rest, v.Box())
	}
	b.given++
}

func (b *binding) named(name string, v unboxed.Value) error {
	p := b.fn.proto
	switch i := slices.Index(p.Params, name); {
	case i >= p.ByPosition && b.regs()[i].Empty():
		b.regs()[i] = v
		return nil
	case i >= p.ByPosition:
		return b.refuse("got multiple values for argument '%s'", name)
	case p.Keywords:
		if b.keywords == nil {
			b.keywords = new(hashed.Dict)
		}
		return b.keywords.SetKey(starlark.String(name), v.Box())
	case i >= 0:
		return b.refuse("got some positional-only arguments passed as keyword arguments: '%s'", name)
	}
	return raise.Hinted(b.refuse("got an unexpected keyword argument '%s'", name), func() string { return suggest.DidYouMean(name, p.Params) })
}

// finish supplies the defaults, *args and **kwargs.
func (b *binding) finish() error {
	p := b.fn.proto
	if b.rest != nil && !p.Rest {
		return b.tooMany()
	}
	if given := min(b.given, p.Positional); given < len(p.Params) {
		for i, param := range p.Optional {
			if b.regs()[param].Empty() {
				b.regs()[param] = b.fn.defaults[i]
			}
		}
		for _, v := range b.regs()[given:len(p.Params)] {
			if v.Empty() {
				return b.missing()
			}
		}
	}
	i := len(p.Params)
	if p.Rest {
		b.regs()[i] = unboxed.Ref(slices.Clip(b.rest))
		i++
	}
	if p.Keywords {
		if b.keywords == nil {
			b.keywords = new(hashed.Dict)
		}
		b.regs()[i] = unboxed.Ref(b.keywords)
	}
	if b.fn.watch != nil && p.Positional >= 2 {
		b.fn.watch(b.regs()[0].Box(), b.regs()[1].Box())
	}
	return nil
}

func (b *binding) refuse(format string, args ...any) error {
	return raise.TypeError.Errorf("%s() %s", b.fn.proto.Qualified, fmt.Sprintf(format, args...))
}

func plural(n int) string {
	if n == 1 {
		return ""
	}
	return "s"
}

func (b *binding) tooMany() error {
	p := b.fn.proto
	takes, verb := fmt.Sprintf("%d positional argument%s", p.Positional, plural(p.Positional)), "were"
	if len(p.Optional) > 0 && p.Optional[0] < p.Positional {
		takes = fmt.Sprintf("from %d to %d positional arguments", p.Optional[0], p.Positional)
	}
	if b.given == 1 {
		verb = "was"
	}
	return b.refuse("takes %s but %d %s given", takes, b.given, verb)
}

func (b *binding) missing() error {
	p := b.fn.proto
	var names []string
	kind := "positional"
	for i, name := range p.Params {
		if i == p.Positional {
			if names != nil {
				break
			}
			kind = "keyword-only"
		}
		if b.regs()[i].Empty() {
			names = append(names, "'"+name+"'")
		}
	}
	list := strings.Join(names, " and ")
	if last := len(names) - 1; last > 1 {
		list = strings.Join(names[:last], ", ") + ", and " + names[last]
	}
	return b.refuse("missing %d required %s argument%s: %s", len(names), kind, plural(len(names)), list)
}

// bind returns the frame of a call whose arguments Go code holds. self may be nil.
func (fn *Function) bind(self starlark.Value, args starlark.Tuple, kwargs []starlark.Tuple) (*frame, error) {
	b := binding{frame: newFrame(fn)}
	if self == nil && len(args) == int(fn.arity) && len(kwargs) == 0 {
		for i, arg := range args {
			b.regs()[i] = unboxed.Of(arg)
		}
		return b.frame, nil
	}
	if self != nil {
		b.positional(unboxed.Of(self))
	}
	for _, arg := range args {
		b.positional(unboxed.Of(arg))
	}
	for _, pair := range kwargs {
		if err := b.named(show.Str(pair[0]), unboxed.Of(pair[1])); err != nil {
			return nil, err
		}
	}
	if b.given == int(fn.arity) {
		return b.frame, nil
	}
	return b.frame, b.finish()
}

// bindSite returns the frame of a call whose arguments are in the registers of f. self may be empty.
func (fn *Function) bindSite(self unboxed.Value, f *frame, site *Site) (*frame, error) {
	callee := newFrame(fn)
	if p := site.plan; p != nil && p.proto == fn.proto && p.takesSelf != self.Empty() && fn.watch == nil {
		from, to := f.registers(), callee.registers()
		*to.at(0) = self
		for i, reg := range p.params {
			*to.at(reg) = *from.at(site.Args[i])
		}
		for _, i := range p.defaults {
			callee.regs()[p.proto.Optional[i]] = fn.defaults[i]
		}
		return callee, nil
	}
	b := binding{frame: callee}
	if !self.Empty() {
		b.positional(self)
	}
	n := len(site.Args) - len(site.Names)
	for _, reg := range site.Args[:n] {
		b.positional(*f.at(reg))
	}
	for i, name := range site.Names {
		if err := b.named(name, *f.at(site.Args[n+i])); err != nil {
			return nil, err
		}
	}
	err := b.finish()
	if p := fn.proto; err == nil && site.plan == nil && !p.Rest && !p.Keywords {
		site.plan = newPlan(p, site, !self.Empty())
	}
	return callee, err
}

// A plan says where the arguments of a site go in the first function that it called.
type plan struct {
	proto     *Proto
	takesSelf bool
	params    []Reg // for each of the site's Args
	defaults  []int // the numbers of those that are needed
}

func newPlan(callee *Proto, site *Site, takesSelf bool) *plan {
	p, first := &plan{proto: callee, takesSelf: takesSelf}, unboxed.Bit(takesSelf)
	for i := range len(site.Args) - len(site.Names) {
		p.params = append(p.params, Reg(first+i)*RegSize)
	}
	for _, name := range site.Names {
		p.params = append(p.params, Reg(slices.Index(callee.Params, name))*RegSize)
	}
	for i, param := range callee.Optional {
		if param >= first && !slices.Contains(p.params, Reg(param)*RegSize) {
			p.defaults = append(p.defaults, i)
		}
	}
	return p
}
