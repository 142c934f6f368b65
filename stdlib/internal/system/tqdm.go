package system

import (
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"go.starlark.net/starlark"

	"nsstar/kernel"
	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/show"
)

// A bar is a tqdm: a count, and a line that shows it.
type bar struct {
	meter
	iterable, file  starlark.Value
	leave, disabled bool
	minInterval     float64 // seconds
	began, drawn    time.Time
}

// barLine is the line that a run's bars share, so that an inner loop's bar takes the place of the outer's.
type barLine struct {
	owner *bar // nil if the line is empty
	width int
}

func (b *bar) write(in *object.Interp, text string) {
	py.Check(in, Write(in, b.file, text))
}

func (b *bar) draw(in *object.Interp) {
	if b.disabled {
		return
	}
	b.drawn = time.Now()
	line, text := object.State[barLine](in), b.text(in, b.drawn.Sub(b.began).Seconds())
	width := utf8.RuneCountInString(text)
	b.write(in, "\r"+text+strings.Repeat(" ", max(line.width-width, 0)))
	*line = barLine{b, width}
}

// eraseBar clears the line, and returns the bar that was on it.
func eraseBar(in *object.Interp) *bar {
	line := object.State[barLine](in)
	owner := line.owner
	if owner != nil {
		owner.write(in, "\r"+strings.Repeat(" ", line.width)+"\r")
	}
	*line = barLine{}
	return owner
}

func (b *bar) update(in *object.Interp, by kernel.Num) {
	if b.n = b.n.Add(by); !b.disabled && time.Since(b.drawn).Seconds() >= b.minInterval {
		b.draw(in)
	}
}

func (b *bar) close(in *object.Interp) {
	switch line := object.State[barLine](in); {
	case b.disabled:
	case b.leave:
		b.draw(in)
		b.write(in, "\n")
		*line = barLine{}
	case line.owner == b:
		eraseBar(in)
	}
	b.disabled = true
}

// items counts an item when the next is asked for, which is when the loop has done with it.
func (b *bar) items(in *object.Interp) starlark.Value {
	source, step := py.Iter(in, b.iterable), kernel.Int(0)
	return py.NewIterator(in, "generator", func() starlark.Value {
		b.update(in, step)
		step = kernel.Int(1)
		item := source.Step()
		if item == nil {
			b.close(in)
		}
		return item
	})
}

// barsAtExit is set once the end of the run will close the bar that a break has left on the line.
type barsAtExit struct{ set bool }

func startBar(self *object.Object, b *bar) error {
	in := self.Interp()
	if b.file == starlark.None {
		b.file = stream(in, "stderr")
	}
	if b.total == starlark.None {
		if n, err := in.Call(py.Member(in, "builtins", "len"), b.iterable); err == nil {
			b.total = n
		} else if !in.Matches(err, raise.TypeError) {
			return err
		}
	}
	if exit := object.State[barsAtExit](in); !exit.set {
		exit.set = true
		in.AtExit(func() error {
			if owner := object.State[barLine](in).owner; owner != nil {
				owner.close(in)
			}
			return nil
		})
	}
	b.initial, b.began = b.n.Float, time.Now()
	b.draw(in)
	return nil
}

func barTable() *object.Table[bar] {
	type args = object.Args
	none := starlark.None
	method := func(name string, params object.Rows, do func(b *bar, a args), doc string) object.Row {
		return object.Method(name, params, func(_ *object.Object, b *bar, a args) (starlark.Value, error) { do(b, a); return nil, nil }, doc)
	}
	setter := func(name string, first object.Row, set func(b *bar, a args), doc string, more ...object.Row) object.Row {
		return method(name, append(object.Rows{first, py.Flag("refresh", true)}, more...), func(b *bar, a args) {
			if set(b, a); a.Bool(1) {
				b.draw(a.In)
			}
		}, doc)
	}
	text := object.Converter[string]{Type: "str or None", To: object.String.To, From: func(_ object.Site, v starlark.Value) (string, error) {
		if v == none {
			return "", nil
		}
		return show.Str(v), nil
	}}
	truth := object.Converter[bool]{Type: "bool", To: object.Bool.To, From: func(_ object.Site, v starlark.Value) (bool, error) { return bool(v.Truth()), nil }}
	return &object.Table[bar]{
		Name: "tqdm", Doc: "A progress bar on standard error. A loop over it gives the items of `iterable`.", New: object.Zero[bar], Ready: startBar,
		Rows: object.Rows{
			object.Field("iterable", object.Any, func(b *bar) *starlark.Value { return &b.iterable }, "").Default(none),
			object.Field("desc", text, func(b *bar) *string { return &b.desc }, "What stands before the bar.").Default(none),
			object.Field("total", object.Any, func(b *bar) *starlark.Value { return &b.total }, "The count at the end; by default, the length of `iterable`.").Default(none),
			object.Field("leave", truth, func(b *bar) *bool { return &b.leave }, "Whether the line stays when the bar is closed.").Default(starlark.True),
			object.Field("file", object.Any, func(b *bar) *starlark.Value { return &b.file }, "").Default(none),
			object.Field("ncols", object.Optional(object.Int, 0).Where("at most 10000", func(n int) bool { return n <= 10000 }),
				func(b *bar) *int { return &b.columns }, "The width of the line.").Default(none),
			object.Field("mininterval", object.Float, func(b *bar) *float64 { return &b.minInterval }, "The least time between two drawings.").Default(starlark.Float(0.1)),
			object.Field("ascii", truth, func(b *bar) *bool { return &b.ascii }, "").Default(none).KeywordOnly(),
			object.Field("disable", truth, func(b *bar) *bool { return &b.disabled }, "").Default(starlark.False).KeywordOnly(),
			object.Field("unit", object.String, func(b *bar) *string { return &b.unit }, "").Default(starlark.String("it")).KeywordOnly(),
			object.Field("unit_scale", truth, func(b *bar) *bool { return &b.scaled }, "").Default(starlark.False).KeywordOnly(),
			object.Field("bar_format", text, func(b *bar) *string { return &b.layout }, "").Default(none).KeywordOnly(),
			object.Field("initial", object.Num, func(b *bar) *kernel.Num { return &b.n }, "").Default(starlark.MakeInt(0)).KeywordOnly(),
			object.Field("postfix", object.Converter[string]{Type: "str or dict", To: object.String.To, From: postfixOf},
				func(b *bar) *string { return &b.postfix }, "").Default(none).KeywordOnly(),
			object.Keywords("style", "Such as `colour` and `position`. All bars share one plain line."),
			object.Field("n", object.Num, func(b *bar) *kernel.Num { return &b.n }, "The count so far."),
			method("update", object.Rows{object.Arg("n", object.Num).Default(starlark.MakeInt(1))},
				func(b *bar, a args) { b.update(a.In, object.Get[kernel.Num](a, 0)) }, "Adds to the count."),
			method("reset", object.Rows{py.Maybe("total")}, func(b *bar, a args) {
				if b.n, b.initial, b.began = kernel.Int(0), 0, time.Now(); a.At(0) != none {
					b.total = a.At(0)
				}
				b.draw(a.In)
			}, "Starts the count and the clock again."),
			method("refresh", nil, func(b *bar, a args) { b.draw(a.In) }, "Draws it now."),
			method("close", nil, func(b *bar, a args) { b.close(a.In) }, "Draws it for the last time."),
			setter("set_description", object.Arg("desc", text).Default(none), func(b *bar, a args) { b.desc = a.Text(0) }, "Sets `desc`."),
			setter("set_postfix_str", py.TextOr("s", ""), func(b *bar, a args) { b.postfix = a.Text(0) }, "Sets the text after the rate."),
			setter("set_postfix", py.Maybe("ordered_dict"), func(b *bar, a args) {
				pairs := slices.SortedFunc(slices.Values(a.Keywords), func(x, y starlark.Tuple) int { return strings.Compare(show.Str(x[0]), show.Str(y[0])) })
				if given, ok := a.At(0).(starlark.IterableMapping); ok {
					pairs = append(given.Items(), pairs...)
				}
				b.postfix = describePairs(pairs)
			}, "Shows some names and values after the rate.", object.Keywords("values", "")),
			object.Static(object.Func("write", object.Rows{py.Any("s"), py.Maybe("file"), py.TextOr("end", "\n")}, writeBeside, "Prints a line, and keeps the bar below it.")),
			object.Method("__iter__", nil, func(_ *object.Object, b *bar, a args) (starlark.Value, error) { return b.items(a.In), nil }, ""),
			object.Method("__len__", nil, func(_ *object.Object, b *bar, _ args) (starlark.Value, error) { return b.total, nil }, ""),
			object.Method("__bool__", nil, func(_ *object.Object, b *bar, _ args) (starlark.Value, error) {
				return b.total == none || b.total.Truth(), nil
			}, ""),
			object.Method("__enter__", nil, func(self *object.Object, _ *bar, _ args) (starlark.Value, error) { return self, nil }, ""),
			method("__exit__", object.Rows{object.Rest("exception", "")}, func(b *bar, a args) { b.close(a.In) }, ""),
		},
	}
}

func postfixOf(_ object.Site, v starlark.Value) (string, error) {
	if given, ok := v.(starlark.IterableMapping); ok {
		return describePairs(given.Items()), nil
	} else if v == starlark.None {
		return "", nil
	}
	return show.Str(v), nil
}

func describePairs(pairs []starlark.Tuple) string {
	var parts []string
	for _, pair := range pairs {
		value := show.Str(pair[1])
		if n, isNumber := object.AsNum(pair[1]); isNumber && len(fmt.Sprintf("%.3g", n.Float)) < len(value) {
			value = fmt.Sprintf("%.3g", n.Float)
		}
		parts = append(parts, show.Str(pair[0])+"="+value)
	}
	return strings.Join(parts, ", ")
}

func writeBeside(in *object.Interp, args object.Args) (starlark.Value, error) {
	to, shown := py.Given(args, 1), eraseBar(in)
	if to == nil {
		to = stream(in, "stdout")
	}
	err := Write(in, to, show.Str(args.At(0))+args.Text(2))
	if shown != nil {
		shown.draw(in)
	}
	return nil, err
}

func tqdmModule(name string) *object.Module {
	return &object.Module{Name: name, Doc: "Progress bars.", Members: []object.Member{barTable()}, Source: `
def trange(*args, **kwargs):
    """A bar over range(*args)."""
    return tqdm(range(*args), **kwargs)
`}
}
