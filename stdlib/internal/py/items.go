package py

import (
	"iter"
	"slices"

	"go.starlark.net/starlark"

	"nsstar/stdlib/hashed"
	"nsstar/stdlib/host"
	"nsstar/stdlib/object"
	"nsstar/stdlib/seq"
	"nsstar/stdlib/unboxed"
)

// Each ranges over the items of v.
func Each(in *object.Interp, v starlark.Value) iter.Seq[starlark.Value] {
	return func(yield func(starlark.Value) bool) {
		if view, ok := v.(hashed.View); ok {
			d, part := view.Viewed()
			for c := d.Cursor(); ; {
				key, value, err := c.Next()
				if checkCursor(in, err); key == nil || !yield(part.Of(key, value)) {
					return
				}
			}
		}
		if list, ok := v.(*starlark.List); ok {
			for i := 0; i < list.Len() && yield(list.Index(i)); i++ {
				if i%pollInterval == pollInterval-1 {
					Check(in, in.Poll())
				}
			}
			return
		}
		it := Iter(in, v)
		for item := it.Step(); item != nil && yield(item); {
			item = it.Step()
		}
	}
}

// Pour ranges over those items of v that sink does not take.
func Pour(in *object.Interp, v starlark.Value, sink object.Sink) iter.Seq[starlark.Value] {
	return func(yield func(starlark.Value) bool) {
		g, ok := v.(*object.Generator)
		if !ok {
			for item := range Each(in, v) {
				if !sink.Take(in, unboxed.Of(item)) && !yield(item) {
					return
				}
			}
			return
		}
		for {
			item, done, err := g.Drain(sink)
			if Check(in, err); done || !yield(item) {
				return
			}
		}
	}
}

// Collect returns the items of v in a new slice.
func Collect(in *object.Interp, v starlark.Value) []starlark.Value {
	switch v := v.(type) {
	case *starlark.List, starlark.Tuple:
		return slices.Clone(Borrow(in, v))
	case *hashed.Dict:
		return v.Keys()
	case *hashed.Set:
		return v.Keys()
	case *object.Generator:
		list := starlark.NewList(make([]starlark.Value, 0, 8))
		for item := range Pour(in, v, (*object.Appender)(list)) {
			Check(in, host.CheckLength(list.Len()))
			seq.Append(list, item)
		}
		return *seq.Items(list)
	case *Iterator:
		if v.items != nil {
			items := make([]starlark.Value, 0, len(*v.items))
			appendAll(in, &items, v)
			return items
		}
	}
	var items []starlark.Value
	if _, isObject := v.(*object.Object); !isObject {
		n := starlark.Len(v)
		Check(in, in.Reserve(n, host.ItemSize))
		items = make([]starlark.Value, 0, max(n, 0))
	}
	if r, ok := v.(interface{ Steps() (start, step, n int) }); ok {
		start, step, n := r.Steps()
		for i := range n {
			items = append(items, starlark.MakeInt(start+i*step))
		}
		return items
	}
	appendAll(in, &items, v)
	return items
}

func appendAll(in *object.Interp, items *[]starlark.Value, v starlark.Value) {
	it := Iter(in, v)
	for item := it.Step(); item != nil; item = it.Step() {
		if *items = append(*items, item); len(*items)%pollInterval == 0 {
			Check(in, host.CheckLength(len(*items)))
		}
	}
}

// Borrow is Collect for a caller that only reads the items, and runs no script code meanwhile.
func Borrow(in *object.Interp, v starlark.Value) []starlark.Value {
	switch v := v.(type) {
	case *starlark.List:
		return *seq.Items(v)
	case starlark.Tuple:
		return v
	}
	return Collect(in, v)
}

// Contains reports whether one of the items of v equals item.
func Contains(in *object.Interp, v, item starlark.Value) bool {
	for other := range Each(in, v) {
		if Equal(in, other, item) {
			return true
		}
	}
	return false
}

// A Buffer is a bytearray.
type Buffer interface {
	// Bytes returns its own bytes.
	Bytes() []byte
}

// AsData returns the contents of bytes or a bytearray.
func AsData(v starlark.Value) (string, bool) {
	switch v := v.(type) {
	case starlark.Bytes:
		return string(v), true
	case Buffer:
		return string(v.Bytes()), true
	case *object.Object:
		data, ok := object.Plain(v).(starlark.Bytes)
		return string(data), ok
	}
	return "", false
}

// Data takes bytes or a bytearray.
var Data = object.Converter[string]{Type: "bytes", From: func(_ object.Site, v starlark.Value) (string, error) {
	if data, ok := AsData(v); ok {
		return data, nil
	}
	return "", object.WrongType(v, "bytes")
}}

// Numbers is a sequence that can show its items as float64s.
type Numbers interface {
	// Floats returns the items, which the caller must not change, and whether
	// scripts see them as ints. ok is false unless they are all ints or all floats.
	Floats() (xs []float64, ints, ok bool)
}

// AsNumbers calls the Floats method of v or of its native part, if there is one.
func AsNumbers(v starlark.Value) (xs []float64, ints, ok bool) {
	var holder any = v
	if o, isObject := v.(*object.Object); isObject {
		holder = o.Native()
	}
	if numbers, isNumbers := holder.(Numbers); isNumbers {
		return numbers.Floats()
	}
	return nil, false, false
}

// Floats returns the items of v as float64s, which the caller must not change.
func Floats(in *object.Interp, v starlark.Value) []float64 {
	xs, _, ok := AsNumbers(v)
	if !ok {
		xs = nil
		for item := range Each(in, v) {
			xs = append(xs, As(in, object.Float, item))
		}
	}
	return xs
}
