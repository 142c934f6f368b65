package loss_test

import (
	"fmt"

	"nsstar/elements"
	"nsstar/elements/loss"
	"nsstar/kernel/random"
)

// The link is bad for P / (P + R) of the packets.
func ExampleGilbertElliott() {
	chance := random.NewStream(1, "a link")
	loses := loss.GilbertElliott{P: 0.1, R: 0.3, LossBad: 1}.New(&chance)
	lost := 0
	for range 100_000 {
		if loses(new(elements.Packet)) {
			lost++
		}
	}
	fmt.Printf("%.2f\n", float64(lost)/100_000)
	// Output: 0.25
}
