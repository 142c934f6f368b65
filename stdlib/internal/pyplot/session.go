package pyplot

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"nsstar/internal/chart"
	"nsstar/stdlib/hashed"
	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
	"nsstar/stdlib/ops"
	"nsstar/stdlib/show"
)

// A session is pyplot's state in one run.
type session struct {
	in       *object.Interp
	open     []*figure // the current one is last
	shown    *figure   // the last that show closed
	unnamed  int       // how many files show has named
	saved    []Figure
	settings *hashed.Dict
}

func sessionOf(in *object.Interp) *session {
	s := object.State[session](in)
	s.in = in
	return s
}

// A Figure is one that a script drew.
type Figure struct {
	Name string // the file that it was saved in, or "" if it never was
	*chart.Figure
}

// maxKept bounds the memory that a script which saves figures in a loop leaves behind.
const maxKept = 50

// Figures returns a run's figures: the first 50 as they were when they were
// saved, then those that are still open and never were.
func Figures(in *object.Interp) []Figure {
	s := sessionOf(in)
	all := slices.Clone(s.saved)
	for _, f := range s.byNumber() {
		if f.unsaved {
			all = append(all, Figure{Figure: f.Figure})
		}
	}
	return all
}

func (s *session) byNumber() []*figure {
	return slices.SortedFunc(slices.Values(s.open), func(a, b *figure) int { return a.number - b.number })
}

func (s *session) figure() *figure {
	if len(s.open) == 0 {
		return s.newFigure()
	}
	return s.open[len(s.open)-1]
}

func (s *session) axes() *axes { return s.figure().axes() }

func (s *session) close(f *figure) {
	s.open = slices.DeleteFunc(s.open, func(g *figure) bool { return g == f })
}

func (s *session) choose(f *figure) {
	s.close(f)
	s.open = append(s.open, f)
}

// find returns the open figure that a Figure, a number or a name stands for, or nil.
func (s *session) find(key starlark.Value) *figure {
	for _, f := range s.open {
		if key != nil && (key == starlark.Value(f.object) || f.name == show.Str(key)) {
			return f
		}
	}
	return nil
}

func sessionFunctions() []object.Member {
	return []object.Member{
		function("figure", "Makes a figure, or returns to the one with a number or name. figsize is in inches.", func(c *call) starlark.Value {
			return openFigure(c).object
		}, "num?", "figsize?", "dpi?"),
		function("subplots", "Makes a figure with a grid of Axes, and returns both.", func(c *call) starlark.Value {
			f := openFigure(c)
			return starlark.Tuple{f.object, f.subplots(c)}
		}, "nrows?", "ncols?", "sharex?", "sharey?", "squeeze?", "width_ratios?", "height_ratios?", "figsize?"),
		function("subplot2grid", "Adds an Axes that spans cells of a grid.", subplotToGrid, "shape", "loc", "rowspan?", "colspan?"),
		function("gcf", "The current figure.", func(c *call) starlark.Value { return sessionOf(c.In).figure().object }),
		function("sca", "Makes an Axes the current one.", func(c *call) starlark.Value {
			a := convert(c, object.Instance[axes]("Axes"), "ax", c.At(0))
			sessionOf(c.In).choose(a.figure)
			a.figure.current = a
			return nil
		}, "ax"),
		function("savefig", saveDoc, func(c *call) starlark.Value {
			s := sessionOf(c.In)
			if len(s.open) == 0 && s.shown != nil {
				return s.shown.savefig(c)
			}
			return s.figure().savefig(c)
		}, "fname", "dpi?", "format?"),
		function("show", "Saves each figure that was not saved as SCRIPT-N.png, says so, and closes them all.", func(c *call) starlark.Value {
			s := sessionOf(c.In)
			for _, f := range s.byNumber() {
				f.show(c)
				s.shown = f
			}
			s.open = nil
			return nil
		}, "block?"),
		function("close", "Closes the current figure, another, or \"all\".", func(c *call) starlark.Value {
			switch s, key := sessionOf(c.In), c.get("fig"); {
			case key == starlark.String("all"):
				s.open = nil
			case key != nil:
				s.close(s.find(key))
			case len(s.open) > 0:
				s.close(s.figure())
			}
			return nil
		}, "fig?"),
		getColourMap(),
	}
}

func openFigure(c *call) *figure {
	s, key := sessionOf(c.In), c.get("num")
	f := s.find(key)
	if f == nil {
		if f = s.newFigure(); key != nil {
			f.name = show.Str(key)
		}
	}
	s.choose(f)
	if size := c.get("figsize"); size != nil {
		f.resize(c, size)
	}
	f.DPI = c.number(f.DPI, "dpi")
	f.Background = c.colour(f.Background, "facecolor")
	c.get("layout", "tight_layout", "constrained_layout") // Layout is always tight.
	return f
}

// nextName returns the name of a file for a figure that the script did not name.
func (s *session) nextName() string {
	stem := "figure"
	if len(s.in.Args) > 0 {
		script := filepath.Base(s.in.Args[0])
		stem = strings.TrimSuffix(script, filepath.Ext(script))
	}
	s.unnamed++
	return fmt.Sprintf("%s-%d.png", stem, s.unnamed)
}

// rcParams are the settings that nsstar reads, and any others that the script adds.
func (s *session) rcParams() *hashed.Dict {
	if s.settings == nil {
		s.settings = hashed.NewDict(0)
		for _, pair := range defaultSettings() {
			py.Check(s.in, s.settings.SetKey(pair[0], pair[1]))
		}
	}
	return s.settings
}

func defaultSettings() []starlark.Tuple {
	type text = starlark.String
	return []starlark.Tuple{
		{text("figure.figsize"), starlark.NewList([]starlark.Value{starlark.Float(6.4), starlark.Float(4.8)})},
		{text("figure.dpi"), starlark.Float(150)},
		{text("font.size"), starlark.Float(10)},
		{text("lines.linewidth"), starlark.Float(1.5)},
		{text("axes.grid"), starlark.False},
	}
}

func (s *session) setting(name string) starlark.Value {
	v, err := ops.Item(s.in, s.rcParams(), starlark.String(name))
	py.Check(s.in, err)
	return v
}

func rcParams() object.Member {
	return object.Lazy("rcParams", func(in *object.Interp) (starlark.Value, error) { return sessionOf(in).rcParams(), nil },
		"Defaults for new figures: figure.figsize, figure.dpi, font.size, lines.linewidth and axes.grid.")
}

func rc() object.Member {
	return function("rc", "Sets a group of rcParams.", func(c *call) starlark.Value {
		for _, pair := range c.Keywords {
			py.Check(c.In, sessionOf(c.In).rcParams().SetKey(starlark.String(show.Str(c.At(0))+"."+show.Str(pair[0])), pair[1]))
		}
		c.Keywords = nil
		return nil
	}, "group")
}

func (s *session) newFigure() *figure {
	known := defaultSettings()
	for _, key := range s.rcParams().Keys() {
		if !slices.ContainsFunc(known, func(pair starlark.Tuple) bool { return py.Equal(s.in, pair[0], key) }) {
			warnIgnored(s.in, "rcParams["+show.Repr(key)+"]")
		}
	}
	f := &figure{Figure: chart.New(0, 0), session: s, number: 1}
	for _, other := range s.open {
		f.number = max(f.number, other.number+1)
	}
	c := &call{object.Args{In: s.in}, "rcParams"}
	f.name, f.object = fmt.Sprint(f.number), object.Wrap(s.in.Class(figureTable()), f)
	f.resize(c, s.setting("figure.figsize"))
	f.DPI = convert(c, finite(), "figure.dpi", s.setting("figure.dpi"))
	f.FontSize = convert(c, textSize(), "font.size", s.setting("font.size"))
	f.lineWidth = convert(c, finite(), "lines.linewidth", s.setting("lines.linewidth"))
	s.open = append(s.open, f)
	return f
}
