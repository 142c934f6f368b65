package chart

import (
	"fmt"
	"image/color"
	"image/jpeg"
	"image/png"
	"io"
	"strings"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgpdf"
	"gonum.org/v1/plot/vg/vgsvg"
)

const (
	maxInches = 200
	maxPixels = 100e6
	layerDPI  = 144 // of dense series in SVG and PDF
)

// Check reports why the figure cannot be written in a format, if it cannot.
func (f *Figure) Check(format string) error {
	dpi := f.DPI
	switch format {
	case "png", "jpg", "jpeg":
	case "svg", "pdf":
		dpi = layerDPI
	default:
		return fmt.Errorf("format %q is not supported: use png, svg, pdf or jpg", format)
	}
	switch {
	case !(min(f.Width, f.Height) >= 0.2 && max(f.Width, f.Height) <= maxInches):
		return fmt.Errorf("the figure is %g by %g inches: each side must be from 0.2 to %d", f.Width, f.Height, maxInches)
	case !(dpi >= 10):
		return fmt.Errorf("dpi is %g: it must be at least 10", dpi)
	case f.Width*f.Height*dpi*dpi > maxPixels:
		return fmt.Errorf("%g by %g inches at %g dpi is over the limit of %g million pixels",
			f.Width, f.Height, dpi, maxPixels/1e6)
	}
	return nil
}

// Write draws the figure in the format "png", "jpg", "svg" or "pdf".
func (f *Figure) Write(w io.Writer, format string) error {
	if err := f.Check(format); err != nil {
		return err
	}
	text, err := newTypesetter(f.FontSize)
	if err != nil {
		return err
	}
	p := &painter{typesetter: text, dpi: layerDPI}
	width, height := vg.Length(f.Width)*vg.Inch, vg.Length(f.Height)*vg.Inch
	switch format {
	case "svg":
		canvas := vgsvg.New(width, height)
		p.canvas, p.liveText = canvas, true
		p.figure(f)
		return writeSVG(w, canvas)
	case "pdf":
		canvas := vgpdf.New(width, height)
		p.canvas = pdfCanvas{canvas}
		p.figure(f)
		_, err := canvas.WriteTo(w)
		return err
	}
	var paper color.Color = color.White
	if format == "png" {
		paper = color.Transparent
	}
	canvas := vgimg.NewWith(vgimg.UseWH(width, height), vgimg.UseDPI(int(f.DPI+0.5)), vgimg.UseBackgroundColor(paper))
	p.canvas, p.raster, p.dpi = canvas, true, f.DPI
	p.figure(f)
	if format == "png" {
		return png.Encode(w, canvas.Image())
	}
	return jpeg.Encode(w, canvas.Image(), &jpeg.Options{Quality: 95})
}

// WriteSVG draws the figure as one <svg> element, which may stand in an HTML
// page or be a file. It refers to nothing outside itself and defines no ids.
func (f *Figure) WriteSVG(w io.Writer) error { return f.Write(w, "svg") }

// writeSVG amends what the canvas has no setting for: the prolog goes, joints
// are round, and the font, named once, falls back on one with the same metrics.
// Each pattern holds a character that is escaped in a label, so none matches there.
func writeSVG(w io.Writer, canvas *vgsvg.Canvas) error {
	var document strings.Builder
	if _, err := canvas.WriteTo(&document); err != nil {
		return err
	}
	_, element, _ := strings.Cut(document.String(), "<svg ")
	const font = "\n\tstyle=\"font-family:Liberation Sans;font-variant:normal;"
	_, err := strings.NewReplacer(
		"<svg ", `<svg stroke-linejoin="round" font-family="Liberation Sans,Arial,Helvetica,sans-serif" `,
		font+"font-weight:normal;font-style:normal;", ` style="white-space:pre;`,
		font, ` style="white-space:pre;`,
		`"data:image/jpg;`, `"data:image/png;`,
		"<image ", `<image preserveAspectRatio="none" `,
	).WriteString(w, "<svg "+element)
	return err
}
