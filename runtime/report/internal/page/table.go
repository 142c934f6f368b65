package page

import (
	"encoding/json"
	"fmt"
	"html/template"
	"slices"
	"strings"

	"nsstar/runtime/report/internal/units"
)

// The page stays quick to open: a table's first rows are in the document, and
// more wait as data for sorting and filtering. Environments share the last two limits.
const (
	maxDocumentRows = 400
	maxRows         = 10_000
	maxTableBytes   = 1_400_000
	maxCell         = 240 // characters
)

type table struct {
	Title, Shown, Note string
	Columns            []heading
	Body               template.HTML
	Rest               template.JS
}

type heading struct {
	Name string
	Text bool // it is aligned left, and is searched
}

// A column writes one cell of each item. One that has only dashes is left out.
type column[T any] struct {
	heading
	cell func(item T) string
}

func text[T any](name string, cell func(T) string) column[T] {
	return column[T]{heading{name, true}, func(item T) string {
		if s := cell(item); s != "" {
			return units.Shorten(s, maxCell)
		}
		return units.None
	}}
}

func figure[T any](name string, write func(float64) string, value func(T) float64) column[T] {
	return column[T]{heading{name, false}, func(item T) string { return write(value(item)) }}
}

func count[T any](name string, value func(T) int) column[T] {
	return column[T]{heading{name, false}, func(item T) string { return units.Count(value(item)) }}
}

func plain(x float64) string { return units.Figures(x, 3) }

// newTable returns nil if there are no items. They come with the most telling first, and
// it takes a share of what a page has room for.
func newTable[T any](title, note string, shares int, items []T, columns ...column[T]) *table {
	return newTableOf(title, note, shares, items, func(item T) T { return item }, columns...)
}

// newTableOf is for items of which more must be looked up, for those that it has room for.
func newTableOf[I, T any](title, note string, shares int, items []I, lookUp func(I) T, columns ...column[T]) *table {
	if len(items) == 0 {
		return nil
	}
	var rows [][]string
	used, bytes := make([]bool, len(columns)), 0
	for _, item := range items[:min(len(items), maxRows/shares)] {
		row, item := make([]string, len(columns)), lookUp(item)
		for i, c := range columns {
			if row[i] = c.cell(item); row[i] != units.None {
				used[i] = true
			}
			if used[i] {
				bytes += len(row[i]) + len(`"",`)
			}
		}
		if rows = append(rows, row); bytes > maxTableBytes/shares {
			break
		}
	}
	t := &table{Title: title, Note: note}
	for i, c := range slices.Backward(columns) {
		if used[i] {
			t.Columns = slices.Insert(t.Columns, 0, c.heading)
			continue
		}
		for r := range rows {
			rows[r] = slices.Delete(rows[r], i, i+1)
		}
	}
	shown := min(len(rows), max(maxDocumentRows/shares, maxDocumentRows/4))
	t.Body = t.body(rows[:shown])
	if shown < len(rows) {
		rest, _ := json.Marshal(rows[shown:]) // Strings cannot fail, and it escapes what could end a script element.
		t.Rest, t.Shown = template.JS(rest), fmt.Sprintf("%s of %s rows.", units.Count(shown), units.Count(len(rows)))
	}
	if len(rows) < len(items) {
		t.Note = fmt.Sprintf("The page holds the first %s of %s. %s", units.Count(len(rows)), units.Count(len(items)), note)
	}
	return t
}

func (t *table) body(rows [][]string) template.HTML {
	var html strings.Builder
	for _, row := range rows {
		html.WriteString("<tr>")
		for i, cell := range row {
			if t.Columns[i].Text {
				html.WriteString(`<td class="text">`)
			} else {
				html.WriteString("<td>")
			}
			html.WriteString(template.HTMLEscapeString(cell) + "</td>")
		}
		html.WriteString("</tr>\n")
	}
	return template.HTML(html.String())
}
