package chart_test

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"nsstar/internal/chart"
)

func Example() {
	figure := chart.New(6, 4)
	axes := figure.AddAxes(chart.GridCell(1, 1, 0, 0))
	axes.Add(chart.NewLine("Reno", []float64{0, 5, 10}, []float64{1, 21, 11}, chart.Palette(0)))
	axes.X.Label.Value, axes.Y.Grid, axes.Legend = "time (s)", chart.GridStroke(), &chart.Legend{}
	fmt.Println(figure.Limits(axes.Y.Scale))
	fmt.Println(figure.WriteSVG(io.Discard))
	// Output:
	// 0 22
	// <nil>
}

func plot(series ...chart.Series) (*chart.Figure, *chart.Axes) {
	figure := chart.New(6.4, 4.8)
	figure.DPI = 72
	axes := figure.AddAxes(chart.GridCell(1, 1, 0, 0))
	axes.Add(series...)
	return figure, axes
}

func write(t testing.TB, figure *chart.Figure, format string) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := figure.Write(&file, format); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

// texts returns the text of a figure's SVG, which must be well formed.
func texts(t *testing.T, figure *chart.Figure) []string {
	t.Helper()
	var all []string
	for decoder := xml.NewDecoder(bytes.NewReader(write(t, figure, "svg"))); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return all
		} else if err != nil {
			t.Fatal(err)
		}
		if text, ok := token.(xml.CharData); ok && strings.TrimSpace(string(text)) != "" {
			all = append(all, string(text))
		}
	}
}

// inked returns the box around the pixels of one colour.
func inked(t *testing.T, figure *chart.Figure, ink color.NRGBA) image.Rectangle {
	t.Helper()
	picture, err := png.Decode(bytes.NewReader(write(t, figure, "png")))
	if err != nil {
		t.Fatal(err)
	}
	var area image.Rectangle
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			if color.NRGBAModel.Convert(picture.At(x, y)) == ink {
				area = area.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return area
}

func TestTicks(t *testing.T) {
	for _, test := range []struct {
		low, high, logBase float64
		want               string // as matplotlib labels them
	}{
		{0, 1, 0, "0.0 0.2 0.4 0.6 0.8 1.0"},
		{-1, 1, 0, "−1.00 −0.75 −0.50 −0.25 0.00 0.25 0.50 0.75 1.00"},
		{3, 97, 0, "0 20 40 60 80 100"},
		{0, 3e6, 0, "0.0 0.5 1.0 1.5 2.0 2.5 3.0 ×10 6"},
		{5, 5, 0, "4.8 4.9 5.0 5.1 5.2"},
		{0.1, 100, 10, "10 −1 10 0 10 1 10 2"},
	} {
		figure, axes := plot(chart.NewLine("", []float64{0, 1}, []float64{test.low, test.high}, chart.Palette(0)))
		axes.X.NoTicks, axes.Y.LogBase = true, test.logBase
		if got := strings.Join(texts(t, figure), " "); got != test.want {
			t.Errorf("ticks for %g to %g: got %q, want %q", test.low, test.high, got, test.want)
		}
	}
}

func TestLabelsStayText(t *testing.T) {
	const name = `</svg><script>"$x_1$" & more`
	figure, axes := plot(chart.NewLine(name+"\x01", []float64{0}, []float64{0}, chart.Palette(0)))
	axes.Bare, axes.Legend = true, &chart.Legend{}
	axes.Title = chart.Text{Value: `$\rho=\frac{\lambda}{\mu_{max}}$ costs \$5`, Math: true}
	if diff := cmp.Diff([]string{"ρ=λ/μ", "max", " costs $5", name + " "}, texts(t, figure)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestBarsStandOnTheAxis(t *testing.T) {
	figure, axes := plot(newBars("", []float64{0, 1}, []float64{4, 10}, 0.8, chart.Palette(0)))
	if from, to := figure.Limits(axes.Y.Scale); from != 0 || to != 10.5 {
		t.Errorf("got limits %g and %g, want 0 and 10.5", from, to)
	}
}

func TestSeriesAreClippedToTheFrame(t *testing.T) {
	paper, ink := chart.RGB(0xeeeeff), chart.Palette(3)
	x, y := []float64{-50, 0.5, 50}, []float64{-90, 0.5, 90}
	for _, series := range []chart.Series{
		chart.NewLine("", x, y, ink),
		newBars("", x, y, 0.5, ink),
		&chart.Band{X: x, Low: []float64{-99, -99, -99}, High: y, Fill: ink},
	} {
		figure, axes := plot()
		axes.Background = paper
		axes.X.From, axes.X.To, axes.Y.From, axes.Y.To = 0, 1, 0, 1
		frame := inked(t, figure, paper).Inset(-2)
		axes.Add(series)
		if got := inked(t, figure, ink); got.Empty() || !got.In(frame) {
			t.Errorf("%T covers %v, want part of %v", series, got, frame)
		}
	}
}

func longSeries(n int) map[string]chart.Series {
	random := rand.New(rand.NewPCG(1, 2))
	times, noise, other, zeros := make([]float64, n), make([]float64, n), make([]float64, n), make([]float64, n)
	for i := range n {
		times[i], noise[i], other[i] = float64(i), random.NormFloat64(), random.NormFloat64()
	}
	noise[n/3] = 100
	ink := chart.Palette(0)
	return map[string]chart.Series{
		"line":     chart.NewLine("", times, noise, ink),
		"tangle":   chart.NewLine("", other, noise, ink),
		"markers":  &chart.Line{X: other, Y: noise, Marker: chart.Marker{Shape: 'o', Size: 6, Fill: ink}},
		"segments": &chart.Segments{X0: times, X1: times, Y0: zeros, Y1: noise, Stroke: chart.Solid(ink)},
		"bars":     newBars("", times, noise, 1, ink),
	}
}

func TestLongSeriesGiveSmallFilesAndKeepTheirSpike(t *testing.T) {
	for name, series := range longSeries(100000) {
		figure, _ := plot(series)
		if size := len(write(t, figure, "svg")); size > 150000 {
			t.Errorf("%s: got an SVG of %d bytes, want at most 150000", name, size)
		}
		figure.Width, figure.Height, figure.DPI = 2, 2, 300
		if got := inked(t, figure, chart.Palette(0)); got.Dy() < 300 {
			t.Errorf("%s: got a picture %d pixels high, want the one spike to fill the frame", name, got.Dy())
		}
	}
}

func TestOddValuesDrawWithoutFault(t *testing.T) {
	odd := []float64{0, 1, -1, 1e-310, 1e-300, 1e300, -1e300, math.MaxFloat64, math.NaN(), math.Inf(1), math.Inf(-1), 1 + 1e-15}
	random := rand.New(rand.NewPCG(3, 4))
	pick := func() float64 { return odd[random.IntN(len(odd))] }
	for range 300 {
		x, y := []float64{pick(), pick(), pick()}, []float64{pick(), pick(), pick()}
		ink := chart.Palette(0)
		line := chart.NewLine("a", x, y, ink)
		line.Marker = chart.Marker{Shape: 'o', Size: 3, Fill: ink}
		figure, axes := plot(line, newBars("b", x, y, pick(), ink), &chart.Band{X: x, Low: x, High: y, Fill: ink},
			verticalRule(pick(), chart.Solid(ink)), &chart.Note{X: pick(), Text: chart.Text{Value: "d"}})
		axes.X.From, axes.Y.To, axes.Legend = pick(), pick(), &chart.Legend{}
		axes.X.LogBase, axes.Y.LogBase = float64(10*random.IntN(2)), float64(2*random.IntN(2))
		if svg := string(write(t, figure, "svg")); strings.Contains(svg, "NaN") || strings.Contains(svg, "Inf") {
			t.Fatalf("x %v, y %v, %+v, %+v: got NaN or Inf in\n%s", x, y, axes.X.Scale, axes.Y.Scale, svg)
		}
	}
}

func TestFormats(t *testing.T) {
	figure, _ := plot()
	for format, start := range map[string]string{"png": "\x89PNG", "jpg": "\xff\xd8", "pdf": "%PDF", "svg": "<svg "} {
		if got := write(t, figure, format); !bytes.HasPrefix(got, []byte(start)) {
			t.Errorf("%s starts %.8q, want %q", format, got, start)
		}
	}
	figure.DPI = 1e5
	if err := figure.Write(io.Discard, "png"); err == nil || !strings.Contains(err.Error(), "limit") {
		t.Errorf("a huge image: got %v, want the limit", err)
	}
}

func TestCloneKeepsSharedScales(t *testing.T) {
	figure, axes := plot()
	figure.TwinX(axes)
	clone := figure.Clone()
	axes.X.From, axes.Title.Value = 7, "later"
	if a, b := clone.Axes[0], clone.Axes[1]; a.X.Scale != b.X.Scale || a.X.From == 7 || slices.Contains(texts(t, clone), "later") {
		t.Errorf("got %+v and %+v, want one scale that the original's changes leave alone", a, b)
	}
}

func BenchmarkMillionPoints(b *testing.B) {
	for name, series := range longSeries(1000000) {
		b.Run(name, func(b *testing.B) {
			figure, _ := plot(series)
			figure.DPI = 150
			for b.Loop() {
				write(b, figure, "png")
			}
		})
	}
}

func verticalRule(x float64, s chart.Stroke) *chart.Segments {
	return &chart.Segments{
		Common: chart.Common{Label: "c", FrameY: true},
		X0:     []float64{x}, Y0: []float64{0}, X1: []float64{x}, Y1: []float64{1}, Stroke: s,
	}
}

// newBars returns upright bars of one width, centred on x.
func newBars(label string, x, heights []float64, width float64, c color.NRGBA) *chart.Bars {
	b := &chart.Bars{Common: chart.Common{Label: label}, Y0: make([]float64, len(x)), Y1: heights, Fill: c}
	for _, centre := range x {
		b.X0, b.X1 = append(b.X0, centre-width/2), append(b.X1, centre+width/2)
	}
	return b
}
