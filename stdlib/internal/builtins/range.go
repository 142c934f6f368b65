package builtins

import (
	"fmt"
	"math"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
)

// intRange is Python's range. Starlark's lacks the attributes, and finds 1.5 in range(3).
type intRange struct {
	start, stop, step, length int
}

func newRange(in *object.Interp, args object.Args) (starlark.Value, error) {
	if n := len(args.Rest); n < 1 || n > 3 {
		return nil, raise.TypeError.Errorf("range expected 1 to 3 arguments, got %d", n)
	}
	bounds := [3]int{0, 0, 1}
	for i, v := range args.Rest {
		bounds[i] = py.As(in, object.Int, v)
	}
	start, stop, step := bounds[0], bounds[1], bounds[2]
	if len(args.Rest) == 1 {
		start, stop = 0, start
	}
	if step == 0 {
		return nil, raise.ValueError.Errorf("range() arg 3 must not be zero")
	}
	r := makeRange(start, stop, step)
	if r.length < 0 {
		return nil, raise.OverflowError.Errorf("a range can have at most %d items", math.MaxInt)
	}
	return r, nil
}

func makeRange(start, stop, step int) *intRange {
	r := &intRange{start: start, stop: stop, step: step}
	switch {
	case step > 0 && start < stop:
		r.length = int(uint(stop-start-1)/uint(step) + 1)
	case step < 0 && start > stop:
		r.length = int(uint(start-stop-1)/uint(-step) + 1)
	}
	return r
}

func (r *intRange) Type() string               { return "range" }
func (r *intRange) Freeze()                    {}
func (r *intRange) Truth() starlark.Bool       { return r.length > 0 }
func (r *intRange) Hash() (uint32, error)      { return uint32(r.length), nil }
func (r *intRange) Len() int                   { return r.length }
func (r *intRange) Index(i int) starlark.Value { return starlark.MakeInt(r.start + i*r.step) }
func (r *intRange) Iterate() starlark.Iterator { return &rangeIterator{r.start, r.step, r.length} }
func (r *intRange) AttrNames() []string        { return []string{"count", "index", "start", "step", "stop"} }

// Steps lets a loop count without an iterator.
func (r *intRange) Steps() (start, step, n int) { return r.start, r.step, r.length }

func (r *intRange) String() string {
	if r.step == 1 {
		return fmt.Sprintf("range(%d, %d)", r.start, r.stop)
	}
	return fmt.Sprintf("range(%d, %d, %d)", r.start, r.stop, r.step)
}

func (r *intRange) Slice(start, end, step int) starlark.Value {
	return makeRange(r.start+start*r.step, r.start+end*r.step, r.step*step)
}

func (r *intRange) Has(v starlark.Value) (bool, error) { return r.find(v) >= 0, nil }

// find returns the index of v, or −1.
func (r *intRange) find(v starlark.Value) int {
	if x, ok := object.Bare(v).(starlark.Float); ok && math.Mod(float64(x), 1) == 0 {
		v, _ = py.Truncate(float64(x))
	}
	n, err := object.Int.From(object.Site{}, v)
	if i := (n - r.start) / r.step; err == nil && 0 <= i && i < r.length && r.start+i*r.step == n {
		return i
	}
	return -1
}

func (r *intRange) CompareSameType(op syntax.Token, y starlark.Value, _ int) (bool, error) {
	other, ok := y.(*intRange)
	if !ok || op != syntax.EQL && op != syntax.NEQ {
		return false, raise.TypeError.Errorf("'%s' not supported between instances of 'range'", op)
	}
	same := r.length == other.length && (r.length < 1 || r.start == other.start) && (r.length < 2 || r.step == other.step)
	return same == (op == syntax.EQL), nil
}

func (r *intRange) Attr(name string) (starlark.Value, error) {
	switch name {
	case "start":
		return starlark.MakeInt(r.start), nil
	case "stop":
		return starlark.MakeInt(r.stop), nil
	case "step":
		return starlark.MakeInt(r.step), nil
	case "count", "index":
		return starlark.NewBuiltin(name, r.index), nil
	}
	return nil, nil
}

func (r *intRange) index(_ *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	var v starlark.Value
	if err := starlark.UnpackPositionalArgs(b.Name(), args, kwargs, 1, &v); err != nil {
		return nil, err
	}
	if i := r.find(v); b.Name() == "count" {
		return starlark.MakeInt(min(i+1, 1)), nil
	} else if i >= 0 {
		return starlark.MakeInt(i), nil
	}
	return nil, raise.ValueError.Errorf("range.index(x): x not in range")
}

type rangeIterator struct{ next, step, left int }

func (*rangeIterator) Done() {}

func (it *rangeIterator) Next(p *starlark.Value) bool {
	if it.left == 0 {
		return false
	}
	*p = starlark.MakeInt(it.next)
	it.next += it.step
	it.left--
	return true
}
