// Package spreadsheet writes tables in which text stays text.
package spreadsheet

import (
	"bytes"
	"encoding/csv"
	"strconv"
	"strings"
)

// CSV encodes rows. It puts an apostrophe before text that a spreadsheet would
// take for a formula, and changes rows to do so.
func CSV(rows [][]string) ([]byte, error) {
	for _, row := range rows {
		for i, cell := range row {
			if strings.IndexAny(cell, "=+-@\t\r") != 0 {
				continue
			}
			if _, err := strconv.ParseFloat(cell, 64); err != nil {
				row[i] = "'" + cell
			}
		}
	}
	var text bytes.Buffer
	err := csv.NewWriter(&text).WriteAll(rows)
	return text.Bytes(), err
}
