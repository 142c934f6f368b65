package sweep

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"nsstar/internal/chart"
)

// maxLines is the size of the palette: more lines in one plot cannot be told apart.
const maxLines = 10

// A family is the results that share a plot: those whose names agree up to
// the first dot, such as delay and delay.theory.
type family struct {
	name    string
	columns []int
}

func (t *table) families() []family {
	var families []family
	index := map[string]int{}
	for c, column := range t.columns {
		name, _, _ := strings.Cut(column, ".")
		if _, known := index[name]; !known {
			index[name] = len(families)
			families = append(families, family{name: name})
		}
		f := &families[index[name]]
		f.columns = append(f.columns, c)
	}
	return families
}

// plot draws a family against one parameter, with a line for each result and
// each combination of the other parameters. It returns how many lines it left out.
func (t *table) plot(f family, against int) (*chart.Figure, int) {
	axis := t.Parameters[against]
	figure := chart.New(7, 3.8)
	axes := figure.AddAxes(chart.GridCell(1, 1, 0, 0))
	axes.X.Label.Value, axes.Y.Label.Value, axes.Y.Grid = axis.Name, f.name, chart.GridStroke()
	x, order := place(axis, axes.X.Scale)

	stride := 1 // between points that differ by one value of this parameter
	for _, later := range t.Parameters[against+1:] {
		stride *= len(later.Values)
	}
	combinations := t.points() / len(x)
	lines := combinations * len(f.columns)
	for i := range min(lines, maxLines) {
		others, member := i/len(f.columns), i%len(f.columns)
		column := f.columns[member]
		first := others/stride*stride*len(x) + others%stride
		estimates := make([]estimate, len(x))
		for k, value := range order {
			estimates[k] = t.estimates[first+value*stride][column]
		}
		label := t.label(first, against)
		if len(f.columns) > 1 {
			label = append([]string{t.columns[column]}, label...)
		}
		if combinations == 1 {
			others = member // The colours are free to tell the results apart.
		}
		addLine(axes, strings.Join(label, ", "), others, member, x, estimates)
	}
	if lines > 1 {
		axes.Legend = chart.Beside()
	}
	return figure, max(lines-maxLines, 0)
}

// label names the values at a point of the parameters that vary, but for one.
func (t *table) label(point, except int) []string {
	var parts []string
	values := t.point(point)
	for i, axis := range t.Parameters {
		if i != except && len(axis.Values) > 1 {
			parts = append(parts, axis.Name+"="+values[axis.Name])
		}
	}
	return parts
}

// place sets a scale up for a parameter. It returns the positions of its
// values from left to right, and which value is at each.
func place(axis Axis, scale *chart.Scale) (x []float64, order []int) {
	numbers, whole := make([]float64, len(axis.Values)), true
	for i, text := range axis.Values {
		order = append(order, i)
		n, err := strconv.ParseFloat(text, 64)
		if err != nil || math.IsInf(n, 0) || math.IsNaN(n) {
			scale.Names = axis.Values
		}
		numbers[i], whole = n, whole && n == math.Trunc(n)
	}
	if scale.Names != nil {
		for i := range numbers {
			numbers[i] = float64(i)
		}
		return numbers, order
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(numbers[a], numbers[b]) })
	slices.Sort(numbers)
	scale.Whole = whole
	// Values that grow by factors, as 1, 10, 100 do, crowd the left of a linear scale.
	if low, high := numbers[0], numbers[len(numbers)-1]; low > 0 && high >= 100*low && numbers[(len(numbers)-1)/2] < high/5 {
		scale.LogBase = 10
	}
	return numbers, order
}

// addLine draws means and intervals. The later members of a family are dashed, so that the first shows through.
func addLine(axes *chart.Axes, label string, number, member int, x []float64, estimates []estimate) {
	colour := chart.Palette(number)
	bars := &chart.Segments{X0: x, X1: x, Stroke: chart.Solid(colour)}
	var means []float64
	for _, e := range estimates {
		if e.n == 0 {
			e.mean = math.NaN()
		}
		means = append(means, e.mean)
		bars.Y0, bars.Y1 = append(bars.Y0, e.mean-e.margin), append(bars.Y1, e.mean+e.margin)
	}
	line := chart.NewLine(label, x, means, colour)
	line.Marker = chart.Marker{Shape: rune("os^Dv"[member%5]), Size: 4.5, Fill: colour}
	if member > 0 {
		line.Stroke.Dash = []float64{6 / float64(member), 3}
		line.Marker = chart.Marker{Shape: line.Marker.Shape, Size: 7, Edge: chart.Stroke{Color: colour, Width: 0.8}}
	}
	if axes.X.Names != nil {
		line.Stroke = chart.Stroke{} // nothing lies between two names
	}
	axes.Add(bars, line)
}
