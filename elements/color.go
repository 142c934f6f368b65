package elements

// Color is the mark that a meter gives a packet (RFC 2698).
type Color uint8

// The colours.
const (
	Unmarked Color = iota
	Green
	Yellow
	Red
)

func (c Color) String() string { return [...]string{"", "green", "yellow", "red"}[c] }
