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
	// plain has each column's latest text that needed no change, which is not looked through again.
	plain []string
	// A float that has come up lately, as many in a simulation do, is not formatted again.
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
	c := &csvWriter{out: bufio.NewWriterSize(w, 1<<16), columns: columns, plain: make([]string, len(columns))}
	var line []byte
	for _, column := range columns {
		line = append(appendText(line, column.Name), ',')
	}
	_ = c.end(line) // The buffer keeps an error for the next call.
	return c
}

func (c *csvWriter) Write(row []Cell) error {
	line := c.out.AvailableBuffer()
	for i := range row {
		switch cell, t := &row[i], c.columns[i].Type; {
		case !cell.set:
		case t == Ints && cell.bits < 10:
			line = append(line, '0'+byte(cell.bits))
		case t == Ints:
			line = strconv.AppendInt(line, int64(cell.bits), 10)
		case t == Floats:
			line = append(line, c.float(cell.bits)...)
		case t == Bools:
			line = strconv.AppendBool(line, cell.bits != 0)
		case cell.text == c.plain[i]:
			line = append(line, cell.text...)
		default:
			before := len(line)
			if line = appendText(line, cell.text); len(line)-before == len(cell.text) {
				c.plain[i] = cell.text
			}
		}
		line = append(line, ',')
	}
	return c.end(line)
}

// end writes a line whose fields each have a comma after them.
func (c *csvWriter) end(line []byte) error {
	if len(line) == 1 {
		line = append(line[:0], `"",`...) // A blank line would be skipped.
	}
	line[len(line)-1] = '\n'
	_, err := c.out.Write(line)
	return err
}

func (c *csvWriter) Close() error { return c.out.Flush() }

func (c *csvWriter) float(bits uint64) []byte {
	const goldenRatio = 0x9e3779b97f4a7c15
	w := &c.recent[bits*goldenRatio>>(64-recentBits)]
	if w.bits != bits || w.length == 0 {
		w.bits, w.length = bits, uint8(len(appendFloat(w.text[:0], math.Float64frombits(bits))))
	}
	return w.text[:w.length]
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
