package numeric

import (
	"slices"

	"go.starlark.net/starlark"

	"nsstar/kernel/random"
	"nsstar/stdlib/host"
	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
	"nsstar/stdlib/ops"
	"nsstar/stdlib/raise"
)

func sequenceDraws() []draw {
	return []draw{
		{name: "choice", params: py.Params("seq"), call: choice, doc: "One item of a sequence."},
		{name: "choices", call: choices, doc: "A list of k items, drawn with replacement.", params: object.Rows{
			py.Any("population"), py.Maybe("weights"), py.Maybe("cum_weights").KeywordOnly(), py.IntOr("k", 1).KeywordOnly(),
		}},
		{name: "sample", params: object.Rows{py.Any("population"), py.Int("k"), py.Maybe("counts").KeywordOnly()}, call: sample,
			doc: "A list of k items, drawn without replacement."},
		{name: "shuffle", params: py.Params("x"), call: shuffle, doc: "Shuffles a list in place."},
	}
}

// sequence returns the length of v and a way to read its items.
func sequence(in *object.Interp, v starlark.Value) (n int, item func(i int) starlark.Value) {
	if _, isText := object.Bare(v).(starlark.String); isText {
		v = starlark.Tuple(py.Collect(in, v))
	}
	if seq, ok := v.(starlark.Indexable); ok {
		return seq.Len(), seq.Index
	}
	if _, ok := v.(starlark.Mapping); !ok || starlark.Len(v) < 0 {
		in.Abort(object.WrongType(v, "a sequence, such as a list"))
	}
	return starlark.Len(v), func(i int) starlark.Value {
		item, err := ops.Item(in, v, starlark.MakeInt(i))
		py.Check(in, err)
		return item
	}
}

func errEmpty() error { return raise.IndexError.Errorf("Cannot choose from an empty sequence") }

func choice(r *random.Rand, args object.Args) (starlark.Value, error) {
	n, item := sequence(args.In, args.At(0))
	if n == 0 {
		return nil, errEmpty()
	}
	return item(r.RandBelow(n)), nil
}

func choices(r *random.Rand, args object.Args) (starlark.Value, error) {
	n, item := sequence(args.In, args.At(0))
	k := max(args.Int(3), 0)
	py.Check(args.In, args.In.Reserve(k, host.ItemSize))
	if n == 0 && k > 0 {
		return nil, errEmpty()
	}
	pick := func() int { return int(r.Float64() * float64(n)) }
	if py.Given(args, 1) != nil || py.Given(args, 2) != nil {
		cumulative, err := cumulativeWeights(args, n)
		if err != nil {
			return nil, err
		}
		pick = func() int { return r.Weighted(cumulative) }
	}
	picked := make([]starlark.Value, k)
	for i := range picked {
		picked[i] = item(pick())
	}
	return starlark.NewList(picked), nil
}

func cumulativeWeights(args object.Args, n int) (totals []float64, err error) {
	switch weights, given := py.Given(args, 1), py.Given(args, 2); {
	case weights == nil:
		totals = py.Floats(args.In, given)
	case given != nil:
		return nil, raise.TypeError.Errorf("Cannot specify both weights and cumulative weights")
	default:
		totals = slices.Clone(py.Floats(args.In, weights))
		for i := 1; i < len(totals); i++ {
			totals[i] += totals[i-1]
		}
	}
	switch {
	case len(totals) != n:
		err = raise.ValueError.Errorf("The number of weights does not match the population")
	case n == 0 || totals[n-1] <= 0 || !py.IsFinite(totals[n-1]):
		err = raise.ValueError.Errorf("Total of weights must be finite and greater than zero")
	}
	return totals, err
}

func sample(r *random.Rand, args object.Args) (starlark.Value, error) {
	if py.IsMapping(args.At(0)) {
		return nil, object.WrongType(args.At(0), "a sequence, such as a list")
	}
	n, item := sequence(args.In, args.At(0))
	if counts := py.Given(args, 2); counts != nil {
		ends := py.As(args.In, object.SliceOf(py.Count), counts)
		if len(ends) != n {
			return nil, raise.ValueError.Errorf("The number of counts does not match the population")
		}
		n = 0
		for i, count := range ends {
			n += count
			ends[i] = n
		}
		distinct := item
		item = func(i int) starlark.Value {
			at, _ := slices.BinarySearch(ends, i+1)
			return distinct(at)
		}
	}
	k := args.Int(1)
	if k < 0 || k > n {
		return nil, raise.ValueError.Errorf("Sample larger than population or is negative")
	}
	py.Check(args.In, args.In.Reserve(k, host.ItemSize))
	picked := make([]starlark.Value, k)
	for i, from := range r.Sample(n, k) {
		picked[i] = item(from)
	}
	return starlark.NewList(picked), nil
}

func shuffle(r *random.Rand, args object.Args) (starlark.Value, error) {
	n, item := sequence(args.In, args.At(0))
	var set func(i int, v starlark.Value) error
	switch x := args.At(0).(type) {
	case starlark.HasSetIndex:
		set = x.SetIndex
	case starlark.HasSetKey:
		set = func(i int, v starlark.Value) error { return x.SetKey(starlark.MakeInt(i), v) }
	default:
		return nil, object.WrongType(x, "a list")
	}
	r.Shuffle(n, func(i, j int) {
		a, b := item(i), item(j)
		py.Check(args.In, set(i, b))
		py.Check(args.In, set(j, a))
	})
	return nil, nil
}
