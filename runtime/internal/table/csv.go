package table

import (
	"bufio"
	"bytes"
	"io"
	"math"
	"strconv"
	"strings"

	"nsstar/runtime/internal/spreadsheet"
)

// csvWriter appends numbers to its own buffers, since encoding/csv would need a
// string for each, and a trace has hundreds of millions.
type csvWriter struct {
	out     *bufio.Writer
	columns []Column
	// A cell that is the same as the one above it is not formatted again.
	above  []Cell
	fields [][]byte
	// Nor is a float that has come up lately, as many in a simulation do.
	recent [1 << recentBits]written
}

const recentBits = 10

type written struct {
	bits   uint64
	length uint8 // 0 for none
	text   [31]byte
}

// CSV returns a writer of comma-separated values under a header (RFC 4180). A float is written
// as Python does, so that a reader can tell a column's type from its first rows.
func CSV(w io.Writer, columns []Column) Writer {
	c := &csvWriter{out: bufio.NewWriterSize(w, 1<<16), columns: columns, above: make([]Cell, len(columns)), fields: make([][]byte, len(columns))}
	for i, column := range columns {
		c.fields[i] = appendText(nil, column.Name)
	}
	_ = c.line() // The buffer keeps an error for the next call.
	clear(c.fields)
	return c
}

func (c *csvWriter) Write(row []Cell) error {
	for i, cell := range row {
		if cell != c.above[i] {
			c.above[i], c.fields[i] = cell, c.appendCell(c.fields[i][:0], cell, c.columns[i].Type)
		}
	}
	return c.line()
}

func (c *csvWriter) line() error {
	line := c.out.AvailableBuffer()
	for _, field := range c.fields {
		line = append(append(line, field...), ',')
	}
	if len(line) == 1 {
		line = append(line[:0], `"",`...) // A blank line would be skipped.
	}
	line[len(line)-1] = '\n'
	_, err := c.out.Write(line)
	return err
}

func (c *csvWriter) Close() error { return c.out.Flush() }

func (c *csvWriter) appendCell(field []byte, cell Cell, t Type) []byte {
	switch {
	case !cell.set:
		return field
	case t == Ints:
		return strconv.AppendInt(field, int64(cell.bits), 10)
	case t == Floats:
		const goldenRatio = 0x9e3779b97f4a7c15
		w := &c.recent[cell.bits*goldenRatio>>(64-recentBits)]
		if w.bits != cell.bits || w.length == 0 {
			w.bits, w.length = cell.bits, uint8(len(appendFloat(w.text[:0], math.Float64frombits(cell.bits))))
		}
		return append(field, w.text[:w.length]...)
	case t == Bools:
		return strconv.AppendBool(field, cell.bits != 0)
	}
	return appendText(field, cell.text)
}

func appendFloat(field []byte, x float64) []byte {
	switch size := math.Abs(x); {
	case math.IsInf(x, 1):
		return append(field, "inf"...)
	case math.IsInf(x, -1):
		return append(field, "-inf"...)
	case size >= 1e16 || size < 1e-4 && size != 0:
		return strconv.AppendFloat(field, x, 'e', -1, 64)
	}
	if field = strconv.AppendFloat(field, x, 'f', -1, 64); bytes.IndexByte(field, '.') < 0 {
		field = append(field, ".0"...)
	}
	return field
}

func appendText(field []byte, text string) []byte {
	text = spreadsheet.Cell(text)
	for i := range len(text) {
		if c := text[i]; c == ',' || c == '"' || c == '\n' || c == '\r' || c == ' ' && i == 0 {
			return append(append(append(field, '"'), strings.ReplaceAll(text, `"`, `""`)...), '"')
		}
	}
	return append(field, text...)
}
