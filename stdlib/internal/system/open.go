package system

import (
	"bufio"
	"io"
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"go.starlark.net/starlark"

	"nsstar/stdlib/internal/methods"
	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
)

func ioModule() *object.Module {
	return &object.Module{Name: "io", Doc: "Files, and text in memory.", Members: []object.Member{openFunction(), fileTable(), stringIOTable()}}
}

func utf8Encoding() methods.Encoding {
	e, _ := methods.LookupEncoding("utf-8") // It is known.
	return e
}

func standardStream(name, doc string) object.Member {
	return object.Lazy(name, func(in *object.Interp) (starlark.Value, error) {
		f := &file{name: "<" + name + ">", mode: "w", encoding: utf8Encoding()}
		switch name {
		case "stdin":
			f.mode, f.source = "r", in.Stdin
		case "stdout":
			f.writer = in.Stdout
		default:
			f.writer = in.Stderr
		}
		return object.Wrap(in.Class(fileTable()), f), nil
	}, doc)
}

func openFunction() object.Member {
	strict := object.Optional(object.String, "strict").Where("'strict'", func(s string) bool { return s == "strict" })
	return object.Func("open", object.Rows{
		object.Arg("file", py.Path), py.TextOr("mode", "r"), py.IntOr("buffering", -1),
		object.Arg("encoding", object.Optional(object.String, "utf-8")).Default(starlark.None),
		object.Arg("errors", strict).Default(starlark.None), py.Maybe("newline"),
	}, open, "Opens a file to read (`r`), write (`w`), append (`a`) or create (`x`); as bytes with `b`.")
}

func open(in *object.Interp, args object.Args) (starlark.Value, error) {
	encoding, err := methods.LookupEncoding(args.Text(3))
	if err != nil {
		return nil, err
	}
	args.At(4) // Reading it checks it.
	f := &file{name: args.Text(0), mode: args.Text(1), encoding: encoding}
	f.binary, f.unbuffered = strings.Contains(f.mode, "b"), args.Int(2) == 0 || args.Int(2) == 1
	if newline := py.Given(args, 5); newline != nil {
		f.keepEnds, f.lineEnd = true, py.As(in, object.String, newline)
	}
	switch kind := strings.Trim(f.mode, "bt"); kind {
	case "r":
		err = f.openToRead(in)
	case "w", "a", "x":
		err = f.openToWrite(in, kind)
	case "w+", "a+":
		// Scripts often ask for these and then only write; a read would say that it cannot.
		err = f.openToWrite(in, kind[:1])
	default:
		err = raise.ValueError.Errorf("the mode '%s' is not supported; use r, w, a or x, with b for bytes", f.mode)
	}
	return object.Wrap(in.Class(fileTable()), f), err
}

func (f *file) openToRead(in *object.Interp) error {
	source, err := in.Open(f.name)
	if err != nil {
		return err
	}
	f.source, f.closer, f.reader = source, source, bufio.NewReader(source)
	if f.encoding.Marked {
		if start, _ := f.reader.Peek(len(methods.ByteOrderMark)); string(start) == methods.ByteOrderMark {
			_, err = f.reader.Discard(len(start))
		}
	}
	return err
}

func (f *file) openToWrite(in *object.Interp, kind string) error {
	out, err := in.Files().Write(f.name, map[string]int{"w": os.O_TRUNC, "a": os.O_APPEND, "x": os.O_EXCL}[kind])
	if err != nil {
		return err
	}
	if f.writer, f.closer = out, out; !f.encoding.Marked {
		return nil
	}
	info, err := out.Stat()
	if err == nil && info.Size() == 0 {
		_, err = out.WriteString(methods.ByteOrderMark)
	}
	return err
}

// memory is the text of a StringIO, with one position for reading and writing.
type memory struct {
	data     []byte
	position int
	wide     bool // some character takes several bytes, and scripts count characters
}

// skip returns the offset that lies some characters after another, or the end.
func (m *memory) skip(offset, characters int) int {
	if !m.wide {
		return offset + min(characters, len(m.data)-offset)
	}
	for ; characters > 0 && offset < len(m.data); characters-- {
		_, size := utf8.DecodeRune(m.data[offset:])
		offset += size
	}
	return offset
}

func (m *memory) Read(p []byte) (int, error) {
	const most = 256 // What a read leaves in the buffer is read again, so keep it small.
	if m.position >= len(m.data) {
		return 0, io.EOF
	}
	n := copy(p[:min(len(p), most)], m.data[m.position:])
	m.position += n
	return n, nil
}

// unread gives back what r has read ahead.
func (m *memory) unread(r *bufio.Reader) {
	m.position -= r.Buffered()
	r.Reset(m)
}

func (m *memory) Write(p []byte) (int, error) {
	characters := utf8.RuneCount(p)
	m.data = slices.Replace(m.data, m.position, m.skip(m.position, characters), p...)
	m.wide = m.wide || characters < len(p)
	m.position += len(p)
	return len(p), nil
}

func (m *memory) Seek(offset int64, whence int) (int64, error) {
	m.position = m.skip([...]int{io.SeekStart: 0, io.SeekCurrent: m.position, io.SeekEnd: len(m.data)}[whence], int(offset))
	if m.wide {
		return int64(utf8.RuneCount(m.data[:m.position])), nil
	}
	return int64(m.position), nil
}

func stringIOTable() *object.Table[file] {
	return &object.Table[file]{
		Name: "StringIO", Doc: "A file of text in memory.", Base: object.Extends[file](fileTable(), nil),
		New: func(_ *object.Object, args object.Args) (*file, error) {
			m := &memory{data: []byte(args.Text(0)), wide: utf8.RuneCountInString(args.Text(0)) < len(args.Text(0))}
			return &file{name: "<StringIO>", encoding: utf8Encoding(), keepEnds: true, lineEnd: args.Text(1), source: m, writer: m}, nil
		},
		Rows: object.Rows{
			py.TextOr("initial_value", ""), py.TextOr("newline", "\n"),
			object.Method("getvalue", nil, func(_ *object.Object, f *file, _ object.Args) (starlark.Value, error) {
				return starlark.String(f.source.(*memory).data), f.check(true, "")
			}, "All the text."),
		},
	}
}
