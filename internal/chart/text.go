package chart

import (
	"cmp"
	"math"
	"strings"
	"unicode"

	"codeberg.org/go-fonts/liberation/liberationsansbold"
	"codeberg.org/go-fonts/liberation/liberationsansregular"
	xfont "golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
)

// Proportions of a line of text, in font sizes.
const (
	ascent     = 0.75
	descent    = 0.22
	lineHeight = 1.2
	scriptSize = 0.7
)

const maxTextRunes = 2000 // more than a page can hold

// A typesetter measures text. Its fonts are parsed when a figure is written,
// so a program that draws nothing does not pay for them.
type typesetter struct {
	regular, bold *sfnt.Font
	fontSize      float64
	buffer        sfnt.Buffer
}

func newTypesetter(fontSize float64) (t typesetter, err error) {
	t.fontSize = fontSize
	if t.regular, err = sfnt.Parse(liberationsansregular.TTF); err != nil {
		return t, err
	}
	t.bold, err = sfnt.Parse(liberationsansbold.TTF)
	return t, err
}

// A span is a stretch of text in one face, placed relative to its label's position.
type span struct {
	text string
	face font.Face
	at   point
}

// set lays a text out, unrotated and with its bottom left corner at the origin.
func (ts *typesetter) set(t Text) (spans []span, size point) {
	if t.Value == "" {
		return nil, point{}
	}
	em := min(cmp.Or(max(t.Size, 0), ts.fontSize), 500)
	face := font.Face{Face: ts.regular, Font: font.Font{Variant: "Sans"}}
	if t.Bold {
		face.Face, face.Font.Weight = ts.bold, xfont.WeightBold
	}
	lines := strings.Split(printable(t.Value), "\n")
	size.y = em * (ascent + descent + lineHeight*float64(len(lines)-1))
	for i, line := range lines {
		first, x := len(spans), 0.0
		baseline := size.y - em*(ascent+lineHeight*float64(i))
		for _, r := range runs(line, t.Math) {
			face.Font.Size = vg.Length(em)
			if r.rise != 0 {
				face.Font.Size *= scriptSize
			}
			spans = append(spans, span{r.text, face, point{x, baseline + r.rise*em}})
			x += face.Width(r.text).Points()
		}
		for j := range spans[first:] {
			spans[first+j].at.x -= x * t.H.fraction()
		}
		size.x = max(size.x, x)
	}
	for i := range spans {
		spans[i].at.x += size.x * t.H.fraction()
	}
	return spans, size
}

// printable replaces what neither a font nor XML can hold.
func printable(s string) string {
	count := 0
	return strings.Map(func(r rune) rune {
		switch count++; {
		case count > maxTextRunes:
			return -1
		case r == '\n' || unicode.IsGraphic(r):
			return r
		}
		return ' '
	}, s)
}

// bounds returns the box that a text takes when drawn at a position. As in
// matplotlib, the text is rotated first and the box around it aligned after.
func (ts *typesetter) bounds(t Text, at point) box {
	_, size := ts.set(t)
	sin, cos := math.Sincos(t.Rotation * math.Pi / 180)
	w := math.Abs(size.x*cos) + math.Abs(size.y*sin)
	h := math.Abs(size.x*sin) + math.Abs(size.y*cos)
	corner := at.plus(-w*t.H.fraction(), -h*t.V.fraction())
	return boxOf(corner, corner.plus(w, h))
}

func (p *painter) text(t Text, at point) {
	spans, size := p.set(t)
	if len(spans) == 0 {
		return
	}
	p.canvas.SetColor(cmp.Or(t.Color, black))
	centre := p.bounds(t, at).at(0.5, 0.5)
	if t.Rotation != 0 {
		p.canvas.Push()
		defer p.canvas.Pop()
		p.canvas.Translate(centre.vg())
		p.canvas.Rotate(t.Rotation * math.Pi / 180)
		centre = point{}
	}
	for _, s := range spans {
		origin := centre.plus(s.at.x-size.x/2, s.at.y-size.y/2)
		if p.liveText {
			p.canvas.FillString(s.face, origin.vg(), s.text)
		} else if path := p.outlines(s, origin); len(path) > 0 {
			p.canvas.Fill(path)
		}
	}
}

// outlines returns a span's glyphs as a path. Drawn so, rotated text is sharp
// in an image, and a PDF is not limited to one code page.
func (ts *typesetter) outlines(s span, origin point) vg.Path {
	f := s.face.Face
	units := fixed.Int26_6(f.UnitsPerEm())
	scale := s.face.Font.Size.Points() / float64(units)
	place := func(q fixed.Point26_6) point { return origin.plus(float64(q.X)*scale, -float64(q.Y)*scale) }
	var path vg.Path
	var previous sfnt.GlyphIndex
	for _, r := range s.text {
		// The fonts are our own, and what they lack comes back as zero.
		glyph, _ := f.GlyphIndex(&ts.buffer, r)
		kern, _ := f.Kern(&ts.buffer, previous, glyph, units, xfont.HintingNone)
		advance, _ := f.GlyphAdvance(&ts.buffer, glyph, units, xfont.HintingNone)
		segments, _ := f.LoadGlyph(&ts.buffer, glyph, units, nil)
		origin.x += float64(kern) * scale
		var pen point
		for _, segment := range segments {
			from, to := pen, place(segment.Args[0])
			switch pen = to; segment.Op {
			case sfnt.SegmentOpMoveTo:
				path.Move(to.vg())
			case sfnt.SegmentOpLineTo:
				path.Line(to.vg())
			default: // TrueType's curves are quadratic, and PDF's cubic
				pen = place(segment.Args[1])
				path.CubeTo(from.towards(to, 2.0/3).vg(), pen.towards(to, 2.0/3).vg(), pen.vg())
			}
		}
		origin.x += float64(advance) * scale
		previous = glyph
	}
	return path
}
