package system

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"go.starlark.net/starlark"

	"nsstar/stdlib/internal/methods"
	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/show"
)

// maxRead bounds what one call may read.
const maxRead = 1 << 30

// file is an open file, a standard stream or a StringIO.
type file struct {
	name, mode string
	binary     bool
	encoding   methods.Encoding
	keepEnds   bool   // reading does not turn \r\n and \r into \n
	lineEnd    string // the only line end, which writing turns \n into; "" for any, and no change
	unbuffered bool
	closed     bool

	source io.Reader // nil if it is not for reading
	reader *bufio.Reader
	writer io.Writer // nil if it is not for writing
	closer io.Closer // may be nil
}

func (f *file) check(allowed bool, adjective string) error {
	switch {
	case f.closed:
		return raise.ValueError.Errorf("I/O operation on closed file.")
	case !allowed:
		return raise.OSError.Errorf("%s is not %s", f.name, adjective)
	}
	return nil
}

func (f *file) write(text string) (err error) {
	if err := f.check(f.writer != nil, "writable"); err != nil {
		return err
	}
	if f.lineEnd != "" {
		text = strings.ReplaceAll(text, "\n", f.lineEnd)
	}
	if !f.binary {
		if text, err = f.encoding.Encode(text); err != nil {
			return err
		}
	}
	if _, err = io.WriteString(f.writer, text); err == nil && f.unbuffered {
		return f.flush()
	}
	return err
}

// read reads up to limit characters, or all if it is negative, and stops after a line end if asked to.
func (f *file) read(limit int, oneLine bool) (starlark.Value, error) {
	if err := f.check(f.source != nil, "readable"); err != nil {
		return nil, err
	}
	if f.reader == nil {
		f.reader = bufio.NewReader(f.source)
	}
	var data []byte
	for ; limit != 0; limit-- {
		var err error
		if data, err = f.appendCharacter(data); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		if len(data) > maxRead {
			return nil, raise.Limitf("%s: one read may take at most %s; read it line by line", f.name, show.Size(maxRead))
		}
		if oneLine && f.endsLine(data) {
			break
		}
	}
	if m, ok := f.source.(*memory); ok {
		m.unread(f.reader)
	}
	if f.binary {
		return starlark.Bytes(data), nil
	}
	text, err := f.encoding.Decode(string(data))
	if err != nil {
		return nil, raise.Note(err, "while reading %s", f.name)
	}
	return starlark.String(text), nil
}

// endsLine reports whether what has been read ends with a whole line end.
func (f *file) endsLine(data []byte) bool {
	if f.lineEnd != "" {
		return bytes.HasSuffix(data, []byte(f.lineEnd))
	}
	last := data[len(data)-1]
	return last == '\n' || last == '\r' && !f.binary && !f.follows('\n')
}

func (f *file) follows(b byte) bool {
	next, _ := f.reader.Peek(1) // The next read reports an error.
	return len(next) == 1 && next[0] == b
}

func (f *file) appendCharacter(data []byte) ([]byte, error) {
	b, err := f.reader.ReadByte()
	switch {
	case err != nil:
		return data, err
	case f.binary:
	case b == '\r' && !f.keepEnds:
		if b = '\n'; f.follows('\n') {
			_, err = f.reader.Discard(1)
		}
	case b >= utf8.RuneSelf && f.encoding.IsUTF8():
		_ = f.reader.UnreadByte() // It was just read.
		if r, size, _ := f.reader.ReadRune(); size > 1 {
			return utf8.AppendRune(data, r), nil
		}
	}
	return append(data, b), err
}

// line returns the next line, or nil at the end.
func (f *file) line(in *object.Interp) starlark.Value {
	line, err := f.read(-1, true)
	if py.Check(in, err); !line.Truth() {
		return nil
	}
	return line
}

func (f *file) close() error {
	if f.closed {
		return nil
	}
	if f.closed = true; f.closer == nil {
		return nil
	}
	return f.closer.Close()
}

func (f *file) flush() error {
	if w, ok := f.writer.(interface{ Flush() error }); ok && !f.closed {
		return w.Flush()
	}
	return f.check(true, "")
}

func fileTable() *object.Table[file] {
	type args = object.Args
	size := object.Rows{object.Arg("size", object.Optional(object.Int, -1)).Default(starlark.MakeInt(-1))}
	whence := object.Arg("whence", py.Count.Where("0, 1 or 2", func(n int) bool { return n <= io.SeekEnd })).Default(starlark.MakeInt(0))
	method := func(name string, params object.Rows, fn func(f *file, a args) (starlark.Value, error), doc string) object.Row {
		return object.Method(name, params, func(_ *object.Object, f *file, a args) (starlark.Value, error) { return fn(f, a) }, doc)
	}
	itself := func(self *object.Object, f *file, _ args) (starlark.Value, error) { return self, f.check(true, "") }
	closeFile := func(f *file, _ args) (starlark.Value, error) { return nil, f.close() }
	return &object.Table[file]{Name: "TextIOWrapper", Doc: "An open file. A loop over it gives its lines.", Rows: object.Rows{
		object.Getter("name", object.String, func(_ *object.Object, f *file) string { return f.name }, "The path."),
		object.Getter("mode", object.String, func(_ *object.Object, f *file) string { return f.mode }, "The mode given to `open`."),
		object.Getter("closed", object.Bool, func(_ *object.Object, f *file) bool { return f.closed }, "Whether it has been closed."),
		method("read", size, func(f *file, a args) (starlark.Value, error) { return f.read(a.Int(0), false) }, "Reads the rest, or `size` characters."),
		method("readline", size, func(f *file, a args) (starlark.Value, error) { return f.read(a.Int(0), true) }, "Reads a line, with its end."),
		method("readlines", nil, func(f *file, a args) (starlark.Value, error) {
			return starlark.NewList(py.Collect(a.In, py.NewIterator(a.In, "lines", func() starlark.Value { return f.line(a.In) }))), nil
		}, "Reads the remaining lines."),
		method("write", py.Params("s"), func(f *file, a args) (starlark.Value, error) { return f.writeValue(a.At(0)) }, "Writes text, or bytes."),
		method("writelines", py.Params("lines"), func(f *file, a args) (starlark.Value, error) {
			for line := range py.Each(a.In, a.At(0)) {
				_, err := f.writeValue(line)
				py.Check(a.In, err)
			}
			return nil, nil
		}, "Writes each item, and adds no line ends."),
		method("seek", object.Rows{object.Arg("offset", py.Count), whence}, seek, "Moves to a byte offset, in a file that is being read."),
		method("tell", nil, tell, "The byte offset, in a file that is being read."),
		method("flush", nil, func(f *file, _ args) (starlark.Value, error) { return nil, f.flush() }, "Writes out what is buffered."),
		method("isatty", nil, func(*file, args) (starlark.Value, error) { return starlark.False, nil }, "False, so that runs repeat."),
		method("close", nil, closeFile, "Closes it."),
		object.Method("__enter__", nil, itself, ""),
		method("__exit__", object.Rows{object.Rest("exception", "")}, closeFile, ""),
		object.Method("__iter__", nil, itself, ""),
		method("__next__", nil, func(f *file, a args) (starlark.Value, error) { return py.OrStop(f.line(a.In)) }, ""),
	}}
}

func (f *file) writeValue(v starlark.Value) (starlark.Value, error) {
	if data, ok := py.AsData(v); ok && f.binary {
		return starlark.MakeInt(len(data)), f.write(data)
	}
	if f.binary {
		return nil, object.WrongType(v, "bytes for a file in binary mode")
	}
	text, ok := object.Plain(v).(starlark.String)
	if !ok {
		return nil, raise.TypeError.Errorf("write() argument must be str, not %s", object.TypeName(v))
	}
	return starlark.MakeInt(utf8.RuneCountInString(string(text))), f.write(string(text))
}

func (f *file) seek(offset int64, whence int) (starlark.Value, error) {
	seeker, ok := f.source.(io.Seeker)
	if err := f.check(ok, "seekable"); err != nil {
		return nil, err
	}
	if f.reader != nil && whence == io.SeekCurrent {
		offset -= int64(f.reader.Buffered())
	}
	f.reader = nil
	position, err := seeker.Seek(offset, whence)
	return starlark.MakeInt64(position), err
}

func seek(f *file, args object.Args) (starlark.Value, error) {
	return f.seek(int64(args.Int(0)), args.Int(1))
}
func tell(f *file, _ object.Args) (starlark.Value, error) { return f.seek(0, io.SeekCurrent) }
