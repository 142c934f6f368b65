package chart

import (
	"image"
	"image/color"
	"image/draw"

	"gonum.org/v1/plot/vg"
)

// A pdfCanvas makes gonum/plot's PDF canvas draw what its others draw.
type pdfCanvas struct{ vg.Canvas }

// SetColor hands over a colour that is not multiplied by its opacity: the canvas does not divide it out.
func (p pdfCanvas) SetColor(c color.Color) {
	p.Canvas.SetColor(color.RGBA(color.NRGBAModel.Convert(c).(color.NRGBA)))
}

// DrawImage undoes the canvas' turning an image upside down, and its fading it by the last colour.
func (p pdfCanvas) DrawImage(area vg.Rectangle, picture image.Image) {
	b := picture.Bounds()
	flipped := image.NewRGBA(b)
	for y := b.Min.Y; y < b.Max.Y; y++ {
		draw.Draw(flipped, image.Rect(b.Min.X, y, b.Max.X, y+1), picture, image.Pt(b.Min.X, b.Min.Y+b.Max.Y-1-y), draw.Src)
	}
	p.SetColor(black)
	p.Canvas.DrawImage(area, flipped)
}

// Stroke breaks an open path where it doubles back, since a mitred joint there would overstate a peak.
func (p pdfCanvas) Stroke(path vg.Path) {
	if path[len(path)-1].Type == vg.CloseComp {
		p.Canvas.Stroke(path)
		return
	}
	var broken vg.Path
	for i, next := range path {
		if i > 1 && next.Type == vg.LineComp && path[i-1].Type == vg.LineComp {
			corner := path[i-1].Pos
			if corner.Sub(path[i-2].Pos).Dot(next.Pos.Sub(corner)) < 0 {
				broken.Move(corner)
			}
		}
		broken = append(broken, next)
	}
	p.Canvas.Stroke(broken)
}
