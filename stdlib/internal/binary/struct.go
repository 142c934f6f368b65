package binary

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.starlark.net/starlark"

	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
)

// maxRecord bounds the bytes that a format describes.
const maxRecord = 1 << 20

// A field is one value of a record.
type field struct {
	code         byte
	offset, size int
}

// A layout is a parsed format.
type layout struct {
	fields []field
	size   int
	little bool
}

// formats holds the layouts that a run has used.
type formats struct{ parsed map[string]*layout }

func structModule() *object.Module {
	format := py.Text("format")
	return &object.Module{Name: "struct", Doc: "Records as bytes, with the codes `xcbB?hHiIlLqQfds`.", Source: `error = class_("error", Exception)`, Members: []object.Member{
		object.Func("calcsize", object.Rows{format}, func(_ *object.Interp, args object.Args) (starlark.Value, error) {
			return starlark.MakeInt(layoutOf(args).size), nil
		}, "The size of a record."),
		object.Func("pack", object.Rows{format, object.Rest("values", "")}, pack, "The record that holds the values."),
		object.Func("unpack", object.Rows{format, data("buffer")}, unpack, "The values in a record, as a tuple."),
	}}
}

func fail(in *object.Interp, format string, args ...any) {
	in.Abort(in.Raise(py.Call(in, py.Member(in, "struct", "error"), starlark.String(fmt.Sprintf(format, args...)))))
}

func layoutOf(args object.Args) *layout {
	known, format := object.State[formats](args.In), args.Text(0)
	if known.parsed == nil {
		known.parsed = map[string]*layout{}
	}
	if known.parsed[format] == nil {
		known.parsed[format] = parseLayout(args.In, format)
	}
	return known.parsed[format]
}

// parseLayout takes native sizes and order to be those of 64-bit Linux on a little-endian machine.
func parseLayout(in *object.Interp, format string) *layout {
	order := "@"
	if strings.IndexAny(format, "@=<>!") == 0 {
		order, format = format[:1], format[1:]
	}
	l := &layout{little: order != ">" && order != "!"}
	sizes := map[string]int{"x": 1, "c": 1, "s": 1, "?": 1, "b": 1, "B": 1, "h": 2, "H": 2, "i": 4, "I": 4, "l": 4, "L": 4, "f": 4, "q": 8, "Q": 8, "d": 8}
	if order == "@" {
		sizes["l"], sizes["L"] = 8, 8
	}
	for _, item := range regexp.MustCompile(`(\d*)(\S)`).FindAllStringSubmatch(format, -1) {
		code, size := item[2][0], sizes[item[2]]
		count, err := strconv.Atoi(cmp.Or(item[1], "1"))
		if size == 0 {
			fail(in, "bad char %q in struct format", item[2])
		}
		if err != nil || count > (maxRecord-l.size)/size {
			fail(in, "a record may have at most %d bytes", maxRecord)
		}
		if order == "@" {
			l.size = (l.size + size - 1) / size * size
		}
		if code == 's' {
			count, size = 1, count
		}
		for range count {
			if code != 'x' {
				l.fields = append(l.fields, field{code, l.size, size})
			}
			l.size += size
		}
	}
	return l
}

// swap turns the bytes of a number from big-endian order to the layout's, or back.
func (l *layout) swap(f field, part []byte) {
	if l.little && f.code != 's' {
		slices.Reverse(part)
	}
}

func (f field) signed() bool { return strings.IndexByte("bhilq", f.code) >= 0 }

func pack(in *object.Interp, args object.Args) (starlark.Value, error) {
	l := layoutOf(args)
	if len(args.Rest) != len(l.fields) {
		fail(in, "pack expected %d items for packing (got %d)", len(l.fields), len(args.Rest))
	}
	record := make([]byte, l.size)
	for i, f := range l.fields {
		part := record[f.offset:][:f.size]
		if err := f.encode(in, part, args.Rest[i]); err != nil {
			fail(in, "item %d, for the code '%c': %v", i, f.code, err)
		}
		l.swap(f, part)
	}
	return starlark.Bytes(record), nil
}

func (f field) encode(in *object.Interp, part []byte, v starlark.Value) error {
	at := object.Site{In: in}
	switch f.code {
	case 's', 'c':
		text, err := bytesLike().Where("one byte", func(b []byte) bool { return f.code == 's' || len(b) == 1 }).From(at, v)
		copy(part, text)
		return err
	case '?':
		v = v.Truth()
	case 'f', 'd':
		x, err := object.Float.From(at, v)
		if err != nil {
			return err
		}
		v = starlark.MakeUint64(math.Float64bits(x))
		if f.code == 'f' {
			if py.IsFinite(x) && !py.IsFinite(float64(float32(x))) {
				in.Abort(object.OverflowError.Errorf("float too large to pack with f format"))
			}
			v = starlark.MakeUint(uint(math.Float32bits(float32(x))))
		}
	}
	n, err := py.BigInt.From(at, v)
	if err != nil {
		return err
	}
	span, least := new(big.Int).Lsh(big.NewInt(1), uint(8*f.size)), new(big.Int)
	if f.signed() {
		least.Rsh(span, 1).Neg(least)
	}
	if n.Cmp(least) < 0 || n.Cmp(new(big.Int).Add(least, span)) >= 0 {
		return fmt.Errorf("%s does not fit", object.Brief(v))
	}
	n.Mod(n, span).FillBytes(part)
	return nil
}

func unpack(in *object.Interp, args object.Args) (starlark.Value, error) {
	l, record := layoutOf(args), object.Get[[]byte](args, 1)
	if len(record) != l.size {
		fail(in, "unpack requires a buffer of %d bytes", l.size)
	}
	values := make(starlark.Tuple, len(l.fields))
	for i, f := range l.fields {
		part := record[f.offset:][:f.size]
		l.swap(f, part)
		values[i] = f.decode(part)
	}
	return values, nil
}

func (f field) decode(part []byte) starlark.Value {
	if f.code == 's' || f.code == 'c' {
		return starlark.Bytes(part)
	}
	bits, unused := new(big.Int).SetBytes(part).Uint64(), 64-8*f.size
	switch {
	case f.code == '?':
		return starlark.Bool(bits != 0)
	case f.code == 'f':
		return starlark.Float(math.Float32frombits(uint32(bits)))
	case f.code == 'd':
		return starlark.Float(math.Float64frombits(bits))
	case f.signed():
		return starlark.MakeInt64(int64(bits<<unused) >> unused)
	}
	return starlark.MakeUint64(bits)
}
