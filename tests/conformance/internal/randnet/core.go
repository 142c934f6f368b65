package randnet

import (
	"fmt"
	"strings"
)

const ackOffset = 10000

// element adds something that leads to the elements before it, and returns its entry.
func (b *builder) element() string {
	kinds := []func() string{b.plainPort, b.plainPort, b.cable, b.cable, b.flowDemux, b.fibDemux, b.simpleSwitch}
	if b.scope == Everything {
		kinds = append(kinds, b.plainServer, b.plainServer, b.plainServer, b.plainShaper, b.plainShaper,
			b.sharedBuffer, b.sharedBuffer, b.sharedBuffer, b.fairSwitch,
			b.delayer, b.marker, b.splitter, b.randomDemux, b.scripted, b.scripted)
	}
	return kinds[b.IntN(len(kinds))]()
}

// allFlows returns the id of every flow that can enter an element.
func (b *builder) allFlows() []string {
	flows := append([]string(nil), b.flows...)
	for _, flow := range b.connections {
		flows = append(flows, fmt.Sprint(flow), fmt.Sprint(flow+ackOffset))
	}
	return flows
}

// table returns a dict with a value for each key.
func table(keys []string, value func() string) string {
	var entries []string
	for _, key := range keys {
		entries = append(entries, key+": "+value())
	}
	return "{" + strings.Join(entries, ", ") + "}"
}

func list(n int, value func() string) string {
	items := make([]string, n)
	for i := range items {
		items[i] = value()
	}
	return "[" + strings.Join(items, ", ") + "]"
}

func (b *builder) sink() string {
	sink := b.make("sink", "%s(env, absolute_arrivals = %s, rec_flow_ids = %s, debug = %s)",
		b.class("PacketSink"), b.either(), b.either(), b.debug())
	b.report = append(b.report, fmt.Sprintf("show_sink(%q, %s)", sink, sink))
	return sink
}

func (b *builder) source(flow string) {
	if b.scope == Everything && b.chance(0.3) {
		b.otherSource(flow)
		return
	}
	source := b.connect(b.make("source",
		"DistPacketGenerator(env, %s, %s, %s, initial_delay = %s, finish = %s, size = %s, flow_id = %s, rec_flow = True, debug = %s)",
		flow, b.delays(), b.sizes(), b.seconds(), b.pick("None", "5", "7.5"), b.pick("4000", "9999", "16000"), flow, b.debug()))
	b.show(source, "packets_sent sent_size time_rec size_rec")
}

func (b *builder) plainPort() string { return b.connect(b.port("False")) }

func (b *builder) port(lends string) string {
	limit := b.pick("qlimit = None", "qlimit = 1", "qlimit = 3", "qlimit = 6", "qlimit = 4000, limit_bytes = True")
	rate := b.rate()
	if b.chance(0.2) || lends == "True" && b.chance(0.5) {
		rate = "0"
	}
	options := fmt.Sprintf("%s, zero_downstream_buffer = %s, element_id = %s, debug = %s", limit, lends, b.pick("None", "1", `"p"`), b.debug())
	var port string
	if b.scope == Everything && b.chance(0.3) {
		thresholds := "4, 1"
		if strings.Contains(limit, "bytes") {
			thresholds = "3500, 500"
		}
		port = b.make("red", "%s(env, %s, %s, 0.6, weight_factor = %d, %s)", b.class("REDPort"), rate, thresholds, b.IntN(3), options)
		b.show(port, "average_queue_size")
	} else {
		port = b.make("port", "%s(env, %s, %s)", b.class("Port"), rate, options)
	}
	b.show(port, "packets_received packets_dropped byte_size busy busy_packet_size")
	b.watchPort(port)
	return port
}

func (b *builder) cable() string { return b.connect(b.lossyWire()) }

func (b *builder) lossyWire() string {
	loss := b.pick("None", "None", "lambda packet_id: 0.1", "lambda packet_id: 0.3 if packet_id % 2 else 0")
	wire := b.make("wire", "%s(env, %s, loss_dist = %s, wire_id = %d, debug = %s)", b.class("Wire"), b.delays(), loss, b.count, b.debug())
	b.show(wire, "packets_rec")
	return wire
}

func (b *builder) flowDemux() string {
	demux := b.make("demux", "FlowDemux()")
	b.wire("%s.outs = %s", demux, list(2, b.next))
	if len(b.connections) > 0 || b.chance(0.8) {
		b.wire("%s.default = %s", demux, b.next())
	}
	b.show(demux, "packets_received packets_dropped")
	return demux
}

// routes returns a table over two ports, which may lack a flow.
func (b *builder) routes() string {
	flows := b.allFlows()
	if b.chance(0.15) {
		flows = flows[1:]
	}
	return table(flows, func() string { return b.pick("0", "1") })
}

func (b *builder) fibDemux() string {
	demux := b.make("demux", "FIBDemux(fib = %s)", b.routes())
	b.wire("%s.outs = %s", demux, list(2, b.next))
	b.meddle("assign(%s.fib, %s, choice([0, 1]))", demux, b.flows[0])
	b.show(demux, "packets_received packets_dropped")
	return demux
}

func (b *builder) simpleSwitch() string {
	name := b.make("switch", `SimplePacketSwitch(env, 2, %s, %s, element_id = "s%d", debug = %s)`, b.rate(), b.pick("2", "5", "None"), b.count, b.debug())
	b.connectSwitch(name, "ports")
	return name
}

func (b *builder) connectSwitch(name, buffers string) {
	b.wire("%s.demux.fib = %s", name, b.routes())
	for port := range 2 {
		b.connect(fmt.Sprintf("%s.ports[%d]", name, port))
		b.show(fmt.Sprintf("%s.%s[%d]", name, buffers, port), "packets_received packets_dropped byte_size")
	}
}

// connection adds a TCP flow, whose ACKs cross the network too or have a wire of their own.
func (b *builder) connection(id int) {
	application := ""
	if b.chance(0.3) {
		application = fmt.Sprintf(", arrival_dist = lambda: %s, size_dist = lambda: %s", b.pick("0.25", "0.5", "1"), b.pick("100", "700", "choice([1, 513, 1500])"))
	}
	flow := fmt.Sprintf(`Flow(%d, "a", "b", size = %d, start_time = %s, finish_time = %s%s)`,
		id, 1+b.IntN(12000), b.seconds(), b.pick("9", "20", "100"), application)
	mss := []int{250, 500, 512, 1000, 1460}[b.IntN(5)]
	kind, controller := "TCPPacketGenerator", b.pick("TCPReno", "TCPCubic")
	if b.scope == Everything && b.chance(0.4) {
		kind, controller = "BBRPacketGenerator", "BBR"
	}
	sender := b.connect(b.make("sender", "%s(env, %s, %s(mss = %d, cwnd = %d), element_id = %d, debug = %s)",
		kind, flow, controller, mss, mss*(1+b.IntN(6)), id, b.debug()))
	receiver := b.make("receiver", "TCPSink(env, debug = %s)", b.debug())
	b.wire("%s.ends[%d] = %s", b.entries[0], id, receiver)
	if b.chance(0.4) {
		b.connect(receiver)
		b.wire("%s.ends[%d] = %s", b.entries[0], id+ackOffset, sender)
	} else {
		back := b.lossyWire()
		b.wire("%s.out, %s.out = %s, %s", receiver, back, back, sender)
	}
	b.show(sender, "last_ack next_seq")
	b.show(sender+".congestion_control", "cwnd ssthresh")
	b.report = append(b.report, fmt.Sprintf("show_sink(%q, %s)", receiver, receiver))
}
