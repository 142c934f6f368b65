package randnet

import (
	_ "embed"
	"fmt"
)

//go:embed tcp.star
var tcp string

// transfers makes a network of TCP connections that share a bottleneck. Many of
// their delays are whole seconds, which tie with the retransmission timer.
func (b *builder) transfers() {
	end := b.make("end", "FIBDemux()")
	shared := b.make("port", "Port(env, %s, qlimit = %s)", b.pick("8000", "32000", "64000", "160000"), b.pick("3", "8", "20", "None"))
	b.wire("%s.out = %s", shared, b.hazards(end, false))
	b.show(shared, "packets_received packets_dropped")
	for id := range 1 + b.IntN(3) {
		b.transfer(id, shared, end)
	}
}

// hazards returns the start of a path to an element, which may be the element itself.
func (b *builder) hazards(to string, acks bool) string {
	for range b.IntN(3) {
		var next string
		switch kind := b.IntN(7); {
		case kind == 0:
			next = b.make("lose", "Lose(%s)", b.pick("0.05", "0.2"))
		case kind == 1:
			next = b.make("repeat", "Repeat(0.1)")
		case kind == 2:
			next = b.make("shuffle", "Shuffle(%s)", b.pick("[0, 0, 0, 0.25]", "[0.125, 0.125, 1]"))
		case kind == 3 && acks:
			next = b.make("trim", "Trim()")
		default:
			next = b.make("wire", "Wire(env, lambda: %s, loss_dist = %s)",
				b.pick("0", "0.01", "0.125", "0.25", "0.5", "1"), b.pick("None", "None", "lambda packet_id: 0.05"))
		}
		b.wire("%s.out = %s", next, to)
		to = next
	}
	if b.chance(b.verbose) {
		spy := b.make("spy", "Spy()")
		b.wire("%s.out = %s", spy, to)
		return spy
	}
	return to
}

func (b *builder) transfer(id int, shared, end string) {
	bottleneck, paced := b.chance(0.7), b.chance(0.45)
	sender := b.sender(id, b.flow(id, bottleneck), paced)
	receiver := b.make("receiver", "TCPSink(env, debug = %s)", b.debug())
	if bottleneck {
		b.wire("%s.out, %s.ends[%d] = %s, %s", sender, end, id, shared, receiver)
	} else {
		b.wire("%s.out = %s", sender, b.hazards(receiver, false))
	}
	b.wire("%s.out = %s", receiver, b.hazards(sender, true))

	state := "show_sender"
	if paced {
		state = "show_paced"
	}
	b.report = append(b.report, fmt.Sprintf("%s(%s)", state, sender), fmt.Sprintf("show_sink(%q, %s)", receiver, receiver))
	b.show(receiver, "recv_buffer bytes_delivered")
	if b.chance(0.5) {
		b.processes = append(b.processes, fmt.Sprintf("env.process(watch(%s, %s, %s))", b.pick("0.25", "1"), state, sender))
	}
}

// flow returns a flow that ends, or that has a bottleneck to hold it to a rate.
func (b *builder) flow(id int, bottleneck bool) string {
	size, finish := fmt.Sprint(b.IntN(30000)), b.pick("None", "None", "3", "6.5", "20")
	if bottleneck && b.chance(0.3) {
		size = "None"
	}
	b.endless = b.endless || size == "None" || b.chance(0.3)
	application := ""
	if b.chance(0.45) {
		application = fmt.Sprintf(", typ = AppType.%s, arrival_dist = %s, size_dist = %s", b.pick("BULK_TRANSFER", "VIDEO", "GAME"),
			b.pick("lambda: 0.25", "lambda: 0.5", "lambda: 1", "lambda: choice([0.125, 1, 2])", "partial(expovariate, 8)"),
			b.pick("None", "lambda: 700", "lambda: 4000", "lambda: choice([1, 513, 1500])", "lambda: uniform(100, 3000)"))
	}
	return fmt.Sprintf(`Flow(%d, "a", "b", size = %s, start_time = %s, finish_time = %s%s)`,
		id, size, b.pick("None", "0", "1", "0.5", "4"), finish, application)
}

func (b *builder) sender(id int, flow string, paced bool) string {
	mss := []int{250, 500, 512, 1000, 1460}[b.IntN(5)]
	window := fmt.Sprintf("(mss = %d, cwnd = %d, ssthresh = %d)", mss, mss*(1+b.IntN(10)), mss*(2+b.IntN(20)))
	if paced {
		return b.make("sender", "BBRPacketGenerator(env, %s, %s, %d, rtt_estimate = %s, granularity = %s, debug = %s)",
			flow, b.pick("BBR", "BBR", "BBR", "Restless", "Restless", "TCPReno", "TCPCubic", "Chatty")+window,
			id, b.pick("0.14", "0.5", "1"), b.pick("0.001", "0.25"), b.debug())
	}
	return b.make("sender", "TCPPacketGenerator(env, %s, %s, %d, debug = %s)",
		flow, b.pick("TCPReno", "TCPReno", "TCPCubic", "TCPCubic", "Gentle", "Steep", "Chatty", "Plain")+window, id, b.debug())
}
