package methods

import (
	"bytes"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
	"nsstar/stdlib/ops"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/show"
)

// A ByteArray is Python's bytearray.
type ByteArray struct {
	in   *object.Interp
	data []byte
}

// NewByteArray takes over data.
func NewByteArray(in *object.Interp, data []byte) *ByteArray { return &ByteArray{in, data} }

// Bytes implements py.Buffer.
func (b *ByteArray) Bytes() []byte { return b.data }

func (b *ByteArray) Type() string               { return "bytearray" }
func (b *ByteArray) Freeze()                    {}
func (b *ByteArray) Truth() starlark.Bool       { return len(b.data) > 0 }
func (b *ByteArray) Len() int                   { return len(b.data) }
func (b *ByteArray) Index(i int) starlark.Value { return starlark.MakeInt(int(b.data[i])) }
func (b *ByteArray) Iterate() starlark.Iterator { return py.Indexed(b.in, "bytearray_iterator", b) }

// String escapes a single quote even between double ones, as CPython does.
func (b *ByteArray) String() string {
	text := show.Repr(starlark.Bytes(b.data))
	if text[1] == '"' {
		text = strings.ReplaceAll(text, "'", `\'`)
	}
	return "bytearray(" + text + ")"
}

func (b *ByteArray) Hash() (uint32, error) {
	return 0, raise.TypeError.Errorf("unhashable type: 'bytearray'")
}

func (b *ByteArray) Slice(start, end, step int) starlark.Value {
	if step == 1 {
		return &ByteArray{b.in, slices.Clone(b.data[start:end])}
	}
	part := &ByteArray{in: b.in}
	for i := start; step > 0 && i < end || step < 0 && i > end; i += step {
		part.data = append(part.data, b.data[i])
	}
	return part
}

func (b *ByteArray) Get(key starlark.Value) (starlark.Value, bool, error) {
	if bounds, ok := key.(*ops.Slice); ok {
		v, err := bounds.Of(b)
		return v, true, err
	}
	i, err := py.Position(b.in, b.Type(), key, len(b.data))
	if err != nil {
		return nil, false, err
	}
	return b.Index(i), true, nil
}

func (b *ByteArray) SetKey(key, v starlark.Value) error {
	if bounds, ok := key.(*ops.Slice); ok {
		if py.IsNumber(v) {
			return object.WrongType(v, "bytes, or ints from 0 to 255")
		}
		return b.assign(bounds, Octets(b.in, v))
	}
	value := octet(b.in, v)
	i, err := py.Position(b.in, b.Type(), key, len(b.data))
	if err == nil {
		b.data[i] = value
	}
	return err
}

// assign replaces a slice. With no data, it deletes even one that has a step.
func (b *ByteArray) assign(bounds *ops.Slice, data []byte) error {
	start, stop, step, err := bounds.Indices(len(b.data))
	if err != nil {
		return err
	}
	if step == 1 {
		b.data = slices.Replace(b.data, start, stop, data...)
		return nil
	}
	n := starlark.Len(b.Slice(start, stop, step))
	if len(data) == 0 {
		kept := b.data[:0]
		for i, value := range b.data {
			if k := (i - start) / step; (i-start)%step != 0 || k < 0 || k >= n {
				kept = append(kept, value)
			}
		}
		b.data = kept
	} else if len(data) != n {
		return raise.ValueError.Errorf("attempt to assign bytes of size %d to extended slice of size %d", len(data), n)
	}
	for i, value := range data {
		b.data[start+i*step] = value
	}
	return nil
}

// Delete is del b[key].
func (b *ByteArray) Delete(key starlark.Value) (starlark.Value, bool, error) {
	if bounds, ok := key.(*ops.Slice); ok {
		return starlark.None, true, b.assign(bounds, nil)
	}
	i, err := py.Position(b.in, b.Type(), key, len(b.data))
	if err != nil {
		return nil, false, err
	}
	item := b.Index(i)
	b.data = slices.Delete(b.data, i, i+1)
	return item, true, nil
}

func (b *ByteArray) Has(v starlark.Value) (bool, error) {
	return bytes.Contains(b.data, []byte(ofByteArray.sought(call{in: b.in, args: starlark.Tuple{v}}))), nil
}

func (b *ByteArray) RichCompare(op syntax.Token, y starlark.Value) (starlark.Value, error) {
	other, ok := py.AsData(y)
	if !ok {
		return nil, nil
	}
	holds, err := starlark.Compare(op, starlark.Bytes(b.data), starlark.Bytes(other))
	return starlark.Bool(holds), err
}

// Binary gives a sum of the left operand's type.
func (b *ByteArray) Binary(op syntax.Token, y starlark.Value, side starlark.Side) (starlark.Value, error) {
	if other, ok := y.(starlark.Bytes); ok && op == syntax.PLUS && side == starlark.Right {
		return other + starlark.Bytes(b.data), nil
	}
	if op != syntax.STAR && side == starlark.Right {
		return nil, nil
	}
	return (&ByteArray{b.in, slices.Clone(b.data)}).InPlace(op, y)
}

// InPlace is b += y and b *= y.
func (b *ByteArray) InPlace(op syntax.Token, y starlark.Value) (starlark.Value, error) {
	if other, ok := py.AsData(y); ok && op == syntax.PLUS {
		b.data = append(b.data, other...)
		return b, b.in.Reserve(len(b.data), 1)
	}
	if _, ok := py.Number(y).(starlark.Int); !ok || op != syntax.STAR {
		return nil, nil
	}
	n := max(py.As(b.in, object.Int, y), 0)
	if err := b.in.Reserve(n, len(b.data)); err != nil {
		return nil, err
	}
	b.data = bytes.Repeat(b.data, n)
	return b, nil
}

func byteArrayMethods() table {
	t := ofByteArray.binaryMethods()
	change := func(name, params string, fn func(b *ByteArray, c call)) {
		method(t, name, params, func(b *ByteArray, c call) (starlark.Value, error) {
			fn(b, c)
			return nil, nil
		})
	}
	change("append", "item", func(b *ByteArray, c call) { b.data = append(b.data, octet(c.in, c.args[0])) })
	change("clear", "", func(b *ByteArray, _ call) { b.data = nil })
	change("reverse", "", func(b *ByteArray, _ call) { slices.Reverse(b.data) })
	change("extend", "iterable", func(b *ByteArray, c call) {
		more := Octets(c.in, c.args[0])
		b.data = append(b.data, more...)
	})
	change("insert", "index item", func(b *ByteArray, c call) {
		i, item := c.integer(0, 0), octet(c.in, c.args[1])
		b.data = slices.Insert(b.data, py.Clamp(i, len(b.data)), item)
	})
	change("remove", "value", func(b *ByteArray, c call) {
		item := octet(c.in, c.args[0])
		i := bytes.IndexByte(b.data, item)
		if i < 0 {
			c.in.Abort(raise.ValueError.Errorf("value not found in bytearray"))
		}
		b.data = slices.Delete(b.data, i, i+1)
	})
	change("resize", "size", func(b *ByteArray, c call) {
		n := py.As(c.in, py.Count, c.args[0])
		py.Check(c.in, c.in.Reserve(n, 1))
		b.data = append(b.data[:min(n, len(b.data))], make([]byte, max(n-len(b.data), 0))...)
	})
	method(t, "copy", "", func(b *ByteArray, _ call) (starlark.Value, error) { return b.Slice(0, b.Len(), 1), nil })
	method(t, "pop", "index?", func(b *ByteArray, c call) (starlark.Value, error) {
		item, _, err := b.Delete(starlark.MakeInt(c.integer(0, -1)))
		return item, err
	})
	return t
}
