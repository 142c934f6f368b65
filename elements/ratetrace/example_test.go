package ratetrace_test

import (
	"fmt"
	"strings"

	"nsstar/elements/ratetrace"
)

// A packet of 3,000 bytes needs two of the trace's slots.
func Example() {
	trace, _ := ratetrace.Read("lte.down", strings.NewReader("2\n4\n10\n"))
	cursor := trace.Start()
	begins := cursor.Next(0)
	fmt.Printf("%.1f Mb/s; it leaves from %v to %v\n", trace.MeanRate()/1e6, begins, cursor.Send(3000))
	// Output: 3.6 Mb/s; it leaves from 0.002 to 0.004
}
