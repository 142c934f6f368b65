package tracefile

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"
)

type column int

const (
	flowColumn column = iota
	idColumn
	timeColumn
	sizeColumn
	otherColumn
)

// layout tells where a row's fields are.
type layout struct {
	index       [otherColumn]int
	least, most int // fields in a row
	named       bool
}

// title is a line of text above the first row.
type title struct {
	line    int
	text    []byte
	comment bool
}

// readPreamble reports whether line is the first row, and if so fixes the
// separator and the layout.
func (r *Reader) readPreamble(line []byte) (bool, error) {
	r.separator = separatorOf(line)
	fields := split(nil, line, r.separator)
	text := bytes.Trim(line, " \t,;\"")
	switch {
	case looksLikeRow(fields), looksLikeRow(split(nil, line, ',')):
		err := r.findLayout(len(fields))
		r.titles = nil
		return err == nil, err
	case len(text) == 0:
	case isComment(text):
		// Only the last comment can be a header.
		r.titles = slices.DeleteFunc(r.titles, func(t title) bool { return t.comment })
		r.titles = append(r.titles, title{r.line, bytes.Clone(bytes.TrimLeft(line, "# \t")), true})
	case len(r.titles) > maxTitles:
		return false, r.notARow(r.titles[slices.IndexFunc(r.titles, func(t title) bool { return !t.comment })])
	default:
		r.titles = append(r.titles, title{r.line, bytes.Clone(line), false})
	}
	return false, nil
}

// looksLikeRow tells a row, even one with a mistake in it, from a title.
func looksLikeRow(fields [][]byte) bool {
	numbers := 0
	for _, field := range fields {
		if _, ok := parseFloat(field); ok {
			numbers++
		}
	}
	return numbers > 0 && numbers == len(fields) || numbers >= 2 && 2*numbers >= len(fields)
}

// findLayout takes the layout from the nearest title that names the columns,
// and otherwise from their usual order.
func (r *Reader) findLayout(width int) error {
	for _, t := range slices.Backward(r.titles) {
		names := columnNames(t.text, r.separator, width)
		named, ok := r.layoutOf(names)
		// Only with a real separator can a row lack its last fields and still be that header's.
		mayBeShort := !t.comment && (width >= named.least || r.separator != blank)
		if ok && (width == named.most || width < named.most && mayBeShort) {
			r.layout = named
			if err := checkUnits(names[named.index[timeColumn]], names[named.index[sizeColumn]]); err != nil {
				return r.fault(t.line, err)
			}
			return nil
		}
		if len(names) == width && !t.comment {
			if err := r.checkOrder(names); err != nil {
				return r.fault(t.line, err)
			}
		}
	}
	r.layout = r.usualLayout()
	return nil
}

func (r *Reader) usualLayout() layout {
	if r.withFlow {
		return layout{index: [...]int{0, 1, 2, 3}, least: 4, most: 4}
	}
	return layout{index: [...]int{-1, 0, 1, 2}, least: 3, most: 3}
}

// checkOrder fails if a header that names only some columns contradicts the usual layout.
func (r *Reader) checkOrder(names []string) error {
	usual := r.usualLayout()
	if len(names) != usual.most {
		return nil
	}
	for i, name := range names {
		if c := columnOf(name); (c == timeColumn || c == sizeColumn) && usual.index[c] != i {
			return fmt.Errorf("column %d is called %q, but the columns must be %s, in that order or under those names",
				i+1, name, r.wanted())
		}
	}
	return checkUnits(names[usual.index[timeColumn]], names[usual.index[sizeColumn]])
}

// columnNames splits a title that may be the header of rows with width fields.
func columnNames(text []byte, separator byte, width int) []string {
	if separator == blank && bytes.IndexByte(text, '\t') >= 0 && bytes.IndexByte(text, ' ') >= 0 {
		if names := columnNames(text, '\t', width); len(names) == width {
			return names
		}
	}
	var names []string
	fields := split(nil, text, separator)
	for i, field := range fields {
		name := string(field)
		tooMany := separator == blank && i > 0 && len(names)+len(fields)-i > width
		if last := len(names) - 1; tooMany && continuesName(names[last], name) {
			names[last] += " " + name
		} else {
			names = append(names, name)
		}
	}
	return names
}

// continuesName reports whether word can belong to the name before it, as in "packet id" or "time (s)".
func continuesName(name, word string) bool {
	return strings.HasPrefix(word, "(") || strings.HasPrefix(word, "[") ||
		strings.EqualFold(word, "id") && (strings.EqualFold(name, "flow") || strings.EqualFold(name, "packet"))
}

// layoutOf reports whether names has each of the columns once.
func (r *Reader) layoutOf(names []string) (layout, bool) {
	l := layout{most: len(names), named: true}
	var count [otherColumn + 1]int
	for i, name := range names {
		c := columnOf(name)
		if count[c]++; c != otherColumn {
			l.index[c], l.least = i, i+1
		}
	}
	return l, count[idColumn] == 1 && count[timeColumn] == 1 && count[sizeColumn] == 1 && (count[flowColumn] == 1 || !r.withFlow)
}

func columnOf(name string) column {
	name = strings.ToLower(name)
	has := func(parts ...string) bool {
		return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(name, part) })
	}
	switch {
	case has("time", "arrival"):
		return timeColumn
	case has("size", "byte", "length"):
		return sizeColumn
	case has("flow"):
		return flowColumn
	case has("packet", "pkt", "seq") || name == "id":
		return idColumn
	}
	return otherColumn
}

// checkUnits fails if the names of the columns give units other than seconds and bytes.
func checkUnits(time, size string) error {
	if hasWord(time, "ms", "us", "µs", "μs", "ns", "msec", "usec", "nsec", "milliseconds", "microseconds", "nanoseconds", "min", "minutes") {
		return fmt.Errorf("a column is called %q, but times must be in seconds", time)
	}
	if hasWord(size, "bit", "bits", "kb", "kib", "mb", "mib", "kbit", "kbytes") {
		return fmt.Errorf("a column is called %q, but sizes must be in bytes", size)
	}
	return nil
}

func hasWord(name string, words ...string) bool {
	parts := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) })
	return slices.ContainsFunc(parts, func(part string) bool { return slices.Contains(words, part) })
}

// explainEmpty is the error at the end of a trace with no rows. Unless it ends
// with a header, text in it is more likely rows that could not be read.
func (r *Reader) explainEmpty() error {
	for _, t := range slices.Backward(r.titles) {
		if t.comment {
			continue
		}
		for _, separator := range []byte{';', ',', blank} {
			if _, isHeader := r.layoutOf(columnNames(t.text, separator, r.usualLayout().most)); isHeader {
				return io.EOF
			}
		}
		return r.notARow(t)
	}
	return io.EOF
}

func (r *Reader) notARow(t title) error {
	return r.fault(t.line, fmt.Errorf("got %s, want a row of numbers: %s", show(t.text), r.wanted()))
}
