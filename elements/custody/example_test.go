package custody_test

import (
	"fmt"

	"nsstar/elements"
	"nsstar/elements/custody"
	"nsstar/kernel"
	"nsstar/kernel/random"
)

// A receiver is an element that keeps what it is given, and tells nobody.
type receiver struct {
	elements.Base
	ledger *custody.Ledger
	keeper custody.Keeper
}

func (r *receiver) Put(p *elements.Packet) { r.ledger.Give(p, &r.keeper) }

// An element with no output and no queue is an endpoint, so its packets count as delivered.
func ExampleLedger() {
	net := elements.NewNetwork(kernel.NewEnv(kernel.Int(0)), random.New(1))
	end := &receiver{ledger: custody.NewLedger(net, nil)}
	end.Init(net, end, "Receiver")
	end.keeper = custody.Keeper{Node: end.Identity(), Queues: func() bool { return false }}
	source := elements.NewDistPacketGenerator(net, elements.Number(0), elements.Fixed(1), elements.Fixed(1000))
	source.Out, source.Finish = end, kernel.Float(2.5)
	if err := net.Run(); err != nil {
		fmt.Println(err)
	}
	fmt.Println(net.Totals.Inside(), "in flight")
	net.Settle()
	fmt.Println(net.Totals.Inside(), "in flight,", net.Totals.Delivered, "delivered")
	// Output:
	// 3 in flight
	// 0 in flight, 3 delivered
}
