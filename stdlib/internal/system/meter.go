package system

import (
	"fmt"
	"math"
	"regexp"
	"strings"
	"unicode/utf8"

	"go.starlark.net/starlark"

	"nsstar/kernel"
	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
	"nsstar/stdlib/show"
)

// A meter is what a progress bar says, in tqdm's words.
type meter struct {
	n                           kernel.Num
	initial                     float64
	total                       starlark.Value // a number, or None
	desc, unit, postfix, layout string
	ascii, scaled               bool
	columns                     int // 0 gives the bar its usual width
}

const usualBarWidth = 10

func (m *meter) text(in *object.Interp, elapsed float64) string {
	total, known := object.AsNum(m.total)
	known = known && total.Float > 0 && !math.IsInf(total.Float, 0) && m.n.Float < total.Float+0.5
	rate := (m.n.Float - m.initial) / elapsed
	desc, postfix, totalText, remaining, share := strings.TrimSuffix(m.desc, ": "), "", "?", "?", 0.0
	if m.postfix != "" {
		postfix = ", " + m.postfix
	}
	left := ""
	if desc != "" {
		left = desc + ": "
	}
	tail := fmt.Sprintf("%s%s]", m.rate(rate), postfix)
	if !known && m.layout == "" {
		return fmt.Sprintf("%s%s%s [%s, %s", left, m.count(m.n), m.unit, clockTime(elapsed), tail)
	}
	if known {
		if totalText, share = m.count(total), min(max(m.n.Float/total.Float, 0), 1); rate > 0 {
			remaining = clockTime((total.Float - m.n.Float) / rate)
		}
	}
	const gap = "\x00" // where the bar goes, once the room for it is known
	left += fmt.Sprintf("%3.0f%%|", 100*share)
	right := fmt.Sprintf("| %s/%s [%s<%s, %s", m.count(m.n), totalText, clockTime(elapsed), remaining, tail)
	line := left + gap + right
	if m.layout != "" {
		fields := []starlark.Tuple{
			{starlark.String("n"), object.NumValue(m.n)}, {starlark.String("total"), m.total},
			{starlark.String("percentage"), starlark.Float(100 * share)}, {starlark.String("elapsed_s"), starlark.Float(elapsed)},
		}
		for name, text := range map[string]string{
			"l_bar": left, "bar": gap, "r_bar": right, "desc": desc, "n_fmt": m.count(m.n), "total_fmt": totalText, "unit": m.unit,
			"elapsed": clockTime(elapsed), "remaining": remaining, "rate_fmt": m.rate(rate), "postfix": postfix,
		} {
			fields = append(fields, starlark.Tuple{starlark.String(name), starlark.String(text)})
		}
		// The bar has its own way to give a width, which here is left to ncols.
		layout := regexp.MustCompile(`\{bar:[^}]*\}`).ReplaceAllString(m.layout, "{bar}")
		filled, err := in.CallKw(py.Attr(in, starlark.String(layout), "format"), nil, fields)
		py.Check(in, err)
		line = show.Str(filled)
	}
	width := usualBarWidth
	if m.columns > 0 {
		width = max(m.columns-utf8.RuneCountInString(line)+1, 1)
	}
	return strings.ReplaceAll(line, gap, m.blocks(share, width))
}

func (m *meter) blocks(share float64, width int) string {
	steps := []rune(" ▏▎▍▌▋▊▉█")
	if m.ascii {
		steps = []rune(" 123456789#")
	}
	last := len(steps) - 1
	filled := int(share * float64(width*last))
	cells := make([]rune, width)
	for i := range cells {
		cells[i] = steps[min(max(filled-i*last, 0), last)]
	}
	return string(cells)
}

func (m *meter) count(n kernel.Num) string {
	if m.scaled {
		return scaled(n.Float)
	}
	return n.String()
}

func (m *meter) rate(rate float64) string {
	number := func(x float64) string { return fmt.Sprintf("%5.2f", x) }
	if m.scaled {
		number = scaled
	}
	switch {
	case !(rate > 0) || math.IsInf(rate, 0):
		return "?" + m.unit + "/s"
	case rate < 1:
		return number(1/rate) + "s/" + m.unit
	}
	return number(rate) + m.unit + "/s"
}

// scaled writes three digits and a prefix, as in 12.3k.
func scaled(x float64) string {
	prefixes := []string{"", "k", "M", "G", "T", "P", "E"}
	for ; math.Abs(x) >= 999.5 && len(prefixes) > 1; x /= 1000 {
		prefixes = prefixes[1:]
	}
	decimals := 0
	for _, bound := range []float64{99.95, 9.995} {
		if math.Abs(x) < bound {
			decimals++
		}
	}
	return fmt.Sprintf("%.*f%s", decimals, x, prefixes[0])
}

func clockTime(seconds float64) string {
	s := int(min(max(seconds, 0), math.MaxInt32))
	if s >= 3600 {
		return fmt.Sprintf("%d:%02d:%02d", s/3600, s/60%60, s%60)
	}
	return fmt.Sprintf("%02d:%02d", s/60, s%60)
}
