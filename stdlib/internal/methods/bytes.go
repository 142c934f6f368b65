package methods

import (
	"encoding/hex"
	"strings"
	"unicode"
	"unicode/utf8"

	"go.starlark.net/starlark"

	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
)

// ByteOrderMark is what the encoding utf-8-sig puts first.
const ByteOrderMark = "\ufeff"

// An Encoding is one of the text encodings that scripts can name.
type Encoding struct {
	Marked bool // the text starts with a byte order mark
	last   rune // the largest character; an encoding with at most 256 has a byte for each
}

// LookupEncoding finds an encoding by one of Python's names for it.
func LookupEncoding(name string) (Encoding, error) {
	switch strings.NewReplacer("-", "", "_", "").Replace(strings.ToLower(name)) {
	case "utf8":
		return Encoding{last: unicode.MaxRune}, nil
	case "utf8sig":
		return Encoding{Marked: true, last: unicode.MaxRune}, nil
	case "ascii", "usascii":
		return Encoding{last: unicode.MaxASCII}, nil
	case "latin1", "iso88591":
		return Encoding{last: unicode.MaxLatin1}, nil
	}
	return Encoding{}, object.Kind("LookupError").Errorf("the encoding %q is not supported; use utf-8, utf-8-sig, ascii or latin-1", name)
}

// IsUTF8 reports whether a character may take several bytes.
func (e Encoding) IsUTF8() bool { return e.last == unicode.MaxRune }

// Encode returns the bytes of text, with no byte order mark.
func (e Encoding) Encode(text string) (string, error) {
	if e.IsUTF8() {
		return text, nil
	}
	var data []byte
	for _, r := range text {
		if r > e.last {
			return "", object.Kind("UnicodeEncodeError").Errorf("the encoding has no character %q", r)
		}
		data = append(data, byte(r))
	}
	return string(data), nil
}

// Decode returns the text of data.
func (e Encoding) Decode(data string) (string, error) {
	if e.IsUTF8() && utf8.ValidString(data) {
		return data, nil
	}
	var text strings.Builder
	for _, b := range []byte(data) {
		if e.IsUTF8() || rune(b) > e.last {
			return "", object.Kind("UnicodeDecodeError").Errorf("the bytes are not text in this encoding; save the text as UTF-8, or name its encoding")
		}
		text.WriteRune(rune(b))
	}
	return text.String(), nil
}

// Encode is str.encode.
func Encode(text, encoding string) (starlark.Value, error) {
	e, err := LookupEncoding(encoding)
	if err != nil {
		return nil, err
	}
	if e.Marked {
		text = ByteOrderMark + text
	}
	data, err := e.Encode(text)
	return starlark.Bytes(data), err
}

// Decode is bytes.decode.
func Decode(data, encoding string) (starlark.Value, error) {
	e, err := LookupEncoding(encoding)
	if err != nil {
		return nil, err
	}
	if e.Marked {
		data = strings.TrimPrefix(data, ByteOrderMark)
	}
	text, err := e.Decode(data)
	return starlark.String(text), err
}

func bytesMethods() table {
	t := table{}
	method(t, "decode", object.Rows{py.TextOr("encoding", "utf-8")}, func(b starlark.Bytes, args object.Args) (starlark.Value, error) {
		return Decode(string(b), args.Text(0))
	})
	method(t, "join", py.Params("iterable"), func(separator starlark.Bytes, args object.Args) (starlark.Value, error) {
		var parts []string
		for item := range py.Each(args.In, args.At(0)) {
			part, ok := item.(starlark.Bytes)
			if !ok {
				return nil, object.WrongType(item, "bytes")
			}
			parts = append(parts, string(part))
		}
		data, err := joinParts(args.In, parts, string(separator))
		return starlark.Bytes(data), err
	})
	method(t, "hex", nil, func(b starlark.Bytes, _ object.Args) (starlark.Value, error) {
		return starlark.String(hex.EncodeToString([]byte(b))), nil
	})
	return t
}
