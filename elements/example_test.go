package elements_test

import (
	"fmt"

	"nsstar/elements"
	"nsstar/kernel"
	"nsstar/kernel/random"
)

// A source sends twice as fast as a port with room for three packets.
func Example() {
	net := elements.NewNetwork(kernel.NewEnv(kernel.Int(0)), random.New(1))
	source := elements.NewDistPacketGenerator(net, elements.Name("host"), elements.Fixed(0.5), elements.Fixed(1000))
	source.Finish = kernel.Int(10)
	port := elements.NewPort(net, 8000)
	port.Limit = kernel.Int(3)
	source.Out, port.Out = port, elements.NewPacketSink(net)

	if err := net.Run(); err != nil {
		fmt.Println(err)
	}
	fmt.Printf("%+v at %v s\n", net.Totals, net.Now())
	// Output: {Created:20 Delivered:12 Dropped:8} at 12 s
}
