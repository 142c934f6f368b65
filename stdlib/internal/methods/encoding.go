package methods

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"go.starlark.net/starlark"

	"nsstar/stdlib/internal/format"
	"nsstar/stdlib/raise"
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
	return Encoding{}, raise.Kind("LookupError").Errorf("the encoding %q is not supported; use utf-8, utf-8-sig, ascii or latin-1", name)
}

// IsUTF8 reports whether a character may take several bytes.
func (e Encoding) IsUTF8() bool { return e.last == unicode.MaxRune }

// Encode returns the bytes of text, with no byte order mark.
func (e Encoding) Encode(text string) (string, error) { return e.encode(text, "strict") }

func (e Encoding) encode(text, handler string) (string, error) {
	if e.IsUTF8() {
		return text, nil
	}
	var data []byte
	for _, r := range text {
		switch {
		case r <= e.last:
			data = append(data, byte(r))
		case handler == "replace":
			data = append(data, '?')
		case handler == "backslashreplace":
			data = append(data, strings.Trim(format.ASCII(starlark.String(r)), "'")...)
		case handler != "ignore":
			return "", failure(handler, raise.Kind("UnicodeEncodeError").Errorf("the encoding has no character %q", r))
		}
	}
	return string(data), nil
}

// failure is what a handler that mends nothing makes of err.
func failure(handler string, err error) error {
	if handler == "strict" {
		return err
	}
	return raise.Kind("LookupError").Errorf("the error handler %q is not supported; use strict, ignore, replace or backslashreplace", handler)
}

// Decode returns the text of data.
func (e Encoding) Decode(data string) (string, error) { return e.decode(data, "strict") }

func (e Encoding) decode(data, handler string) (string, error) {
	if e.IsUTF8() && utf8.ValidString(data) {
		return data, nil
	}
	var text strings.Builder
	for data != "" {
		r, size, valid := e.first(data)
		switch {
		case valid:
			text.WriteRune(r)
		case handler == "replace":
			text.WriteRune(utf8.RuneError)
		case handler == "backslashreplace":
			for _, b := range []byte(data[:size]) {
				fmt.Fprintf(&text, `\x%02x`, b)
			}
		case handler != "ignore":
			return "", failure(handler, raise.Kind("UnicodeDecodeError").Errorf(
				"the bytes are not text in this encoding; save the text as UTF-8, or name its encoding"))
		}
		data = data[size:]
	}
	return text.String(), nil
}

// first decodes one character. One that breaks off takes all of its bytes so far.
func (e Encoding) first(data string) (r rune, size int, valid bool) {
	if !e.IsUTF8() {
		return rune(data[0]), 1, rune(data[0]) <= e.last
	}
	if r, size = utf8.DecodeRuneInString(data); r != utf8.RuneError || size > 1 {
		return r, size, true
	}
	for size < len(data) && !utf8.FullRuneInString(data[:size+1]) {
		size++
	}
	return r, size, false
}

// Encode is str.encode.
func Encode(text, encoding, handler string) (string, error) {
	e, err := LookupEncoding(encoding)
	if err != nil {
		return "", err
	}
	if e.Marked {
		text = ByteOrderMark + text
	}
	return e.encode(text, handler)
}

// Decode is bytes.decode.
func Decode(data, encoding, handler string) (starlark.Value, error) {
	e, err := LookupEncoding(encoding)
	if err != nil {
		return nil, err
	}
	if e.Marked {
		data = strings.TrimPrefix(data, ByteOrderMark)
	}
	text, err := e.decode(data, handler)
	return starlark.String(text), err
}
