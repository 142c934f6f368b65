package chart

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// A scale's marks are its ticks, ready to draw.
type marks struct {
	major  []Tick
	minor  []float64
	factor Text // a power of ten that all labels share
}

const slack = 1e-9 // of an axis' length: a tick this far outside is on its end

// marks chooses ticks that divide the ruler into at most n intervals.
func (r ruler) marks(n int) marks {
	var m marks
	low, high := min(r.from, r.to), max(r.from, r.to)
	switch {
	case r.Ticks != nil:
		m.major = r.visible(r.Ticks)
	case r.Names != nil:
		every := len(r.Names)/(5*n) + 1
		for i := 0; i < len(r.Names); i += every {
			m.major = append(m.major, Tick{float64(i), &Text{Value: r.Names[i]}})
		}
		m.major = r.visible(m.major)
	case r.LogBase != 0 && math.Floor(high+slack)-math.Ceil(low-slack) >= 1:
		m = r.powers(low, high, n)
	case r.LogBase != 0:
		m.major, _ = multiples(r.unwarp(low), r.unwarp(high), min(n, 5), r.Whole)
	default:
		m.major, m.minor = multiples(low, high, n, r.Whole)
	}
	m.label(r.Plain)
	return m
}

func (r ruler) shows(v float64) bool {
	f := r.fraction(v)
	return -slack <= f && f <= 1+slack
}

func (r ruler) visible(ticks []Tick) []Tick {
	var kept []Tick
	for _, tick := range ticks {
		if r.shows(tick.Value) {
			kept = append(kept, tick)
		}
	}
	return kept
}

// multiples returns the multiples in a range of the smallest round step that
// gives at most n intervals, and those of a fifth of it.
func multiples(low, high float64, n int, whole bool) (major []Tick, minor []float64) {
	least := (high - low) / float64(n)
	if !(least > 0 && finite(least)) {
		return nil, nil
	}
	if whole {
		least = max(least, 1)
	}
	unit := math.Pow10(int(math.Floor(math.Log10(least))))
	step := 10 * unit
	for _, round := range []float64{5, 2.5, 2, 1} {
		if s := round * unit; s >= least*(1-slack) && (!whole || s == math.Floor(s)) {
			step = s
		}
	}
	margin := slack * (high - low)
	first := math.Ceil((low - margin) / step * 5)
	for i := range 5*n + 2 {
		k := first + float64(i)
		switch v := k / 5 * step; {
		case v > high+margin:
		case math.Mod(k, 5) == 0:
			major = append(major, Tick{Value: v})
		default:
			minor = append(minor, v)
		}
	}
	return major, minor
}

// powers marks the powers of the base between two exponents.
func (r ruler) powers(low, high float64, n int) marks {
	var m marks
	every := math.Max(math.Ceil((high-low)/float64(n+1)), 1)
	for e := math.Floor(low/every) * every; e <= high+slack; e += every {
		label := &Text{Value: fmt.Sprintf("$%g^{%d}$", r.LogBase, int(e)), Math: true}
		m.major = append(m.major, Tick{r.unwarp(e), label})
		for k := 2.0; every == 1 && k < min(r.LogBase, 16); k++ {
			if v := k * r.unwarp(e); r.shows(v) {
				m.minor = append(m.minor, v)
			}
		}
	}
	m.major = r.visible(m.major)
	return m
}

// label gives the unlabelled ticks their values, all with the same number of decimals.
func (m *marks) label(plain bool) {
	var values []float64
	size := 0.0
	for _, tick := range m.major {
		if tick.Label == nil {
			values, size = append(values, tick.Value), max(size, math.Abs(tick.Value))
		}
	}
	if size == 0 {
		size = 1
	}
	unit := 1.0
	if e := int(math.Floor(math.Log10(size) + slack)); !plain && (e >= 6 || e <= -5) {
		unit, m.factor = math.Pow10(e), Text{Value: fmt.Sprintf(`$\times10^{%d}$`, e), Math: true}
	}
	spread := size
	if n := len(values); n > 1 && values[0] != values[n-1] {
		spread = math.Abs(values[n-1] - values[0])
	}
	decimals := 0
	for _, v := range values {
		for decimals < 15 && math.Abs(math.Remainder(v/unit, math.Pow10(-decimals))) > 1e-4*spread/unit {
			decimals++
		}
	}
	for i, tick := range m.major {
		if tick.Label == nil {
			text := strconv.FormatFloat(tick.Value/unit, 'f', decimals, 64)
			if strings.Trim(text, "-0.") == "" {
				text = strings.TrimPrefix(text, "-")
			}
			m.major[i].Label = &Text{Value: strings.Replace(text, "-", "−", 1)}
		}
	}
}
