package chart

import (
	"image"
	"image/color"
	"testing"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/recorder"
)

func TestPDFCanvasMakesUpForItsQuirks(t *testing.T) {
	var record recorder.Canvas
	canvas := pdfCanvas{&record}

	canvas.SetColor(color.NRGBA{255, 255, 0, 51})
	if red, _, _, alpha := record.Actions[0].(*recorder.SetColor).Color.RGBA(); red>>8 != 255 || alpha>>8 != 51 {
		t.Errorf("got red %d and opacity %d, want 255 and 51", red>>8, alpha>>8)
	}

	picture := image.NewRGBA(image.Rect(0, 0, 1, 3))
	picture.Set(0, 0, black)
	canvas.DrawImage(vg.Rectangle{}, picture)
	if got := record.Actions[2].(*recorder.DrawImage).Image.At(0, 2); got != color.RGBA(black) {
		t.Errorf("got %v in the last row, want the first row's black", got)
	}

	var spike vg.Path
	addPath(&spike, []point{{0, 0}, {1, 9}, {2, 0}})
	canvas.Stroke(spike)
	if got := record.Actions[3].(*recorder.Stroke).Path; got[2].Type != vg.MoveComp {
		t.Errorf("got %v, want a break at the peak", got)
	}
}
