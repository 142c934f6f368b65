package unboxed

import "go.starlark.net/starlark"

// A Cell is a variable that outlives a call: a module's, or one that a nested function uses.
type Cell struct{ Value Value }

func (*Cell) String() string { return "<cell>" }

// Type implements starlark.Value.
func (*Cell) Type() string { return "cell" }

// Freeze implements starlark.Value.
func (*Cell) Freeze() {}

// Truth implements starlark.Value.
func (*Cell) Truth() starlark.Bool { return true }

// Hash implements starlark.Value.
func (*Cell) Hash() (uint32, error) { return 0, nil }

// Cell returns v, which must be a *Cell.
func (v Value) Cell() *Cell { return (*Cell)(v.ref) }
