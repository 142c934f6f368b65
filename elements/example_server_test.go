package elements_test

import (
	"fmt"

	"nsstar/elements"
	"nsstar/kernel"
	"nsstar/kernel/random"
)

// Two flows overload a link, and share it one part to three.
func ExampleNewWFQServer() {
	net := elements.NewNetwork(kernel.NewEnv(kernel.Int(0)), random.New(1))
	server, sink := elements.NewWFQServer(net, 8e6, elements.WeightList{1, 3}), elements.NewPacketSink(net)
	server.Out = sink
	for flow := range 2 {
		source := elements.NewDistPacketGenerator(net, elements.Number(flow), elements.Fixed(0.001), elements.Fixed(1000))
		source.Flow, source.Out = elements.Number(flow), server
	}
	if err := net.RunUntil(kernel.Float(1.0005)); err != nil {
		fmt.Println(err)
	}
	fmt.Println(sink.Record(elements.Number(0)).Packets, sink.Record(elements.Number(1)).Packets)
	// Output: 250 750
}
