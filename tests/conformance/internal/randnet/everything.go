package randnet

import (
	"fmt"
	"strings"
)

// class returns the name of a built-in class, or now and then a subclass of it.
func (b *builder) class(name string) string {
	switch {
	case b.scope == Core || !b.chance(0.15):
		return name
	case strings.HasSuffix(name, "Server") && b.chance(0.5):
		return "audited(" + name + ")"
	case name == "Wire" && b.chance(0.5):
		return "SlowWire"
	}
	return "noisy(" + name + ")"
}

// meddle may add a process that evaluates an expression again and again, amid other events.
func (b *builder) meddle(format string, args ...any) {
	if b.scope == Everything && b.chance(0.25) {
		b.processes = append(b.processes, fmt.Sprintf("env.process(repeat(%s, %d, lambda: %s))",
			b.pick("0.25", "0.5", "1"), b.IntN(5), fmt.Sprintf(format, args...)))
	}
}

// monitor may add a monitor, and then returns it.
func (b *builder) monitor(kind, watched string) (string, bool) {
	if b.scope == Core || !b.chance(0.25) {
		return "", false
	}
	name := b.name("monitor")
	b.endless = true
	b.processes = append(b.processes, fmt.Sprintf("%s = %s(env, %s, lambda: %s, pkt_in_service_included = %s)",
		name, kind, watched, b.pick("0.5", "1", "choice([0.25, 1])"), b.either()))
	return name, true
}

func (b *builder) watchPort(port string) {
	b.meddle("print(env.now, ids(%[1]s.store.items), %[1]s.busy, %[1]s.byte_size)", port)
	b.meddle(`setattr(%s, "rate", choice([0, 8000, 32000]))`, port)
	if monitor, ok := b.monitor("PortMonitor", port); ok {
		b.show(monitor, "sizes sizes_byte")
	}
}

// classes is how a scheduler sorts packets.
type classes struct {
	weights, classifier, first string
	weight                     func() string
}

func (b *builder) classes(discipline string) classes {
	c := classes{weight: func() string { return b.pick("1", "1", "2", "3", "0.1", "0.7", "2.5") }}
	if discipline == "VirtualClock" {
		c.weight = func() string { return b.pick("1 / 4000", "1 / 8000", "1 / 8192", "1e-5") }
	}
	switch kind := b.IntN(5); {
	case kind == 0:
		c.first, c.weights = `"long"`, table([]string{`"short"`, `"long"`}, c.weight)
		c.classifier = `, flow_classes = lambda p: "long" if p.size > 600 else "short"`
	case kind == 1:
		c.first, c.weights, c.classifier = "0", list(3, c.weight), ", flow_classes = lambda p: p.packet_id % 3"
	case kind == 2 && b.numbered && len(b.connections) == 0:
		c.first, c.weights = "0", list(len(b.flows), c.weight)
	default:
		c.first, c.weights = b.flows[0], table(b.allFlows(), c.weight)
	}
	return c
}

func (b *builder) discipline() string { return b.pick("SP", "WFQ", "DRR", "VirtualClock") }

func (b *builder) plainServer() string { return b.connect(b.server(b.either(), "False")) }

func (b *builder) server(borrows, lends string) string {
	discipline := b.discipline()
	c := b.classes(discipline)
	if discipline == "DRR" && b.chance(0.3) {
		c.classifier += ", mtu_bytes = 2000"
	}
	server := b.make("server", "%s(env, %s, %s%s, zero_buffer = %s, zero_downstream_buffer = %s, debug = %s)",
		b.class(discipline+"Server"), b.rate(), c.weights, c.classifier, borrows, lends, b.debug())
	b.watchServer(server, discipline, c)
	return server
}

func (b *builder) watchServer(server, discipline string, c classes) {
	b.meddle("print(env.now, %[1]s.all_flows(), %[1]s.size(%[2]s), %[1]s.byte_size(%[2]s), %[1]s.packet_in_service())", server, c.first)
	state := "packets_received "
	switch discipline {
	case "SP":
		state += "prio_queue_count priorities_list"
		b.meddle("assign(%[1]s.prio, %[2]s, choice(%[1]s.priorities_list))", server, c.first)
	case "WFQ":
		state += "flow_queue_count vtime finish_times active_packets last_update"
		b.meddle("assign(%s.weights, %s, choice([1, 4, 0.3]))", server, c.first)
		b.meddle("print(env.now, len(%[1]s.store.items), %[1]s.vtime)", server)
	case "DRR":
		state += "flow_queue_count deficit quantum head_of_line idle"
		b.meddle("assign(%s.quantum, %s, choice([500.0, 3000.0]))", server, c.first)
		b.meddle("print(env.now, list(%[1]s.active_queue), %[1]s.deficit)", server)
	default:
		state += "flow_queue_count aux_vc v_clocks"
		b.meddle("assign(%s.vticks, %s, choice([1e-3, 1e-5]))", server, c.first)
	}
	b.show(server, state)
	b.report = append(b.report, fmt.Sprintf(`show_tables(%q, %s, "byte_sizes")`, server, server))
	if monitor, ok := b.monitor("ServerMonitor", server); ok {
		b.report = append(b.report, fmt.Sprintf(`show_tables(%q, %s, "sizes byte_sizes")`, monitor, monitor))
	}
}

func (b *builder) plainShaper() string { return b.connect(b.shaper(b.either(), "False")) }

func (b *builder) shaper(borrows, lends string) (shaper string) {
	options := fmt.Sprintf("zero_buffer = %s, zero_downstream_buffer = %s, debug = %s", borrows, lends, b.debug())
	size := b.pick("500", "1000", "2500.0")
	if b.chance(0.5) {
		shaper = b.make("shaper", "%s(env, %s, %s, peak = %s, %s)", b.class("TokenBucketShaper"), b.rate(), size, b.pick("None", "64000"), options)
		b.show(shaper, "current_bucket")
	} else {
		peak := b.pick("None, None", "8000, 2000", "32000, 1000")
		shaper = b.make("shaper", "%s(env, 8000, %s, %s, %s)", b.class("TwoRateTokenBucketShaper"), size, peak, options)
		b.show(shaper, "current_bucket_commit current_bucket_peak")
	}
	b.meddle("print(env.now, ids(%[1]s.store.items), %[1]s.busy)", shaper)
	b.show(shaper, "packets_received packets_sent busy update_time")
	return shaper
}

func (b *builder) relay(lends string) string {
	if b.chance(0.7) {
		return b.server("True", lends)
	}
	return b.shaper("True", lends)
}

// sharedBuffer adds a chain of elements with no buffer, behind one or two that hold its packets.
func (b *builder) sharedBuffer() string {
	var chain string
	if b.chance(0.15) {
		chain = b.connect(b.make("borrower", "Borrower()"))
	} else {
		chain = b.connect(b.relay("False"))
	}
	before := func(name string) string {
		b.wire("%s.out = %s", name, chain)
		return name
	}
	for range b.IntN(3) {
		chain = before(b.relay("True"))
	}
	if b.chance(0.5) {
		b.entries = append(b.entries, before(b.port("True")))
	}
	if b.chance(0.15) {
		return before(b.make("keeper", "Keeper()"))
	}
	return before(b.port("True"))
}

func (b *builder) fairSwitch() string {
	discipline := b.discipline()
	c := b.classes(discipline)
	name := b.make("switch", `FairPacketSwitch(env, 2, %s, %s, %s, %q%s, element_id = "s%d", debug = %s)`,
		b.rate(), b.pick("3", "8", "None"), c.weights, discipline, c.classifier, b.count, b.debug())
	b.connectSwitch(name, "egress_ports")
	b.watchServer(name+".ports[0]", discipline, c)
	return name
}

func (b *builder) delayer() string {
	if b.chance(0.5) {
		return b.connect(b.make("delayer", "%s(env, %s)", b.class("Delayer"), b.pick("0", "0.5")))
	}
	stack := b.connect(b.make("stack", "%s(env, %s)", b.class("StackDelayer"), b.pick("2000", "4000", `float("inf")`)))
	b.meddle("print(env.now, ids(%s.waiting_queue))", stack)
	return stack
}

func (b *builder) marker() string {
	marker := b.connect(b.make("marker", "%s(env, 16000, %s, %s, 1000)", b.class("TrTCM"), b.pick("1000", "3000"), b.pick("0", "8000")))
	b.show(marker, "peak_bucket committed_bucket last_time")
	return marker
}

// branch returns where a splitter or a random demux sends packets, if anywhere.
func (b *builder) branch() string {
	switch b.IntN(6) {
	case 0:
		return "None"
	case 1:
		return b.sink()
	}
	return b.next()
}

func (b *builder) splitter() string {
	if b.chance(0.6) {
		splitter := b.make("splitter", "%s()", b.class("Splitter"))
		b.wire("%[1]s.out1, %[1]s.out2 = %[2]s, %[3]s", splitter, b.branch(), b.branch())
		return splitter
	}
	splitter := b.make("splitter", "NWaySplitter(3)")
	for i := range 3 {
		b.wire("%s.outs[%d] = %s", splitter, i, b.branch())
	}
	return splitter
}

func (b *builder) randomDemux() string {
	demux := b.make("demux", "RandomDemux(env, [%s, 1, 0.5])", b.pick("0", "3"))
	b.wire("%s.outs = %s", demux, list(3, b.branch))
	b.meddle("assign(%s.probs, 0, choice([0, 9]))", demux)
	b.show(demux, "packets_received packets_dropped")
	return demux
}

func (b *builder) scripted() string {
	if b.chance(0.3) {
		return b.connect(b.make("watchdog", "Watchdog(%s)", b.pick("0", "0.5", "1")))
	}
	return b.connect(b.make("worker", "Worker(%s, %s)", b.pick("None", "0", "0.25", "1"), b.either()))
}

func (b *builder) otherSource(flow string) {
	switch b.IntN(4) {
	case 0:
		b.traceSource(flow)
	case 1:
		gaps := b.pick("pareto_onoff_generator(on_min = 0.5, off_min = 0.25, on_rate = 32000)",
			`import_("ns").BMAP_generator([[[-9, 1], [2, -3]], [[7, 1], [0, 1]]])`)
		if strings.Contains(gaps, "BMAP") && b.chance(0.8) { // the reference is slow to import numpy
			gaps = "pareto_onoff_generator(on_rate = 64000)"
		}
		b.connect(b.make("source", "DistPacketGenerator(env, %s, partial(lambda gaps: float(next(gaps)), %s), %s, finish = 6, flow_id = %[1]s)",
			flow, gaps, b.sizes()))
	default:
		source := b.connect(b.make("source", `class_("Source")()`))
		b.processes = append(b.processes, fmt.Sprintf("env.process(send(%s, %s, %s, %s, %s))", source, flow, b.delays(), b.sizes(), b.either()))
	}
}

func (b *builder) traceSource(flow string) {
	file, column := b.name("trace")+".txt", ""
	if b.numbered && b.chance(0.5) {
		column, flow = flow+" ", "None"
	}
	var seconds float64
	for id := range 10 {
		seconds += 0.25 * float64(b.IntN(4))
		b.files[file] += fmt.Sprintf("%s%d %v %s\n", column, id, seconds, b.pick("500", "1000"))
	}
	source := b.connect(b.make("source", `TracePacketGenerator(env, "trace", %q, %s, %s, flow_id = %s, rec_flow = True, debug = %s)`,
		file, b.pick("0", "0.5", "1"), b.pick("0.5", "3", "100"), flow, b.debug()))
	b.show(source, "packets_sent time_rec size_rec")
}
