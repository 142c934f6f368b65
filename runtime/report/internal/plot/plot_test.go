package plot

import (
	"math"
	"testing"

	"github.com/google/go-cmp/cmp"

	"nsstar/runtime/report/internal/units"
)

func TestLinesBreakAtLongGaps(t *testing.T) {
	for name, c := range map[string]struct {
		width float64
		bins  []int // that have a value
		want  string
	}{
		"an outage":                {100, []int{1, 2, 3, 50, 51}, "M30 0l0 0L 50 0 70 0M1010 0l0 0L 1030 0"},
		"sparse but steady":        {100, []int{10, 30, 60, 90}, "M210 0l0 0L 610 0 1210 0 1810 0"},
		"a pause too short to see": {1000, []int{1, 2, 3, 15, 16}, "M3 0l0 0L 5 0 7 0 31 0 33 0"},
		"a point on its own":       {100, []int{1, 2, 3, 50}, "M30 0l0 0L 50 0 70 0M1010 0l0 0"},
	} {
		values := make(Numbers, 100)
		for i := range values {
			values[i] = math.NaN()
		}
		for _, i := range c.bins {
			values[i] = 1
		}
		d, err := Chart{X: Axis{To: c.width}, Y: Axis{To: 1}, Lines: []Line{{Step: 1, Values: values}}}.Draw()
		if err != nil {
			t.Fatal(err)
		}
		if got := d.Strokes[0].Path; got != c.want {
			t.Errorf("%s: got the path %q, want %q", name, got, c.want)
		}
	}
}

func TestTicksAreRoundAndTellZoomedTimesApart(t *testing.T) {
	ticks, label := Axis{Label: "time", Unit: units.Seconds, From: 120.1, To: 120.5}.ticks()
	want := []tick{{0, "120.1"}, {25, "120.2"}, {50, "120.3"}, {75, "120.4"}, {100, "120.5"}}
	if diff := cmp.Diff(want, ticks); diff != "" || label != "time (s)" {
		t.Errorf("got the label %q; the ticks differ (-want +got):\n%s", label, diff)
	}
}

func TestNumbersAreShort(t *testing.T) {
	got := Numbers{0, 12345, 0.0123, 9.87654e9, 2.5, math.NaN(), -1e-7, 9999.7, 0.99996, 1e-320}.appendField(nil, "n")
	if want := `,"n":[0,12345,123e-4,9877e6,25e-1,null,-1e-7,1e4,1,0e-300]`; string(got) != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
