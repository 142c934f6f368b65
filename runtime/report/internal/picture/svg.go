package picture

import (
	"html/template"
	"strconv"
	"strings"
)

// markup is SVG, written by hand since a template takes microseconds for each of a fabric's many values.
type markup struct{ strings.Builder }

// add writes format, with each ? replaced by the next value: a number, or text that it escapes.
func (m *markup) add(format string, values ...any) {
	var digits [32]byte
	for _, v := range values {
		before, after, _ := strings.Cut(format, "?")
		m.WriteString(before)
		switch format = after; v := v.(type) {
		case float64:
			m.Write(strconv.AppendFloat(digits[:0], v, 'f', -1, 64))
		case string:
			m.WriteString(template.HTMLEscapeString(v))
		}
	}
	m.WriteString(format)
}

// Body returns what is inside the picture's svg element.
func (t *tierPicture) Body() template.HTML {
	var m markup
	for _, link := range t.Links {
		m.add(`<g class="?"><title>?</title>`, link.Class, link.Tip)
		for _, l := range link.Lines {
			m.add(`<line x1="?%" y1="?" x2="?%" y2="?"/>`, l.X1, l.Y1, l.X2, l.Y2)
		}
		m.add("</g>\n")
	}
	for _, tier := range t.Tiers {
		m.add(`<g class="tier"><text class="layer" x="0" y="?" dy="?">?</text>`+"\n", tier.Y, tier.Rise, tier.Name)
		for _, d := range tier.Dots {
			m.add(`<g class="?"><title>?</title>`, d.Class, d.Tip)
			if r := tier.Radius; d.Hub {
				m.add(`<rect class="hub" x="?%" y="?" width="?" height="?" transform="translate(? ?)"/>`, d.X, tier.Y, 2*r, 2*r, -r, -r)
			} else {
				m.add(`<circle cx="?%" cy="?" r="?"/>`, d.X, tier.Y, r)
			}
			if d.Label != "" {
				m.add(`<text x="?%" y="?" dy="?">?</text>`, d.X, tier.Y, tier.Drop, d.Label)
			}
			m.add("</g>\n")
		}
		m.add("</g>")
	}
	return template.HTML(m.String())
}
