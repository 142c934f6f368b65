package methods

import (
	"encoding/hex"
	"strings"

	"go.starlark.net/starlark"

	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/show"
)

func bytesMethods() table { return ofBytes.binaryMethods() }

// binaryMethods are those that bytes and bytearray share.
func (f flavour) binaryMethods() table {
	t := f.methods()
	f.method(t, "decode", "encoding? errors?", func(s string, c call) (starlark.Value, error) {
		return Decode(s, c.text(0, "utf-8"), c.text(1, "strict"))
	})
	f.method(t, "hex", "sep? bytes_per_sep?", toHex)
	f.method(t, "translate", "table delete?", func(s string, c call) (starlark.Value, error) {
		table, deleted := ByteTable("", ""), f.operand(c, c.or(1, starlark.Bytes("")))
		if v := c.given(0); v != nil {
			table = f.operand(c, v)
		}
		if len(table) != 256 {
			return nil, raise.ValueError.Errorf("translation table must be 256 characters long")
		}
		var out []byte
		for _, b := range []byte(s) {
			if strings.IndexByte(deleted, b) < 0 {
				out = append(out, table[b])
			}
		}
		return f.value(c, string(out)), nil
	})
	return t
}

// ByteTable is bytes.maketrans, for two strings of one length.
func ByteTable(from, to string) string {
	var table [256]byte
	for i := range table {
		table[i] = byte(i)
	}
	for i := range len(from) {
		table[from[i]] = to[i]
	}
	return string(table[:])
}

// toHex counts the groups between separators from the right, or from the left if their size is negative.
func toHex(s string, c call) (starlark.Value, error) {
	digits, size := hex.EncodeToString([]byte(s)), 2*max(min(c.integer(1, 1), len(s)), -len(s))
	if c.at(0) == nil {
		return starlark.String(digits), nil
	}
	separator, isData := py.AsData(c.args[0])
	if !isData {
		separator = c.text(0, "")
	}
	if len(separator) != 1 {
		return nil, raise.ValueError.Errorf("sep must be one ASCII character")
	}
	var out strings.Builder
	for i := range len(digits) {
		if i > 0 && (size > 0 && (len(digits)-i)%size == 0 || size < 0 && i%size == 0) {
			out.WriteString(separator)
		}
		out.WriteByte(digits[i])
	}
	return starlark.String(out.String()), nil
}

// FromHex is bytes.fromhex.
func FromHex(in *object.Interp, v starlark.Value) (data []byte, err error) {
	text, isData := py.AsData(v)
	if !isData {
		text = py.As(in, object.String, v)
	}
	for word := range strings.FieldsFuncSeq(text, ofBytes.isSpace) {
		if data, err = hex.AppendDecode(data, []byte(word)); err != nil {
			return nil, raise.ValueError.Errorf("fromhex() takes pairs of hexadecimal digits, and got %s", show.Brief(starlark.String(word)))
		}
	}
	return data, nil
}

// octet reads the number of one byte.
func octet(in *object.Interp, v starlark.Value) byte {
	n := call{in: in, args: starlark.Tuple{v}}.bound(0, 0)
	if _, none := v.(starlark.NoneType); none {
		in.Abort(object.WrongType(v, "an int"))
	}
	if n < 0 || n > 255 {
		in.Abort(raise.ValueError.Errorf("byte must be in range(0, 256)"))
	}
	return byte(n)
}

// Octets returns the bytes of bytes, of a bytearray, or of an iterable of ints, in a new slice.
func Octets(in *object.Interp, v starlark.Value) (data []byte) {
	if s, ok := py.AsData(v); ok {
		return []byte(s)
	}
	if _, isText := v.(starlark.String); isText {
		in.Abort(object.WrongType(v, "bytes, or ints from 0 to 255"))
	}
	for item := range py.Each(in, v) {
		data = append(data, octet(in, item))
	}
	return data
}
