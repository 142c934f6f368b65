package ops

import (
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/seq"
	"nsstar/stdlib/unboxed"
)

// index converts a subscript of a sequence.
func index(sequence, key starlark.Value) (int, error) {
	if _, isInt := key.(starlark.Int); !isInt && object.AsIndex(key) == nil {
		if _, isText := sequence.(starlark.String); isText {
			return 0, raise.TypeError.Errorf("string indices must be integers, not '%s'", object.TypeName(key))
		}
		return 0, raise.TypeError.Errorf("%s indices must be integers or slices, not %s", object.TypeName(sequence), object.TypeName(key))
	}
	i, err := object.Int.From(object.Site{}, key)
	if err != nil {
		return 0, raise.IndexError.Errorf("cannot fit 'int' into an index-sized integer")
	}
	return i, nil
}

// position is index, checked, and counted from the end if it is negative. what goes in the message.
func position(sequence starlark.Indexable, key starlark.Value, what string) (int, error) {
	i, err := index(sequence, key)
	n := sequence.Len()
	if i < 0 {
		i += n
	}
	if err == nil && uint(i) >= uint(n) {
		err = raise.IndexError.Errorf("%s %s out of range", object.TypeName(sequence), what)
	}
	return i, err
}

// Item is x[key].
func Item(in *object.Interp, x, key starlark.Value) (starlark.Value, error) {
	bounds, isSlice := key.(*Slice)
	switch x := x.(type) {
	case *object.Object:
		v, _, err := x.Get(key)
		return v, err
	case starlark.String:
		return characters(in, string(x), key)
	case starlark.Sliceable:
		if isSlice {
			return bounds.Of(x)
		}
	}
	switch x := x.(type) {
	case starlark.Mapping:
		v, found, err := x.Get(key)
		if !found && err == nil {
			err = raise.KeyError.With(key)
		}
		return v, err
	case starlark.Indexable:
		i, err := position(x, key, "index")
		if err != nil {
			return nil, err
		}
		if data, ok := x.(starlark.Bytes); ok {
			return starlark.MakeInt(int(data[i])), nil
		}
		return x.Index(i), nil
	}
	return nil, raise.TypeError.Errorf("'%s' object is not subscriptable", object.TypeName(x))
}

func characters(in *object.Interp, text string, key starlark.Value) (starlark.Value, error) {
	if bounds, ok := key.(*Slice); ok {
		start, stop, step, err := bounds.Indices(in.Texts.Len(text))
		if err != nil {
			return nil, err
		}
		return in.Texts.Slice(text, start, stop, step), nil
	}
	i, err := index(starlark.String(""), key)
	if err != nil {
		return nil, err
	}
	if v := in.Texts.At(text, i); v != nil {
		return v, nil
	}
	return nil, raise.IndexError.Errorf("string index out of range")
}

// editList applies change to a list or the view of one, and reports whether x is either.
func editList(x starlark.Value, change func(*starlark.List) error) (isList bool, err error) {
	switch x := x.(type) {
	case *starlark.List:
		return true, change(x)
	case object.ListView:
		return true, x.Edit(change)
	}
	return false, nil
}

// SetItem is x[key] = v.
func SetItem(in *object.Interp, x, key, v starlark.Value) error {
	if bounds, ok := key.(*Slice); ok {
		if isList, err := editList(x, func(list *starlark.List) error { return bounds.assign(in, list, v) }); isList {
			return err
		}
	}
	switch x := x.(type) {
	case starlark.HasSetKey:
		return x.SetKey(key, v)
	case starlark.HasSetIndex:
		i, err := position(x, key, "assignment index")
		if err != nil {
			return err
		}
		return x.SetIndex(i, v)
	}
	return raise.TypeError.Errorf("'%s' object does not support item assignment", object.TypeName(x))
}

// A deleter is a dict, or the view of one.
type deleter interface {
	Delete(key starlark.Value) (v starlark.Value, found bool, err error)
}

// DelItem is del x[key].
func DelItem(in *object.Interp, x, key starlark.Value) error {
	if d, ok := x.(deleter); ok {
		_, found, err := d.Delete(key)
		if err == nil && !found {
			err = raise.KeyError.With(key)
		}
		return err
	}
	if isList, err := editList(x, func(list *starlark.List) error { return deleteFrom(list, key) }); isList {
		return err
	}
	method, err := in.LookupAttr(x, "__delitem__")
	if method == nil && err == nil {
		err = raise.TypeError.Errorf("'%s' object doesn't support item deletion", object.TypeName(x))
	}
	if err == nil {
		_, err = in.Call(method, key)
	}
	return err
}

func deleteFrom(list *starlark.List, key starlark.Value) error {
	items := seq.Items(list)
	bounds, ok := key.(*Slice)
	if !ok {
		i, err := position(list, key, "assignment index")
		switch {
		case err != nil:
		case i == 0:
			(*items)[0], *items = nil, (*items)[1:]
		default:
			*items = slices.Delete(*items, i, i+1)
		}
		return err
	}
	start, stop, step, err := bounds.Indices(list.Len())
	if err != nil {
		return err
	}
	for i := start; step > 0 && i < stop && i >= 0 || step < 0 && i > stop; i += step {
		(*items)[i] = nil
	}
	*items = slices.DeleteFunc(*items, func(v starlark.Value) bool { return v == nil })
	return nil
}

// Contains is `item in container`.
func Contains(container, item starlark.Value) (bool, error) {
	switch c := container.(type) {
	case *starlark.List:
		return search(seq.Items(c), item)
	case starlark.Tuple:
		return search((*[]starlark.Value)(&c), item)
	case starlark.String:
		part, ok := object.Plain(item).(starlark.String)
		if !ok {
			return false, raise.TypeError.Errorf("'in <string>' requires string as left operand, not %s", object.TypeName(item))
		}
		return strings.Contains(string(c), string(part)), nil
	case starlark.Bytes:
		item = object.Bare(item)
		if b, ok := item.(starlark.Bool); ok {
			item = object.IntOf(b)
		} else if data, ok := item.(interface{ Bytes() []byte }); ok {
			item = starlark.Bytes(data.Bytes())
		}
		found, err := starlark.Binary(syntax.IN, item, c)
		return found == starlark.True, err
	case starlark.Container:
		return c.Has(item)
	case starlark.Mapping:
		_, found, err := c.Get(item)
		return found, err
	case starlark.HasBinary:
		if found, err := c.Binary(syntax.IN, item, starlark.Right); found != nil || err != nil {
			return found == starlark.True, err
		}
	}
	if !object.IsIterable(container) {
		return false, raise.TypeError.Errorf("argument of type '%s' is not a container or iterable", object.TypeName(container))
	}
	return object.Among(container, item)
}

func search(items *[]starlark.Value, v starlark.Value) (bool, error) {
	sought := unboxed.Of(v)
	for i := 0; i < len(*items); i++ { //nolint:intrange // An __eq__ may shorten the list.
		item := unboxed.Of((*items)[i])
		if item == sought {
			return true, nil
		}
		if item.IsInt() && sought.IsInt() {
			continue
		}
		if order, ok := unboxed.Order((*items)[i], v); ok && order != 0 {
			continue
		}
		if found, err := object.Equal((*items)[i], v); found || err != nil {
			return found, err
		}
	}
	return false, nil
}
