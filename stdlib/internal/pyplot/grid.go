package pyplot

import (
	"slices"

	"go.starlark.net/starlark"

	"nsstar/internal/chart"
	"nsstar/stdlib/internal/numpy"
	"nsstar/stdlib/internal/numpy/nd"
	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
)

const maxAxes = 400

// A gridSpec is the lines between rows and between columns, as fractions of the figure.
type gridSpec struct{ rows, columns []float64 }

func (g *gridSpec) size() (rows, columns int) { return len(g.rows) - 1, len(g.columns) - 1 }

// span returns the cell from one numbered cell to another. They count from 0, along the rows.
func (g *gridSpec) span(c *call, first, last int) chart.Cell {
	rows, n := g.size()
	if first < 0 || last < first || last >= rows*n {
		c.fail("the place is outside the grid of %d by %d", rows, n)
	}
	left, right := min(first%n, last%n), max(first%n, last%n)
	return chart.Cell{Left: g.columns[left], Right: g.columns[right+1], Top: g.rows[first/n], Bottom: g.rows[last/n+1]}
}

func (c *call) gridOf(rows, columns int) *gridSpec {
	if min(rows, columns) < 1 || max(rows, columns) > maxAxes {
		c.fail("got a grid of %d by %d, want from 1 to %d each way", rows, columns, maxAxes)
	}
	c.merge("gridspec_kw")
	c.get("hspace", "wspace", "figure") // Layout is always tight.
	lines := func(n int, name string) []float64 {
		ratios := c.numbersOr(1, name)
		if len(ratios) == 1 {
			ratios = slices.Repeat(ratios, n)
		}
		if len(ratios) != n || slices.ContainsFunc(ratios, func(r float64) bool { return !(r > 0 && r < 1e9) }) {
			c.fail("%s: want %d positive numbers", name, n)
		}
		sums := nd.Add.Accumulate(nd.FromFloats(append([]float64{0}, ratios...)), 0)
		return nd.Divide.Apply(sums, sums.Row(n)).Floats()
	}
	return &gridSpec{lines(rows, "height_ratios"), lines(columns, "width_ratios")}
}

func (c *call) gridSpec() *gridSpec {
	return c.gridOf(option(c, object.Int, 1, "nrows"), option(c, object.Int, 1, "ncols"))
}

func gridSpecTable() *object.Table[gridSpec] {
	return &object.Table[gridSpec]{
		Name: "GridSpec", Doc: "A grid. `add_subplot` takes its cells, such as `grid[0, 1:]`.",
		New: func(_ *object.Object, args object.Args) (g *gridSpec, err error) {
			_, err = invoke("GridSpec", args, func(c *call) starlark.Value {
				g = c.gridSpec()
				return nil
			})
			return g, err
		},
		Rows: append(parameters([]string{"nrows", "ncols"}), rows(on("__getitem__", "", func(g *gridSpec, c *call) starlark.Value {
			rows, columns := g.size()
			numbers := nd.Iota(rows * columns)
			if _, ok := c.At(0).(starlark.Tuple); ok {
				numbers = numbers.Reshape(rows, columns)
			}
			picked := numbers.Get(numpy.Subscripts(c.In, c.At(0))...).Cells()
			if len(picked) == 0 {
				c.fail("no cell is selected")
			}
			return place{"<cell of a grid>", g.span(c, slices.Min(picked).Int(), slices.Max(picked).Int())}
		}, "key"))...),
	}
}

// A place is a cell of a GridSpec.
type place struct {
	object.Opaque
	cell chart.Cell
}

func (f *figure) addSubplot(c *call) starlark.Value {
	args := c.Rest
	if len(args) == 0 {
		args = starlark.Tuple{starlark.MakeInt(111)}
	}
	if p, ok := args[0].(place); ok && len(args) == 1 {
		return f.at(c, p.cell)
	}
	if len(args) == 1 {
		n := convert(c, object.Int, "args", args[0])
		args = starlark.Tuple{starlark.MakeInt(n / 100), starlark.MakeInt(n / 10 % 10), starlark.MakeInt(n % 10)}
	}
	var index []nd.Cell
	if len(args) == 3 {
		index = c.array("index", args[2]).As(nd.Int).Cells()
	}
	if len(index) == 0 {
		c.fail("want rows, columns and an index, as in (2, 1, 1)")
	}
	grid := c.gridOf(convert(c, object.Int, "nrows", args[0]), convert(c, object.Int, "ncols", args[1]))
	return f.at(c, grid.span(c, index[0].Int()-1, index[len(index)-1].Int()-1))
}

func subplotToGrid(c *call) starlark.Value {
	pair := object.SliceOf(object.Int).Where("two ints", func(ns []int) bool { return len(ns) == 2 })
	shape, at := convert(c, pair, "shape", c.At(0)), convert(c, pair, "loc", c.At(1))
	first := at[0]*shape[1] + at[1]
	last := first + (option(c, object.Int, 1, "rowspan")-1)*shape[1] + option(c, object.Int, 1, "colspan") - 1
	return sessionOf(c.In).figure().at(c, c.gridOf(shape[0], shape[1]).span(c, first, last))
}

// at returns the plot in a cell, which it adds if need be, and makes it the current one.
func (f *figure) at(c *call, cell chart.Cell) starlark.Value {
	c.refuseProjection()
	if i := slices.IndexFunc(f.plots, func(a *axes) bool { return a.Cell == cell }); i >= 0 {
		f.current = f.plots[i]
	} else {
		f.adopt(f.AddAxes(cell))
	}
	a := f.current
	if other := option(c, object.Instance[axes]("Axes"), nil, "sharex"); other != nil {
		a.X.Scale = other.X.Scale
	}
	if other := option(c, object.Instance[axes]("Axes"), nil, "sharey"); other != nil {
		a.Y.Scale = other.Y.Scale
	}
	return a.object
}

func (c *call) refuseProjection() {
	c.merge("subplot_kw")
	if c.text("rectilinear", "projection") != "rectilinear" || c.flag(false, "polar") {
		c.fail("polar and 3-D plots are not supported: write the values to a file and plot them elsewhere")
	}
}

func (f *figure) subplots(c *call) starlark.Value {
	c.refuseProjection()
	spec := c.gridSpec()
	rows, columns := spec.size()
	shareX, shareY := c.text("False", "sharex"), c.text("False", "sharey")
	g := &grid{numbers: nd.Iota(rows*columns).Reshape(rows, columns)}
	leader := func(mode string, i int) *axes {
		switch mode {
		case "False", "none", "0":
		case "True", "all", "1":
			i = 0
		case "row":
			i -= i % columns
		case "col":
			i %= columns
		default:
			c.fail(`sharex and sharey: got %q, want True, False, "row" or "col"`, mode)
		}
		return g.plots[i]
	}
	for i := range rows * columns {
		a := f.adopt(f.AddAxes(spec.span(c, i, i)))
		g.plots = append(g.plots, a)
		a.X.Scale, a.Y.Scale = leader(shareX, i).X.Scale, leader(shareY, i).Y.Scale
		if above := i - columns; above >= 0 && g.plots[above].X.Scale == a.X.Scale {
			g.plots[above].X.NoLabels = true
		}
		a.Y.NoLabels = i%columns > 0 && g.plots[i-1].Y.Scale == a.Y.Scale
	}
	if c.flag(true, "squeeze") {
		return g.with(c.In, g.numbers.Reshape(slices.DeleteFunc([]int{rows, columns}, func(n int) bool { return n == 1 })...))
	}
	return g.with(c.In, g.numbers)
}

// A grid is the array of Axes that subplots returns.
type grid struct {
	plots   []*axes
	numbers *nd.Array // indices of plots
}

func (g *grid) with(in *object.Interp, numbers *nd.Array) starlark.Value {
	if numbers.Dims() == 0 {
		return g.plots[numbers.Item()].object
	}
	return object.Wrap(in.Class(gridTable()), &grid{g.plots, numbers})
}

func gridTable() *object.Table[grid] {
	flat := func(g *grid, c *call) starlark.Value { return g.with(c.In, g.numbers.Flat()) }
	getter := func(name string, get func(in *object.Interp, g *grid) starlark.Value) object.Row {
		return object.Getter(name, object.Any, func(self *object.Object, g *grid) starlark.Value { return get(self.Interp(), g) }, "")
	}
	return &object.Table[grid]{Name: "AxesArray", Rows: append(
		rows(
			on("flatten", "", flat), on("ravel", "", flat),
			on("__len__", "", func(g *grid, _ *call) starlark.Value { return starlark.MakeInt(g.numbers.Shape[0]) }),
			on("__getitem__", "", func(g *grid, c *call) starlark.Value {
				return g.with(c.In, g.numbers.Get(numpy.Subscripts(c.In, c.At(0))...))
			}, "key"),
		),
		getter("flat", func(in *object.Interp, g *grid) starlark.Value { return g.with(in, g.numbers.Flat()) }),
		getter("T", func(in *object.Interp, g *grid) starlark.Value { return g.with(in, g.numbers.Transpose()) }),
		getter("shape", func(in *object.Interp, g *grid) starlark.Value {
			return py.Attr(in, numpy.Value(in, g.numbers), "shape")
		}),
	)}
}
