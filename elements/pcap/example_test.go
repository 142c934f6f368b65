package pcap_test

import (
	"bytes"
	"fmt"

	"nsstar/elements"
	"nsstar/elements/pcap"
	"nsstar/kernel"
	"nsstar/kernel/random"
)

// The file's header has 24 bytes. Each packet adds a record of 16, and its IPv4 and UDP headers.
func ExampleNewTap() {
	var file bytes.Buffer
	capture, _ := pcap.NewCapture(&file)
	net := elements.NewNetwork(kernel.NewEnv(kernel.Int(0)), random.New(1))
	source := elements.NewDistPacketGenerator(net, elements.Number(0), elements.Fixed(1), elements.Fixed(1000))
	tap := pcap.NewTap(net, capture)
	source.Out, tap.Out, source.Finish = tap, elements.NewPacketSink(net), kernel.Float(2.5)
	if err := net.Run(); err != nil {
		fmt.Println(err)
	}
	fmt.Println(tap.Captured, "packets in", file.Len(), "bytes")
	// Output: 3 packets in 156 bytes
}
