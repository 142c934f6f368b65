package chart

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A run is text at one height: on the line, or raised or lowered by rise font sizes.
type run struct {
	text string
	rise float64
}

// runs splits a line at its subscripts and superscripts.
func runs(line string, math bool) []run {
	if !math {
		return []run{{text: line}}
	}
	const dollar = "\x00" // stands for \$ while the line is split
	line = strings.ReplaceAll(line, `\$`, dollar)
	parts := strings.Split(line, "$")
	if len(parts)%2 == 0 {
		parts = []string{line}
	}
	var f formula
	for i, part := range parts {
		f.rest = strings.ReplaceAll(part, dollar, "$")
		if i%2 == 0 {
			f.write(f.rest, 0)
			continue
		}
		for f.rest != "" {
			f.atom(0)
		}
	}
	return f.runs
}

// A formula reads the little TeX that axis labels use. Fractions are written on one line.
type formula struct {
	rest string
	runs []run
}

func (f *formula) write(text string, rise float64) {
	if n := len(f.runs); n > 0 && f.runs[n-1].rise == rise {
		f.runs[n-1].text += text
	} else if text != "" {
		f.runs = append(f.runs, run{text, rise})
	}
}

// atom reads one character, command or group.
func (f *formula) atom(rise float64) {
	r, size := utf8.DecodeRuneInString(f.rest)
	if size == 0 {
		return
	}
	switch f.rest = f.rest[size:]; r {
	case '{':
		for f.rest != "" && f.rest[0] != '}' {
			f.atom(rise)
		}
		f.rest = strings.TrimPrefix(f.rest, "}")
	case '^':
		f.atom(rise + 0.38)
	case '_':
		f.atom(rise - 0.18)
	case '-':
		f.write("−", rise)
	case '\\':
		f.command(rise)
	default:
		f.write(string(r), rise)
	}
}

func (f *formula) command(rise float64) {
	end := len(f.rest) - len(strings.TrimLeftFunc(f.rest, unicode.IsLetter))
	if end == 0 {
		_, end = utf8.DecodeRuneInString(f.rest)
	}
	name := f.rest[:end]
	switch f.rest = f.rest[end:]; name {
	case "mathrm", "mathit", "mathbf", "mathsf", "mathcal", "mathbb", "text", "rm", "left", "right", "!":
	case ",", ";", ":", "quad":
		f.write(" ", rise)
	case "frac":
		f.atom(rise)
		f.write("/", rise)
		f.atom(rise)
	case "bar", "overline":
		f.atom(rise)
		f.write("\u0304", rise)
	case "hat":
		f.atom(rise)
		f.write("\u0302", rise)
	default:
		if _, after, ok := strings.Cut(texSymbols, " "+name+"="); ok {
			name, _, _ = strings.Cut(after, " ")
		}
		f.write(name, rise)
	}
}

const texSymbols = " alpha=α beta=β gamma=γ delta=δ epsilon=ε varepsilon=ε zeta=ζ eta=η theta=θ iota=ι" +
	" kappa=κ lambda=λ mu=μ nu=ν xi=ξ pi=π rho=ρ sigma=σ tau=τ upsilon=υ phi=φ varphi=φ chi=χ psi=ψ omega=ω" +
	" Gamma=Γ Delta=Δ Theta=Θ Lambda=Λ Xi=Ξ Pi=Π Sigma=Σ Phi=Φ Psi=Ψ Omega=Ω" +
	" times=× cdot=· pm=± le=≤ leq=≤ ge=≥ geq=≥ ne=≠ neq=≠ approx=≈ sim=~ infty=∞ sqrt=√ sum=∑ int=∫" +
	" partial=∂ to=→ rightarrow=→ leftarrow=← circ=° degree=° ldots=… dots=… ell=ℓ "
