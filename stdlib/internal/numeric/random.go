package numeric

import (
	"fmt"
	"slices"

	"go.starlark.net/starlark"

	"nsstar/kernel/random"
	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
	"nsstar/stdlib/ops"
	"nsstar/stdlib/raise"
)

// A draw is both a function of the module random and a method of random.Random.
type draw struct {
	name   string
	params object.Rows
	call   func(r *random.Rand, args object.Args) (starlark.Value, error)
	doc    string
	form   func(r *random.Rand) py.Numeric // nil if there is no plain Go form
}

func draws() []draw { return slices.Concat(stateDraws(), variates(), integerDraws(), sequenceDraws()) }

func randomModule() *object.Module {
	class := &object.Table[random.Rand]{
		Name: "Random", Doc: "A generator of its own, with the module's functions as methods.",
		Rows: object.Rows{py.Maybe("x")}, New: newRandom,
	}
	members := []object.Member{class}
	for _, d := range draws() {
		f := object.Func(d.name, d.params, func(in *object.Interp, args object.Args) (starlark.Value, error) {
			return d.call(py.Random(in), args)
		}, d.doc)
		if d.form != nil {
			f.Tagged(py.NumericTag(func(in *object.Interp) py.Numeric { return d.form(py.Random(in)) }))
		}
		members = append(members, f)
		class.Rows = append(class.Rows, object.Method(d.name, d.params,
			func(_ *object.Object, r *random.Rand, args object.Args) (starlark.Value, error) {
				return d.call(r, args)
			}, d.doc))
	}
	return &object.Module{Name: "random", Doc: "Random numbers: the same as CPython draws for the same seed.", Members: members}
}

func newRandom(self *object.Object, args object.Args) (*random.Rand, error) {
	if self.Override("random") != nil || self.Override("getrandbits") != nil {
		return nil, raise.NotImplementedError.Errorf("a subclass of Random cannot replace random() or getrandbits()")
	}
	r := new(random.Rand)
	_, err := seed(r, args)
	return r, err
}

// MethodForm returns the plain Go form of a bound method of a random.Random.
func MethodForm(fn starlark.Value) (py.Numeric, bool) {
	if m, ok := fn.(*object.BoundMethod); ok && m.Func.Type() == "method_descriptor" {
		if r, ok := object.Native[random.Rand](m.Self); ok {
			for _, d := range draws() {
				if d.name == m.Name() && d.form != nil {
					return d.form(r), true
				}
			}
		}
	}
	return py.Numeric{}, false
}

func stateDraws() []draw {
	return []draw{
		{name: "seed", params: object.Rows{py.Maybe("a")}, call: seed,
			doc: "Starts the stream again from an int, float, str or bytes. A `--seed` other than 1 is mixed in. With no argument, the seed derives from `--seed` alone."},
		{name: "getstate", call: getState, doc: "A snapshot of the generator, for `setstate`."},
		{name: "setstate", params: object.Rows{object.Arg("state", object.Items)}, call: setState, doc: "Restores a snapshot."},
	}
}

func seed(r *random.Rand, args object.Args) (starlark.Value, error) {
	switch v := py.Number(object.Bare(args.At(0))).(type) {
	case starlark.NoneType:
		r.Seed(py.FreshSeed(args.In))
		return nil, nil
	case starlark.Int:
		r.SeedBig(v.BigInt())
	case starlark.Float:
		r.SeedFloat(float64(v))
	case starlark.String:
		r.SeedString(string(v))
	case starlark.Bytes:
		r.SeedString(string(v))
	default:
		return nil, object.WrongType(v, "a seed: None, an int, a float, a str or bytes")
	}
	if args.In.MixSeed {
		r.SeedString(fmt.Sprint(r.GetRandBits(63), " ", args.In.Seed))
	}
	return nil, nil
}

const stateVersion = 3

func getState(r *random.Rand, _ object.Args) (starlark.Value, error) {
	s := r.State()
	var words starlark.Tuple
	for _, word := range s.Words {
		words = append(words, starlark.MakeUint(uint(word)))
	}
	state := starlark.Tuple{starlark.MakeInt(stateVersion), append(words, starlark.MakeInt(s.Position)), starlark.None}
	if s.HasSpare {
		state[2] = starlark.Float(s.Spare)
	}
	return state, nil
}

func setState(r *random.Rand, args object.Args) (starlark.Value, error) {
	var s random.State
	var words []int
	state := object.Get[starlark.Tuple](args, 0)
	if len(state) == 3 && py.As(args.In, object.Int, state[0]) == stateVersion {
		words = py.As(args.In, object.SliceOf(py.Count), state[1])
	}
	if n := len(s.Words); len(words) != n+1 || words[n] > n || slices.Max(words[:n]) == 0 {
		return nil, raise.ValueError.Errorf("setstate() takes what getstate() returned")
	}
	for i := range s.Words {
		s.Words[i] = uint32(words[i])
	}
	s.Position = words[len(s.Words)]
	if s.HasSpare = state[2] != starlark.None; s.HasSpare {
		s.Spare = py.As(args.In, object.Float, state[2])
	}
	r.SetState(s)
	return nil, nil
}

func integerDraws() []draw {
	bits := py.Count.Where("at most 2**22", func(n int) bool { return n <= ops.MaxIntBits })
	one := starlark.MakeInt(1)
	return []draw{
		{name: "randint", params: py.Params("a", "b"), doc: "An int from a to b, both included.",
			call: func(r *random.Rand, args object.Args) (starlark.Value, error) {
				a, b := integer(args, 0), integer(args, 1)
				if b.Sub(a).Sign() < 0 {
					return nil, emptyRandint(a, b)
				}
				return a.Add(below(r, b.Sub(a).Add(one))), nil
			},
			form: func(r *random.Rand) py.Numeric {
				return py.Numeric{Arity: 2, Ints: true, Call: func(a, b float64) (float64, error) {
					if a > b {
						return 0, emptyRandint(starlark.MakeInt(int(a)), starlark.MakeInt(int(b)))
					}
					return float64(r.RandInt(int(a), int(b))), nil
				}}
			}},
		{name: "randrange", params: object.Rows{py.Any("start"), py.Maybe("stop"), py.Any("step").Default(one)}, call: randRange,
			doc: "An item of the range with these arguments.",
			form: func(r *random.Rand) py.Numeric {
				return py.Numeric{Arity: 1, Ints: true, Call: func(n, _ float64) (float64, error) {
					if n <= 0 {
						return 0, raise.ValueError.Errorf("empty range in randrange(0, %d)", int(n))
					}
					return float64(r.RandBelow(int(n))), nil
				}}
			}},
		{name: "getrandbits", params: object.Rows{object.Arg("k", bits)}, doc: "An int of k random bits.",
			call: func(r *random.Rand, args object.Args) (starlark.Value, error) {
				return starlark.MakeBigInt(r.GetRandBitsBig(args.Int(0))), nil
			}},
		{name: "randbytes", params: object.Rows{object.Arg("n", bits)}, doc: "n random bytes.",
			call: func(r *random.Rand, args object.Args) (starlark.Value, error) {
				data := r.GetRandBitsBig(8 * args.Int(0)).FillBytes(make([]byte, args.Int(0)))
				slices.Reverse(data)
				return starlark.Bytes(data), nil
			}},
		{name: "binomialvariate", doc: "The successes in n trials of probability p.", params: object.Rows{
			object.Arg("n", py.Count).Default(one),
			object.Arg("p", object.Float.Where("a probability", func(p float64) bool { return 0 <= p && p <= 1 })).Default(starlark.Float(0.5)),
		}, call: func(r *random.Rand, args object.Args) (starlark.Value, error) {
			return starlark.MakeInt(r.BinomialVariate(args.Int(0), args.Float(1))), nil
		}},
	}
}

func emptyRandint(a, b starlark.Int) error {
	return raise.ValueError.Errorf("empty range in randint(%s, %s)", a, b)
}

func integer(args object.Args, i int) starlark.Int {
	if n, ok := args.At(i).(starlark.Int); ok {
		return n
	}
	return starlark.MakeInt(py.As(args.In, object.Int, args.At(i)))
}

func below(r *random.Rand, n starlark.Int) starlark.Int {
	if small, ok := n.Int64(); ok {
		return starlark.MakeInt(r.RandBelow(int(small)))
	}
	return starlark.MakeBigInt(r.RandBelowBig(n.BigInt()))
}

func randRange(r *random.Rand, args object.Args) (starlark.Value, error) {
	start, stop, step := starlark.MakeInt(0), integer(args, 0), integer(args, 2)
	if py.Given(args, 1) != nil {
		start, stop = stop, integer(args, 1)
	} else if args.Has(2) {
		return nil, raise.TypeError.Errorf("randrange() needs a stop when it is given a step")
	}
	if step.Sign() == 0 {
		return nil, raise.ValueError.Errorf("zero step for randrange()")
	}
	n := stop.Sub(start).Add(step).Sub(starlark.MakeInt(step.Sign())).Div(step)
	if n.Sign() <= 0 {
		return nil, raise.ValueError.Errorf("empty range in randrange(%s, %s)", start, stop)
	}
	return start.Add(step.Mul(below(r, n))), nil
}
