package nsbind

import (
	"math"

	"go.starlark.net/starlark"

	"nsstar/bindings/internal/convert"
	"nsstar/elements"
	"nsstar/kernel"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
)

// weights is a script's list or dict of weights, priorities or vticks. As an
// elements.Weights it is live. The ports of a switch share one.
type weights struct {
	in    *object.Interp
	value starlark.Value // as the script gave it
	// One of list and dict is set.
	list starlark.Indexable
	dict starlark.IterableMapping

	// What follows is fixed when a scheduler is made, as it is in ns.py.
	frozen *elements.WeightTable
	least  kernel.Num
	levels []kernel.Num // the distinct values, in order of appearance
}

// weightsConverter takes a list or dict of numbers that satisfy number.
func weightsConverter(number convert.Quantity) object.Converter[*weights] {
	return object.Converter[*weights]{
		Type: "list or dict",
		To:   func(_ object.Site, w *weights) starlark.Value { return w.value },
		From: func(at object.Site, v starlark.Value) (*weights, error) {
			w := &weights{in: at.In, value: v}
			switch table := object.Plain(v).(type) {
			case starlark.String, starlark.Bytes:
			case starlark.IterableMapping:
				w.dict = v.(starlark.IterableMapping)
			case starlark.Indexable:
				w.list = table
			}
			if w.list == nil && w.dict == nil {
				return nil, raise.ValueError.Errorf("got %s, want a list or a dict, with a number for each flow or class", object.TypeName(v))
			}
			for _, class := range w.Classes() {
				if _, err := number.From(at, w.find(class)); err != nil {
					return nil, raise.ValueError.Errorf("for class %s: %w", convert.IDValue(at.In, class), err)
				}
			}
			return w, nil
		},
	}
}

func positiveWeights() object.Converter[*weights] {
	number := object.Num.Where("a finite number, more than zero", func(x kernel.Num) bool { return x.Float > 0 && !math.IsInf(x.Float, 0) })
	return weightsConverter(number).Where("at least one number", func(w *weights) bool { return starlark.Len(w.value) != 0 })
}

func priorities() object.Converter[*weights] {
	return weightsConverter(object.Num.Where("a number", func(x kernel.Num) bool { return !math.IsNaN(x.Float) }))
}

// find returns the script's value for a class, or nil.
func (w *weights) find(class elements.ID) starlark.Value {
	if w.list != nil {
		if i, ok := class.Number(); ok && i >= 0 && i < w.list.Len() {
			return w.list.Index(i)
		}
		return nil
	}
	v, found, err := w.dict.Get(convert.IDValue(w.in, class))
	if err != nil && !w.in.Matches(err, raise.KeyError) {
		w.in.Abort(err)
	}
	if !found || err != nil {
		return nil
	}
	return v
}

// Weight gives NaN for what is not a number, which every discipline refuses.
func (w *weights) Weight(class elements.ID) (kernel.Num, bool) {
	v := w.find(class)
	if v == nil {
		v = w.find(convert.Twin(w.in, class))
	}
	if v == nil {
		return kernel.Num{}, false
	}
	if x, ok := object.AsNum(v); ok {
		return x, true
	}
	return kernel.Float(math.NaN()), true
}

func (w *weights) Classes() (classes []elements.ID) {
	if w.list != nil {
		return make(elements.WeightList, w.list.Len()).Classes()
	}
	for _, pair := range w.dict.Items() {
		class, err := convert.IDOf(w.in, pair[0])
		convert.Check(err)
		classes = append(classes, class)
	}
	return classes
}

// freeze fills in frozen, least and levels, once.
func (w *weights) freeze() {
	if w.frozen != nil {
		return
	}
	w.frozen = new(elements.WeightTable)
	seen := map[float64]bool{}
	for _, class := range w.Classes() {
		x, _ := w.Weight(class)
		w.frozen.Set(class, x)
		if !seen[x.Float] {
			seen[x.Float], w.levels = true, append(w.levels, x)
		}
	}
	w.least = elements.LeastWeight(w.frozen)
}

// fixedWeights are the weights as they were when a scheduler was made.
type fixedWeights struct {
	*elements.WeightTable
	in *object.Interp
}

func (w fixedWeights) Weight(class elements.ID) (kernel.Num, bool) {
	if x, ok := w.WeightTable.Weight(class); ok {
		return x, true
	}
	return w.WeightTable.Weight(convert.Twin(w.in, class))
}
