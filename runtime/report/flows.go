package report

import (
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"nsstar/elements"
	"nsstar/kernel"
	"nsstar/runtime/internal/table"
	"nsstar/transport/flowtable"
)

// A rowAt is where a row is: in a network, at an index.
type rowAt struct {
	*network
	index int
}

func (r *Report) eachRow(yield func(rowAt) bool) {
	for _, n := range r.networks.all {
		for i := range n.len() {
			if !yield(rowAt{n, i}) {
				return
			}
		}
	}
}

// rows returns the rows of all environments, each with its environment's number and only
// until the next. They are in order, but for some that come first.
func (r *Report) rows(first []rowAt) iter.Seq2[int, *flowtable.Row] {
	return func(yield func(int, *flowtable.Row) bool) {
		var row flowtable.Row
		for _, at := range first {
			if row = at.row(at.index); !yield(at.number, &row) {
				return
			}
		}
		for at := range r.eachRow {
			if slices.Contains(first, at) {
				continue
			}
			if row = at.row(at.index); !yield(at.number, &row) {
				return
			}
		}
	}
}

// telling returns the rows that a reader of CSV must see early, since it guesses each column's
// type from the first so many: those that first have a name, or a fraction, among whole numbers.
func (r *Report) telling() (rows []rowAt) {
	const sampled = 20_000 // DuckDB takes 20,480
	var met [4]bool
	seen := 0
	for at := range r.eachRow {
		ids, bytes := at.brief(at.index)
		was := met
		for i, id := range ids {
			_, numbered := id.Number()
			met[i] = met[i] || !numbered && id != elements.NoID()
		}
		met[3] = met[3] || bytes != math.Trunc(bytes)
		if seen++; met != was && seen > sampled {
			rows = append(rows, at)
		}
	}
	return rows
}

func (r *Report) writeFlows(w io.Writer, partial bool) error {
	if strings.EqualFold(filepath.Ext(r.opts.FlowsPath), ".json") {
		return r.flowsJSON(w, partial)
	}
	typed := table.IsParquet(r.opts.FlowsPath)
	columns := flowColumns(typed)
	out := table.For(r.opts.FlowsPath, w, columns)
	var cells []table.Cell
	var first []rowAt
	if !typed {
		first = r.telling()
	}
	for number, row := range r.rows(first) {
		cells = append(cells[:0], table.Text(row.Flow.String()))
		figures := row.Figures()
		for i := range figures {
			cells = append(cells, cellOf(figures[i].Num, columns[1+i].Type))
		}
		for _, label := range row.Labels() {
			cells = append(cells, textOrEmpty(label.Text))
		}
		var reasons []string
		for _, d := range row.Drops {
			reasons = append(reasons, fmt.Sprintf("%s=%d", d.Reason, d.Packets))
		}
		cells = append(cells, table.Text(row.KindName()), table.Int(number), table.Bool(partial), textOrEmpty(strings.Join(reasons, ";")))
		if err := out.Write(cells); err != nil {
			return err
		}
	}
	return out.Close()
}

func flowColumns(typed bool) []table.Column {
	columns := []table.Column{{Name: "flow_id"}}
	for _, figure := range new(flowtable.Row).Figures() {
		c := table.Column{Name: figure.Column, Type: table.Floats}
		switch fractional := figure.Column == "bytes_delivered"; { // A packet's size need not be whole.
		case fractional && !typed:
			c.Type = table.Texts
		case figure.Int && !fractional:
			c.Type = table.Ints
		}
		columns = append(columns, c)
	}
	for _, label := range new(flowtable.Row).Labels() {
		columns = append(columns, table.Column{Name: label.Column})
	}
	return append(columns, table.Column{Name: "kind"}, table.Column{Name: "environment", Type: table.Ints},
		table.Column{Name: "partial", Type: table.Bools}, table.Column{Name: "drop_reasons"})
}

func cellOf(x kernel.Num, t table.Type) table.Cell {
	switch {
	case !(math.Abs(x.Float) <= math.MaxFloat64):
		return table.Cell{}
	case t == table.Ints:
		return table.Int(int(x.Float))
	case t == table.Floats:
		return table.Float(x.Float)
	}
	if x.Int {
		return table.Text(strconv.Itoa(int(x.Float)))
	}
	return table.Text(x.String())
}

func textOrEmpty(text string) table.Cell {
	if text == "" {
		return table.Cell{}
	}
	return table.Text(text)
}

// flowsJSON writes a flow a line, with its keys in the order of the columns.
func (r *Report) flowsJSON(w io.Writer, partial bool) error {
	fmt.Fprintf(w, "{\n  \"partial\": %t,\n  \"flows\": [", partial)
	separator := ""
	for number, row := range r.rows(nil) {
		var id any = row.Flow.String()
		if n, ok := row.Flow.Number(); ok {
			id = n
		}
		quoted, err := json.Marshal(id)
		if err != nil {
			return err
		}
		fmt.Fprintf(w, "%s\n    {\"flow_id\": %s", separator, quoted)
		for _, figure := range row.Figures() {
			digits := figure.String()
			if math.IsNaN(figure.Float) || math.IsInf(figure.Float, 0) {
				digits = "null"
			}
			fmt.Fprintf(w, ", %q: %s", figure.Column, digits)
		}
		for _, label := range row.Labels() {
			if quoted = []byte("null"); label.Text != "" {
				quoted, _ = json.Marshal(label.Text) // A string cannot fail.
			}
			fmt.Fprintf(w, ", %q: %s", label.Column, quoted)
		}
		reasons := map[elements.Reason]int{}
		for _, d := range row.Drops {
			reasons[d.Reason] = d.Packets
		}
		if quoted, err = json.Marshal(reasons); err != nil {
			return err
		}
		fmt.Fprintf(w, `, "kind": %q, "environment": %d, "drop_reasons": %s}`, row.KindName(), number, quoted)
		separator = ","
	}
	_, err := io.WriteString(w, "\n  ]\n}\n") // The caller's buffer keeps an earlier error for this.
	return err
}
