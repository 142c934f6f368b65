package convert

import (
	"math"

	"nsstar/elements"
	"nsstar/kernel"
	"nsstar/stdlib/object"
)

// Quantity converts a number, and remembers whether it was an int.
type Quantity = object.Converter[kernel.Num]

// Amount converts a finite number of some unit that is zero or more.
func Amount(unit string) Quantity {
	return object.Num.Named(unit).Where("a finite number of "+unit+", zero or more", func(x kernel.Num) bool {
		return x.Float >= 0 && !math.IsInf(x.Float, 0)
	})
}

// Positive converts a finite number of some unit that is more than zero.
func Positive(unit string) Quantity {
	return object.Num.Named(unit).Where("a finite number of "+unit+", more than zero", func(x kernel.Num) bool {
		return x.Float > 0 && !math.IsInf(x.Float, 0)
	})
}

// Bound converts a number of some unit that is zero or more, and may be infinite.
func Bound(unit string) Quantity {
	return object.Num.Named(unit).Where("a number of "+unit+", zero or more", func(x kernel.Num) bool { return x.Float >= 0 })
}

// Limit is a [Bound] for which None stands for infinity.
func Limit(unit string) Quantity { return object.Optional(Bound(unit), elements.Unlimited()) }

// Rate converts a bit rate that is zero or more.
func Rate() Quantity { return Bound("bits a second") }

// Bytes converts a size.
func Bytes() Quantity { return Amount("bytes") }

// Seconds converts a delay.
func Seconds() Quantity { return Amount("seconds") }

// Probability converts a number from 0 to 1.
func Probability() Quantity {
	return object.Num.Named("probability").Where("a probability from 0 to 1", func(x kernel.Num) bool {
		return x.Float >= 0 && x.Float <= 1
	})
}
