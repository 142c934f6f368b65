package pyplot

import (
	"image/color"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"nsstar/internal/chart"
	"nsstar/stdlib/object"
	"nsstar/stdlib/show"
)

// A shorthand is a format string such as "r--o".
type shorthand struct {
	colours []color.NRGBA
	line    string
	marker  rune
}

func (c *call) shorthand(text string) shorthand {
	var s shorthand
	if whole, ok := namedColour(text); ok && text != "1" {
		return shorthand{colours: []color.NRGBA{whole}}
	}
	for rest := text; rest != ""; {
		n := 1
		if strings.HasPrefix(rest, "--") || strings.HasPrefix(rest, "-.") || rest[0] == 'C' && len(rest) > 1 {
			n = 2
		}
		part := rest[:n]
		if colour, ok := namedColour(part); part[0] == '-' || part == ":" {
			s.line = part
		} else if isMarker(part) {
			s.marker = rune(part[0])
		} else if ok {
			s.colours = []color.NRGBA{colour}
		} else {
			c.fail("%q is not a format string: want a colour, a marker and a line style, as in \"ro--\"", text)
		}
		rest = rest[n:]
	}
	if s.marker != 0 && s.line == "" {
		s.line = "none"
	}
	return s
}

func isMarker(name string) bool { return len(name) == 1 && strings.ContainsAny(name, chart.Shapes) }

// stroke reads the width and the style of a line, whose colour it leaves black.
func (c *call) stroke(width float64, style string) chart.Stroke {
	s := chart.Stroke{Color: chart.RGB(0), Width: width}
	if widths := c.numbers("linewidth", "lw", "linewidths"); len(widths) > 0 {
		s.Width = widths[0]
	}
	v := c.get("linestyle", "ls", "linestyles")
	if v != nil {
		style = show.Str(v)
	}
	switch strings.ToLower(style) {
	case "-", "solid":
	case "--", "dashed":
		s.Dash = []float64{3.7, 1.6}
	case "-.", "dashdot":
		s.Dash = []float64{6.4, 1.6, 1, 1.6}
	case ":", "dotted":
		s.Dash = []float64{1, 1.65}
	case "none", "", " ":
		s.Width = 0
	default:
		c.ignore("linestyle", v)
	}
	return s
}

// inked reads a stroke with its colour and opacity.
func (c *call) inked(otherwise color.NRGBA, width float64) chart.Stroke {
	s := c.stroke(width, "-")
	s.Color = chart.Fade(c.colour(otherwise, "color", "c", "colors"), c.number(1, "alpha"))
	return s
}

func (c *call) markerShape(otherwise rune) rune {
	v := c.get("marker")
	if v == nil {
		return otherwise
	}
	switch name := show.Str(v); {
	case isMarker(name):
		return rune(name[0])
	case strings.TrimSpace(name) == "" || strings.EqualFold(name, "none"):
		return 0
	}
	c.ignore("marker", v)
	return 'o'
}

// common reads what every series has.
func (c *call) common() chart.Common {
	return chart.Common{Label: c.text("", "label"), Z: c.number(0, "zorder")}
}

// surface reads the look of an area. It has an edge if one is asked for.
func (c *call) surface(colours []color.NRGBA, next *cycle) (fills []color.NRGBA, edge chart.Stroke) {
	if faces := c.colours(c.get("facecolor", "fc", "facecolors")); faces != nil {
		colours = faces
	}
	if len(colours) == 0 {
		colours = []color.NRGBA{next.take()}
	}
	alpha := c.number(1, "alpha")
	for _, colour := range colours {
		fills = append(fills, chart.Fade(colour, alpha))
	}
	edge = c.stroke(1, "-")
	var outline color.NRGBA
	if !c.flag(true, "fill") {
		fills, outline = []color.NRGBA{{}}, chart.RGB(0)
	}
	edge.Color = chart.Fade(c.colour(outline, "edgecolor", "ec", "edgecolors"), alpha)
	return fills, edge
}

func (c *call) fontSize(base float64, names ...string) float64 {
	v := c.get(names...)
	if v == nil {
		return 0
	}
	if name, ok := starlark.AsString(object.Bare(v)); ok {
		i := slices.Index(strings.Fields("xx-small x-small small medium large x-large xx-large"), name)
		if i < 0 {
			c.ignore(names[0], v)
			return 0
		}
		return base * [...]float64{0.579, 0.694, 0.833, 1, 1.2, 1.44, 1.728}[i]
	}
	return convert(c, textSize(), names[0], v)
}

func textSize() object.Converter[float64] {
	return object.Float.Where("a size from 1 to 500 points", func(x float64) bool { return 1 <= x && x <= 500 })
}

func (c *call) alignment(names ...string) chart.Align {
	switch word := c.text("", names...); word {
	case "":
	case "left", "bottom", "baseline":
		return chart.Start
	case "center", "center_baseline":
		return chart.Center
	case "right", "top":
		return chart.End
	default:
		c.ignore(names[0], starlark.String(word))
	}
	return chart.Auto
}

func (c *call) rotation(names ...string) float64 {
	switch v := c.get(names...); v {
	case nil, starlark.String("horizontal"):
		return 0
	case starlark.String("vertical"):
		return 90
	default:
		return convert(c, finite(), names[0], v)
	}
}

// caption reads a text and its look.
func (c *call) caption(value string, f *figure) chart.Text {
	c.merge("fontdict")
	c.get("pad", "labelpad") // Labels are spaced automatically.
	weight := c.text("", "fontweight", "weight")
	return chart.Text{
		Value: value, Math: true,
		Size:     c.fontSize(f.FontSize, "fontsize", "size"),
		Color:    chart.Fade(c.colour(chart.RGB(0), "color", "c"), c.number(1, "alpha")),
		Bold:     strings.HasSuffix(weight, "bold") || weight == "heavy",
		Rotation: c.rotation("rotation"),
		H:        c.alignment("ha", "horizontalalignment", "loc"),
		V:        c.alignment("va", "verticalalignment"),
	}
}
