package report

import (
	"fmt"
	"math"
	"strconv"
)

const none = "–"

// count writes a whole number with its thousands apart.
func count(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", count(n/1000), n%1000)
}

func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return count(n) + " " + noun
}

// scaleFor returns the factor and the SI prefix that bring x between 1 and 1000.
func scaleFor(x float64, prefixes ...string) (factor float64, prefix string) {
	plain := 0 // the index of no prefix
	for prefixes[plain] != "" {
		plain++
	}
	i := plain
	if x != 0 && !math.IsInf(x, 0) {
		i = min(max(plain+int(math.Floor(math.Log10(math.Abs(x)*1.0005)/3)), 0), len(prefixes)-1)
	}
	return math.Pow(1000, float64(plain-i)), prefixes[i]
}

func rateScale(x float64) (float64, string) {
	factor, prefix := scaleFor(x, "", "k", "M", "G", "T")
	return factor, prefix + "b/s"
}

func timeScale(x float64) (float64, string) {
	factor, prefix := scaleFor(x, "n", "µ", "m", "")
	return factor, prefix + "s"
}

func sizeScale(x float64) (float64, string) {
	factor, prefix := scaleFor(x, "", "k", "M", "G", "T")
	return factor, prefix + "B"
}

// measure writes x to three figures, with its unit.
func measure(x float64, scale func(float64) (float64, string)) string {
	if math.IsNaN(x) {
		return none
	}
	factor, unit := scale(x)
	return threeFigures(x*factor) + "\u00a0" + unit
}

// period says when something happened. It has no end if to is infinite.
func period(from, to float64) string {
	switch start, end := measure(from, timeScale), measure(to, timeScale); {
	case math.IsInf(to, 1):
		return "from " + start + " on"
	case start == end:
		return "at " + start
	default:
		return "from " + start + " to " + end
	}
}

func threeFigures(x float64) string {
	if math.Abs(x) >= 999.5 {
		return strconv.FormatFloat(x, 'f', 0, 64)
	}
	return strconv.FormatFloat(x, 'g', 3, 64)
}

func percent(share float64) string {
	if math.IsNaN(share) {
		return none
	}
	return threeFigures(100*share) + "%"
}

func shorten(text string, most int) string {
	if runes := []rune(text); len(runes) > most {
		return string(runes[:most-1]) + "…"
	}
	return text
}
