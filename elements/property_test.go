package elements

import (
	"fmt"
	"math"
	"testing"

	"nsstar/kernel"
	"nsstar/kernel/random"
)

const testFlows = 3

// disciplines makes a server of each kind for the flows of a test.
func disciplines() []func(net *Network, rate float64) *Server {
	weights := WeightList{1, 2, 3}
	return []func(*Network, float64) *Server{
		func(net *Network, rate float64) *Server { return NewSPServer(net, rate, weights) },
		func(net *Network, rate float64) *Server { return NewWFQServer(net, rate, weights) },
		func(net *Network, rate float64) *Server { return NewDRRServer(net, rate, weights) },
		func(net *Network, rate float64) *Server { return NewVirtualClockServer(net, rate, weights) },
		func(net *Network, rate float64) *Server {
			return NewRankServer(net, rate, func(p *Packet) float64 { return p.Size.Float })
		},
	}
}

// randomChain is a line of random elements that checks itself as it runs.
type randomChain struct {
	t       *testing.T
	net     *Network
	dice    *random.Rand
	inside  map[*Packet]bool
	latest  float64
	checks  []func()
	holders []*Hold
}

func (c *randomChain) Created(p *Packet, _ *Node) {
	if c.inside[p] {
		c.t.Fatalf("packet %v was reused while it was inside", p)
	}
	c.inside[p] = true
}

func (c *randomChain) Delivered(p *Packet, _ *Node)         { delete(c.inside, p) }
func (c *randomChain) Dropped(p *Packet, _ *Node, _ Reason) { delete(c.inside, p) }

func (c *randomChain) pick(options ...float64) float64 {
	return options[c.dice.RandBelow(len(options))]
}

func (c *randomChain) port(out Element, lends bool) Element {
	red := NewREDPort(c.net, c.pick(0, 8000, 32000), 1, 4, 0.5)
	port, entry := &red.Port, Element(red)
	if red.WeightFactor = kernel.Int(1); c.dice.RandBelow(2) == 0 {
		port = NewPort(c.net, red.Rate.Float)
		entry = port
	}
	port.Out, port.Lends, port.Limit = out, lends, kernel.Float(c.pick(0, 1, 3, 8))
	if port.LimitBytes = c.dice.RandBelow(2) == 0; port.LimitBytes {
		port.Limit.Float *= 700
	}
	if lends {
		c.holders = append(c.holders, port.Held())
	}
	c.checks = append(c.checks, func() {
		used := float64(port.Backlog())
		if port.LimitBytes {
			used = port.Bytes.Float
		}
		if used > port.Limit.Float {
			c.t.Fatalf("%v holds %v, over its limit of %v", port.node, used, port.Limit)
		}
		if c.net.Quiet() && port.Sending == nil && port.Inbox.Len() > 0 {
			c.t.Fatalf("%v idles at %v with work waiting", port.node, c.net.Now())
		}
	})
	return entry
}

func (c *randomChain) relay(out Element, borrows, lends bool) Element {
	var relay *Relay
	switch kind := c.dice.RandBelow(len(disciplines()) + 2); kind {
	case 0:
		shaper := NewTokenBucketShaper(c.net, FullBucket(8000, c.pick(500, 3000)))
		shaper.Peak, relay = kernel.Float(c.pick(0, 32000)), &shaper.Relay
	case 1:
		relay = &NewTwoRateTokenBucketShaper(c.net, FullBucket(8000, 1500), FullBucket(c.pick(0, 16000), 2000)).Relay
	default:
		server := disciplines()[kind-2](c.net, c.pick(8000, 16000))
		relay = &server.Relay
		c.checks = append(c.checks, func() {
			if c.net.Quiet() && server.Sending == nil && server.Waiting > 0 {
				c.t.Fatalf("%v idles at %v with work waiting", server.node, c.net.Now())
			}
		})
	}
	relay.Out, relay.Borrows, relay.Lends = out, borrows, lends
	c.holders = append(c.holders, &relay.Hold, &relay.borrowed)
	return relay.self.(Element)
}

// before returns a random element, or a chain with one buffer, that leads to out.
func (c *randomChain) before(out Element) Element {
	switch c.dice.RandBelow(9) {
	case 0:
		return c.port(out, false)
	case 1:
		return c.relay(out, false, false)
	case 2:
		wire := NewWire(c.net, Fixed(c.pick(0, 0.5)))
		wire.Out, wire.Loss = out, func(*Packet) float64 { return 0.1 }
		return wire
	case 3:
		return NewSplitter(out, nil, NewPacketSink(c.net))
	case 4:
		demux := NewRandomDemux(c.net, 5, 1)
		demux.Outs[0] = out
		return demux
	case 5:
		delayer, stack := NewDelayer(c.net, c.pick(0, 1)), NewStackDelayer(c.net, c.pick(4000, math.Inf(1)))
		delayer.Out, stack.Out = stack, out
		return delayer
	}
	out = c.relay(out, true, false)
	for range c.dice.RandBelow(3) {
		out = c.relay(out, true, true)
	}
	return c.port(out, true)
}

func (c *randomChain) run() {
	for fired := true; fired; {
		var err error
		if fired, err = c.net.Step(); err != nil {
			c.t.Fatal(err)
		}
		if c.net.Now() < c.latest {
			c.t.Fatalf("time went from %v back to %v", c.latest, c.net.Now())
		}
		c.latest = c.net.Now()
		if got := c.net.Totals.Inside(); got != len(c.inside) {
			c.t.Fatalf("the totals have %d packets inside, but there are %d", got, len(c.inside))
		}
		for _, check := range c.checks {
			check()
		}
	}
}

func TestRandomChainsKeepTheirInvariants(t *testing.T) {
	var delivered, dropped int
	for seed := range int64(300) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			c := &randomChain{t: t, net: newTestNetwork(), dice: random.New(seed), inside: map[*Packet]bool{}}
			c.net.Observe(c)
			entry := Element(NewPacketSink(c.net))
			for range 4 {
				entry = c.before(entry)
			}
			for flow := range testFlows {
				size := SamplerFunc(func() float64 { return c.pick(0, 500, 1000, 4000) })
				feed(c.net, entry, flow, SamplerFunc(func() float64 { return c.pick(0, 0.5, 2) }), size).Finish = kernel.Int(20)
			}
			c.run()
			if len(c.inside) > 0 {
				t.Errorf("%d packets were neither delivered nor dropped", len(c.inside))
			}
			for _, hold := range c.holders {
				if hold.Len() > 0 {
					t.Errorf("a buffer still holds %v", hold.All())
				}
			}
			delivered, dropped = delivered+c.net.Totals.Delivered, dropped+c.net.Totals.Dropped
		})
	}
	if delivered == 0 || dropped == 0 {
		t.Errorf("%d packets were delivered and %d dropped, want some of each", delivered, dropped)
	}
}
