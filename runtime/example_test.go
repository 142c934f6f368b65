package runtime_test

import (
	"context"
	"fmt"
	"os"

	"nsstar/bindings"
	"nsstar/elements"
	"nsstar/runtime"
	"nsstar/stdlib/object"
)

// A thinner drops every n-th packet.
type thinner struct {
	elements.Base
	every, seen int
}

func newThinner(net *elements.Network) *thinner {
	t := new(thinner)
	t.Init(net, t, "Thinner")
	return t
}

func (t *thinner) Put(p *elements.Packet) {
	if t.seen++; t.seen%t.every == 0 {
		p.Drop(t.Identity(), "thinned")
	} else {
		t.Forward(p)
	}
}

// A program embeds the runtime, and gives scripts an element that is written in Go.
func Example_element() {
	positive := object.Int.Where("1 or more", func(n int) bool { return n > 0 })
	table := bindings.ElementTable("Thinner", "Drops every n-th packet.", newThinner,
		func(t *thinner) *elements.Base { return &t.Base },
		object.Field("every", positive, func(t *thinner) *int { return &t.every }, "The n.").Required(),
		object.Field("seen", object.Int, func(t *thinner) *int { return &t.seen }, "The packets so far."),
	)
	const script = `
load("lab", "Thinner")
load("ns", "DistPacketGenerator", "PacketSink")
load("simpy", "Environment")

env = Environment()
source = DistPacketGenerator(env, "host", lambda: 1, lambda: 1000, finish = 12)
thinner, sink = Thinner(env, every = 4), PacketSink(env)
source.out, thinner.out = thinner, sink
env.run()
print(sink.packets_received[0], "of", thinner.seen, "arrived")
`
	err := runtime.Run(context.Background(), runtime.Options{
		Path: "thin.star", Source: []byte(script), Stdout: os.Stdout,
		Modules: []*object.Module{{Name: "lab", Members: []object.Member{table}}},
	})
	if err != nil {
		fmt.Println(err)
	}
	// Output: 9 of 12 arrived
}

func ExampleStatus() {
	err := runtime.Run(context.Background(), runtime.Options{Path: "slip.star", Source: []byte("rate = 1e6\nprint(rte)\n")})
	fmt.Println(err)
	fmt.Println(runtime.Status(err))
	// Output:
	// slip.star:2:7: NameError: name 'rte' is not defined (did you mean rate?)
	//     2 | print(rte)
	//       |       ^
	// 1 true
}
