package chart

import "image/color"

var (
	white = color.NRGBA{255, 255, 255, 255}
	black = color.NRGBA{0, 0, 0, 255}
)

// RGB returns the opaque colour 0xRRGGBB.
func RGB(hex uint32) color.NRGBA {
	return color.NRGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 255}
}

// Palette returns the colour of the i-th series of a plot: Tableau's ten, in turn.
func Palette(i int) color.NRGBA {
	ten := [...]uint32{0x1f77b4, 0xff7f0e, 0x2ca02c, 0xd62728, 0x9467bd, 0x8c564b, 0xe377c2, 0x7f7f7f, 0xbcbd22, 0x17becf}
	return RGB(ten[i%len(ten)])
}

// Fade multiplies a colour's opacity by alpha, from 0 to 1.
func Fade(c color.NRGBA, alpha float64) color.NRGBA {
	c.A = uint8(float64(c.A)*min(max(alpha, 0), 1) + 0.5)
	return c
}

// A Stroke is the look of a line. The zero Stroke draws nothing.
type Stroke struct {
	Color color.NRGBA
	Width float64
	Dash  []float64 // lengths on and off, in widths; nil is solid
}

// Solid returns the usual stroke for a series.
func Solid(c color.NRGBA) Stroke { return Stroke{Color: c, Width: 1.5} }

// GridStroke returns the usual stroke for a grid.
func GridStroke() Stroke { return Stroke{Color: RGB(0xd0d0d0), Width: 0.6} }

func (s Stroke) visible() bool { return s.Width > 0 && s.Color.A > 0 }

// A Marker is the symbol at a point. The zero Marker draws nothing.
type Marker struct {
	Shape rune    // one of Shapes
	Size  float64 // diameter
	Fill  color.NRGBA
	Edge  Stroke
}

// Shapes lists the markers, by matplotlib's letters for them.
const Shapes = ".,ov^<>sp*hH8+xDd|_PX1234"

// A Text is a label of one or more lines.
type Text struct {
	Value    string
	Math     bool        // what stands between dollar signs is simple TeX: Greek letters, _ and ^
	Size     float64     // 0 is the figure's
	Color    color.NRGBA // the zero colour is black
	Bold     bool
	Rotation float64 // degrees anticlockwise
	H, V     Align
}

// An Align says which part of a text is at its position.
type Align int

// Start is the left or the bottom, End the right or the top. Auto is what suits the label's role.
const (
	Auto Align = iota
	Start
	Center
	End
)

// aligned returns t with the given alignments in place of Auto.
func (t Text) aligned(h, v Align) Text {
	if t.H == Auto {
		t.H = h
	}
	if t.V == Auto {
		t.V = v
	}
	return t
}

func (a Align) fraction() float64 { return float64(max(a, Start)-Start) / 2 }
