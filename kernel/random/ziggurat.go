package random

import "nsstar/kernel/libm"

// A ziggurat covers a falling density with layers of equal area (Marsaglia and
// Tsang, 2000). Layer 0 is the base with the tail, and layer 1 the top.
const layers = 256

// climb returns the point at a fraction of layer i's width, and whether it is under the density.
func (p *pcg) climb(widths *[layers]float64, density func(float64) float64, i uint8, fraction float64) (x float64, under bool) {
	inner := widths[i-1] // Up to here the layer lies wholly under the density.
	if i == 1 {
		inner = 0
	}
	if x = fraction * widths[i]; x < inner || i == 0 {
		return x, x < inner
	}
	floor := density(widths[i])
	return x, float64((density(inner)-floor)*p.float64())+floor < density(x)
}

func exponentialDensity(x float64) float64 { return libm.Exp(-x) }
func normalDensity(x float64) float64      { return libm.Exp(-x * x / 2) }

func (p *pcg) standardExponential() float64 {
	for {
		word := p.uint64()
		layer := uint8(word >> 3)
		if x, under := p.climb(&exponentialWidths, exponentialDensity, layer, float64(word>>11)*0x1p-53); under {
			return x
		} else if layer == 0 {
			return exponentialWidths[layers-1] - libm.Log1p(-p.float64())
		}
	}
}

func (p *pcg) standardNormal() float64 {
	const edge = 3.6541528853610087963519472518 // the last width, where the tail begins
	for {
		word := p.uint64()
		signed := func(x float64, bit int) float64 { return x * float64(1-2*int(word>>bit&1)) }
		layer := uint8(word)
		if x, under := p.climb(&normalWidths, normalDensity, layer, float64(word>>9%(1<<52))*0x1p-52); under {
			return signed(x, 8)
		}
		for layer == 0 {
			x, y := float64(-1/edge*libm.Log1p(-p.float64())), -libm.Log1p(-p.float64())
			if 2*y > x*x {
				return signed(edge+x, 17)
			}
		}
	}
}
