package report

import (
	"bytes"
	"encoding/json"
	"fmt"
	"iter"
	"math"
	"strconv"
	"strings"

	"nsstar/elements"
	"nsstar/kernel"
	"nsstar/runtime/internal/spreadsheet"
	"nsstar/transport/flowtable"
)

// rows returns the rows of all environments, each with its environment's number.
func (r *Report) rows() iter.Seq2[int, flowtable.Row] {
	return func(yield func(int, flowtable.Row) bool) {
		for _, n := range r.networks {
			for i := range n.table.Len() {
				if !yield(n.number, n.table.Row(i)) {
					return
				}
			}
		}
	}
}

// digits writes a figure in full, or gives missing if it is not a finite number.
func digits(x kernel.Num, missing string) string {
	if math.IsNaN(x.Float) || math.IsInf(x.Float, 0) {
		return missing
	}
	return x.String()
}

func (r *Report) flowsCSV(cause error) ([]byte, error) {
	header := []string{"flow_id"}
	for _, figure := range (flowtable.Row{}).Figures() {
		header = append(header, figure.Column)
	}
	lines := [][]string{append(header, "kind", "environment", "partial", "drop_reasons")}
	for number, row := range r.rows() {
		line := []string{row.Flow.String()}
		for _, figure := range row.Figures() {
			line = append(line, digits(figure.Num, ""))
		}
		var reasons []string
		for _, d := range row.Drops {
			reasons = append(reasons, fmt.Sprintf("%s=%d", d.Reason, d.Packets))
		}
		lines = append(lines, append(line, row.KindName(), strconv.Itoa(number), strconv.FormatBool(cause != nil), strings.Join(reasons, ";")))
	}
	return spreadsheet.CSV(lines)
}

// flowsJSON writes a flow a line, with its keys in the order of the columns.
func (r *Report) flowsJSON(cause error) ([]byte, error) {
	var text bytes.Buffer
	fmt.Fprintf(&text, "{\n  \"partial\": %t,\n  \"flows\": [", cause != nil)
	separator := ""
	for number, row := range r.rows() {
		var id any = row.Flow.String()
		if n, ok := row.Flow.Number(); ok {
			id = n
		}
		quoted, err := json.Marshal(id)
		if err != nil {
			return nil, err
		}
		fmt.Fprintf(&text, "%s\n    {\"flow_id\": %s", separator, quoted)
		for _, figure := range row.Figures() {
			fmt.Fprintf(&text, ", %q: %s", figure.Column, digits(figure.Num, "null"))
		}
		reasons := map[elements.Reason]int{}
		for _, d := range row.Drops {
			reasons[d.Reason] = d.Packets
		}
		if quoted, err = json.Marshal(reasons); err != nil {
			return nil, err
		}
		fmt.Fprintf(&text, `, "kind": %q, "environment": %d, "drop_reasons": %s}`, row.KindName(), number, quoted)
		separator = ","
	}
	text.WriteString("\n  ]\n}\n")
	return text.Bytes(), nil
}
