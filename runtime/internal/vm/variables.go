package vm

import (
	"slices"

	"go.starlark.net/starlark"

	"nsstar/internal/suggest"
	"nsstar/stdlib/hashed"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/unboxed"
)

func check(_ *Machine, _ *frame, in *Instr) (*Instr, error) {
	return nil, raise.UnboundLocalError.Errorf("cannot access local variable '%s' where it is not associated with a value", in.Site.Name)
}

func unboundCell(m *Machine, f *frame, in *Instr) (*Instr, error) {
	if in.Op == GetCell {
		return check(m, f, in)
	}
	return nil, raise.NameError.Errorf("cannot access free variable '%s' where it is not associated with a value in enclosing scope", in.Site.Name)
}

func getGlobal(m *Machine, f *frame, in *Instr) (*Instr, error) {
	p, name := f.fn.proto, in.Site.Name
	v, err := p.Module.Member(name)
	if v == nil && err == nil {
		v, err = m.builtinFor(p.Unit, name)
		in.Site.member = m.builtins.Cell(name)
	}
	if v == nil && err == nil {
		err = m.undefined(p, name)
	}
	return f.set(in, v, err)
}

// builtinFor returns the builtin of that name, or nil. Only a Starlark file has those that are Starlark's own.
func (m *Machine) builtinFor(file *Unit, name string) (starlark.Value, error) {
	v, err := m.builtins.Member(name)
	if v == nil && err == nil && file.Starlark {
		v = starlark.Universe[name]
	}
	return v, err
}

func (m *Machine) undefined(p *Proto, name string) error {
	return raise.Hinted(raise.NameError.Errorf("name '%s' is not defined", name), func() string {
		var locals []string
		for _, v := range p.Locals {
			locals = append(locals, v.Name)
		}
		return suggest.DidYouMean(name, slices.Concat(locals, p.Module.AttrNames(), m.builtins.AttrNames()))
	})
}

func delGlobal(m *Machine, f *frame, in *Instr) (*Instr, error) {
	if in.Site.Cell.Value.Empty() {
		return nil, m.undefined(f.fn.proto, in.Site.Name)
	}
	in.Site.Cell.Value = unboxed.Value{}
	return in.next(), nil
}

func newCell(_ *Machine, f *frame, in *Instr) (*Instr, error) {
	*f.at(in.A) = unboxed.Ref(&unboxed.Cell{Value: *f.at(in.A)})
	return in.next(), nil
}

func getName(_ *Machine, f *frame, in *Instr) (*Instr, error) {
	v, err := f.at(in.B).Ref().(*hashed.Dict).GetString(in.Site.Name)
	if v == nil {
		return in.next(), err
	}
	*f.at(in.C) = unboxed.Of(v)
	return in.target(), nil
}
