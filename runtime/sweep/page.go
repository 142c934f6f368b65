package sweep

import (
	"bytes"
	_ "embed"
	"html/template"
	"path/filepath"
	"strconv"
	"strings"
)

//go:embed page.html
var pageTemplate string

// The page stays quick to open. The tables hold everything.
const (
	maxPlots = 60
	maxRows  = 500
)

type pageData struct {
	Script, Version     string
	Points, Seeds       string
	Succeeded, Runs     int
	Parameters, Results []string
	Plots               []pagePlot
	Rows                [][]string
	MorePlots, MoreRows int
}

type pagePlot struct {
	Title     string
	SVG       template.HTML
	MoreLines int
}

func (t *table) page() ([]byte, error) {
	data := pageData{
		Script: filepath.Base(t.Script), Version: t.Version, Runs: t.runs(),
		Points: count(t.points(), "point"), Seeds: count(t.Seeds, "seed"),
		Parameters: t.names(), Results: t.columns, MoreRows: max(t.points()-maxRows, 0),
	}
	for _, res := range t.results {
		if res != nil && res.Status == statusOK {
			data.Succeeded++
		}
	}
	for point := range min(t.points(), maxRows) {
		row := t.values(t.point(point))
		for _, e := range t.estimates[point] {
			row = append(row, e.brief(t.Seeds))
		}
		data.Rows = append(data.Rows, row)
	}
	if err := t.addPlots(&data); err != nil {
		return nil, err
	}
	page, err := template.New(pageFile).Parse(pageTemplate)
	if err != nil {
		return nil, err
	}
	var text bytes.Buffer
	err = page.Execute(&text, data)
	return text.Bytes(), err
}

func (t *table) addPlots(data *pageData) error {
	for _, f := range t.families() {
		for i, axis := range t.Parameters {
			if len(axis.Values) == 1 {
				continue
			}
			if len(data.Plots) == maxPlots {
				data.MorePlots++
				continue
			}
			figure, moreLines := t.plot(f, i)
			var svg strings.Builder
			if err := figure.WriteSVG(&svg); err != nil {
				return err
			}
			data.Plots = append(data.Plots, pagePlot{f.name + " against " + axis.Name, template.HTML(svg.String()), moreLines})
		}
	}
	return nil
}

// brief writes the mean and its margin, and n where some seeds gave no value.
func (e estimate) brief(seeds int) string {
	if e.n == 0 {
		return "–"
	}
	text := strconv.FormatFloat(e.mean, 'g', 6, 64)
	if e.n > 1 && e.margin != 0 {
		text += " ± " + strconv.FormatFloat(e.margin, 'g', 3, 64)
	}
	if e.n < seeds {
		text += " (n = " + strconv.Itoa(e.n) + ")"
	}
	return text
}
