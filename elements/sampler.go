package elements

import (
	"math"

	"nsstar/kernel"
)

// A Sampler gives successive sizes, delays or intervals.
type Sampler interface {
	Sample() kernel.Num
}

// Constant is a Sampler that always gives the same number.
type Constant kernel.Num

// Fixed returns the Sampler that always gives x.
func Fixed(x float64) Constant { return Constant{Float: x} }

// Sample returns c.
func (c Constant) Sample() kernel.Num { return kernel.Num(c) }

// SamplerFunc makes a function a Sampler.
type SamplerFunc func() float64

// Sample calls f.
func (f SamplerFunc) Sample() kernel.Num { return kernel.Float(f()) }

// Draw returns the sampler's next number, and fails unless it is finite and
// not negative. The error calls the sampler what.
func (b *Base) Draw(s Sampler, what string) kernel.Num {
	x := s.Sample()
	if !drawable(x.Float) {
		b.refuseDraw(x, what)
	}
	return x
}

func (b *Base) refuseDraw(x kernel.Num, what string) {
	b.node.Failf("%s gave %v, want a finite number that is zero or more", what, x)
}

func drawable(x float64) bool { return x >= 0 && x <= math.MaxFloat64 }

// Unlimited is the value of a limit, a budget or a finish time that is not set.
func Unlimited() kernel.Num { return kernel.Float(math.Inf(1)) }
