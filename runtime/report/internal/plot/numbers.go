package plot

import (
	"encoding/json"
	"math"
	"strconv"
)

// Numbers are written to JSON in four figures, or in full if they are counts.
type Numbers []float64

// data returns the chart as JSON, in which what could end a script element is
// escaped. The numbers are put in by hand, since encoding/json would read them all again.
func (c *Chart) data() ([]byte, error) {
	text, err := json.Marshal(c)
	if err != nil {
		return nil, err
	}
	text = append(text[:len(text)-1], `,"lines":[`...)
	for _, l := range c.Lines {
		line, err := json.Marshal(l)
		if err != nil {
			return nil, err
		}
		text = l.X.appendField(append(text, line[:len(line)-1]...), "x")
		text = l.Weights.appendField(l.Values.appendField(text, "values"), "weights")
		text = append(l.Peaks.appendField(text, "peaks"), "},"...)
	}
	return append(text[:len(text)-1], "]}"...), nil
}

// appendField writes nothing for no numbers, and null for one that is not finite.
func (n Numbers) appendField(text []byte, name string) []byte {
	if len(n) == 0 {
		return text
	}
	text = append(text, `,"`+name+`":[`...)
	for _, x := range n {
		switch {
		case !finite(x):
			text = append(text, "null"...)
		case x == math.Trunc(x) && math.Abs(x) < 1e6:
			text = strconv.AppendInt(text, int64(x), 10)
		default:
			text = appendShort(text, x)
		}
		text = append(text, ',')
	}
	text[len(text)-1] = ']'
	return text
}

// appendShort writes 0.01230 as 123e-4.
func appendShort(text []byte, x float64) []byte {
	const log10Of2, least = 0.30103, -300
	_, binary := math.Frexp(x)
	exponent := max(int(math.Floor(float64(binary-1)*log10Of2))-3, least) // right, or one too low
	scaled := x * math.Pow10(-exponent)
	if math.Abs(scaled) >= 1e4 {
		scaled, exponent = scaled/10, exponent+1
	}
	digits := int64(math.RoundToEven(scaled))
	for ; digits != 0 && digits%10 == 0; digits /= 10 {
		exponent++
	}
	if text = strconv.AppendInt(text, digits, 10); exponent != 0 {
		text = strconv.AppendInt(append(text, 'e'), int64(exponent), 10)
	}
	return text
}
