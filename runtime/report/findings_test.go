package report

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const queues = "Links and queues"

func expect(t *testing.T, what string, got []string, want ...string) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s differ (-want +got):\n%s", what, diff)
	}
}

// Each gets a packet a second, which takes half of it to send.
func TestNoQueueThatSendsIsCalledIdle(t *testing.T) {
	page := pageOf(t, Options{Script: script(t, `
def red(rate, **options):
    return REDPort(env, rate, max_threshold = 20, min_threshold = 10, max_probability = 0.1, qlimit = 50, **options)

def run(self):
    while True:
        packet = yield_(self.store.get())
        yield_(env.timeout(0.5))
        self.out.put(packet)

chain(source(1), red(2000), PacketSink(env))
chain(source(1, 1), red(0, zero_downstream_buffer = True), WFQServer(env, 2000, {1: 1}, zero_buffer = True), PacketSink(env))
chain(source(1, 2), QueuePort(env, 2000), PacketSink(env))
chain(source(1, 3), class_("Own", Port, run = generator(run))(env, 2000), PacketSink(env))
env.run(until = 100)
`)})
	expect(t, "the queues", page.rows(queues, "Queue", "Busy", "Mean length", "Peak"),
		"REDPort 0|50%|0.5|1", "WFQServer 0|50%|0.5|1", "QueuePort 0|50%|0.5|1", "REDPort 1|–|0.5|1", "Own 0|–|–|1")
	page.says("No bottleneck among the built-in queues.", "Waits in Own 0")
}

func TestDropsInASharedBufferAreBlamedOnTheServerThatIsFull(t *testing.T) {
	// Of 4,000 packets, the link sends 1,999 and the four buffers of 5 keep 17.
	pageOf(t, Options{Script: example("two_level_scheduling")}).says(
		"The bottleneck is WFQServer 0. It was busy 100% of the time", "The 4 buffers that keep its packets dropped 1,984.")
}

func TestAPortThatIsNearlyFullIsTheBottleneck(t *testing.T) {
	// Port 1 holds more, since its packets come in threes, and is busy 3 × 0.25 of the time.
	page := pageOf(t, Options{Script: script(t, `
chain(source(1), Port(env, 1000 / 0.98), PacketSink(env))
other = Port(env, 4000)
other.out = PacketSink(env)
for flow in [1, 2, 3]:
    source(1, flow).out = other
env.run(until = 100)
`)})
	page.says("The bottleneck is Port 0. It was busy 98% of the time, and held 0.98 packets on average and 1 at the peak.")
	expect(t, "the queues", page.rows(queues, "Queue", "Busy", "Mean rate", "Mean length", "Peak", "Mean wait"),
		"Port 0|98%|1 kb/s|0.98|1|0 s", "Port 1|75%|3 kb/s|1.5|3|250 ms")
}

func TestBusyTimeIsAShareOfTheWholeRun(t *testing.T) {
	for source, want := range map[string]string{
		"chain(source(1, finish = 10), Port(env, 1000 / 0.95), PacketSink(env))\nenv.run(until = 1000)":           "busy 0.95% of the time (95.5% while there was traffic)",
		"chain(source(1, initial_delay = 990), Port(env, 1000 / 0.95), PacketSink(env))\nenv.run(until = 1000)":   "busy 0.95% of the time (95.5% while there was traffic)",
		"chain(source(2000, initial_delay = 990), Port(env, 1000 / 950), PacketSink(env))\nenv.run(until = 1000)": "busy 1% of the time",
	} {
		pageOf(t, Options{Script: script(t, source)}).says(want)
	}
}

func TestWarmUpIsLeftOutOfEveryFigure(t *testing.T) {
	// Port 0 overflows, and a link fails, in the first 5 s alone.
	page := pageOf(t, Options{WarmUp: 20, Script: script(t, `
port = Port(env, 2000, qlimit = 4)
chain(source(1), port, PacketSink(env))
source(0.01, "flood", finish = 5).out = port

net = Network()
net.add_link("a", "b")
live = PacketNetwork(env, net)
live.fail_link("a", "b", at = 1)
live.restore_link("a", "b", at = 2)
env.run(until = 30)
`)})
	expect(t, "the findings", page.all(".findings")[0].texts("li"),
		"No bottleneck. The busiest queue, Port 0, was busy 50% of the time, and held 0.5 packets on average and 1 at the peak.",
		"No packet was dropped. ", "Each data packet that arrived took 500 ms. ")
	page.says("10 packets in 10 s of simulated time: 10 delivered, 0 dropped, 0 still in flight.")
	expect(t, "the flows", page.rows("Flows", "Flow", "Sent", "Dropped"), "0|10|0")
	if chart := page.chart("Queue length"); chart.X.From != 20 || slices.Max(chart.Lines[0].Peaks) != 1 {
		t.Errorf("got a chart from %v s with a peak of %v, want 20 and 1", chart.X.From, slices.Max(chart.Lines[0].Peaks))
	}
}

func TestAScriptsDropsAreReported(t *testing.T) {
	pageOf(t, Options{Script: example("codel")}).says("The bottleneck is CoDel. It dropped 491 packets.")
	pageOf(t, Options{Script: example("custom_element")}).says("The bottleneck is Policer. It dropped 3,746 packets.")
}

// At 5,000.5 s, 200 packets come a microsecond apart to a port that sends one in a millisecond.
const burst = `
port = Port(env, 1e6)
chain(source(1), port, PacketSink(env))
source(1e-6, "burst", initial_delay = 5000.5, finish = 5000.5001995).out = port
env.run(until = 10000)
`

func TestAShortBurstKeepsItsPeak(t *testing.T) {
	page := pageOf(t, Options{Script: script(t, burst)})
	page.says("No lasting bottleneck.", "A burst filled Port 0 with 200 packets at about 5,00", "the slowest took 200 ms")
	for title, want := range map[string]float64{"Queue length": 200, "Delay": 0.1998, "Bursts": 1e6} {
		chart := page.chart(title)
		line := chart.Lines[len(chart.Lines)-1]
		peak := slices.Max(line.Peaks)
		at := line.Start + line.Step*float64(slices.Index(line.Peaks, peak))
		if math.Abs(peak/want-1) > 1e-3 || math.Abs(at-5000.5) > line.Step || chart.Y.To < want {
			t.Errorf("%s: got a peak of %v at %v s on an axis up to %v, want %v at 5000.5 s", title, peak, at, chart.Y.To, want)
		}
	}
}

func TestFairness(t *testing.T) {
	// 101 packets a flow arrive over 101 s, through a full port, and over 25 s: (1 + 4.04)² / (2 × (1 + 4.04²)).
	pageOf(t, Options{Script: script(t, `
chain(source(1, finish = 100.1), Port(env, 1000), PacketSink(env))
chain(source(0.25, 1, finish = 25.1), PacketSink(env))
env.run()
`)}).says("Jain’s fairness index is 0.733. The rates of the 2 flows run from 1 kb/s for flow 0 to 4.04 kb/s for flow 1.")
}

func TestFairnessLeavesOutDatagramsThatGotWhatTheyAskedFor(t *testing.T) {
	const network = `
net = Network()
net.add_link("a", "b", rate = 1e6, delay = 0.001)
live = PacketNetwork(env, net)
live.add_udp("b", "a", rate = 1e4)
for _ in range(%d):
    live.add_flow("a", "b", None)
env.run(until = 5)
`
	if text := pageOf(t, Options{Script: script(t, fmt.Sprintf(network, 1))}).text(); strings.Contains(text, "Jain") {
		t.Errorf("one transfer beside a call has a fairness index:\n%s", text)
	}
	pageOf(t, Options{Script: script(t, fmt.Sprintf(network, 2))}).says("The rates of the 2 flows", "That leaves out 1 flow with no congestion control")
}

func TestCollectivesHaveTheirBandwidths(t *testing.T) {
	// In each of 6 steps a host sends 1 MB at 1 Gb/s, and the last packet then crosses the switch: a little over 48 ms.
	page := pageOf(t, Options{Script: script(t, `
load("nsstar.datacenter", "incast", "ring_allreduce")
load("nsstar.transport", "RoCE")
net = Network()
for host in range(4):
    net.add_link(host, "switch", rate = 1e9, delay = 1e-6)
live = PacketNetwork(env, net, hosts = range(4))
ring = ring_allreduce(live, None, 4e6, transport = RoCE(None))
incast(live, [0], 1, 1000, transport = RoCE(None), after = ring)
env.run()
`)})
	rows := page.rows("Workloads", "Workload", "Flows", "Completion", "Algorithm bandwidth", "Bus bandwidth")
	var ms, algorithm, bus float64
	if _, err := fmt.Sscanf(rows[0], "ring_allreduce 1|4|%g ms|%g Mb/s|%g Mb/s", &ms, &algorithm, &bus); err != nil || len(rows) != 2 {
		t.Fatalf("got the workloads %q, want a ring and an incast (%v)", rows, err)
	}
	if ms < 48 || ms > 53 || math.Abs(algorithm-32e3/ms) > 2 || math.Abs(bus-1.5*algorithm) > 2 {
		t.Errorf("got %q, want 48 to 53 ms, 4 MB over that time, and 1.5 times that", rows[0])
	}
	page.says(fmt.Sprintf("The bus bandwidth is %g Mb/s. The collective ring_allreduce 1 took %g ms.", bus, ms))
}

const outage = `
net = Network()
net.add_link("a", "b", rate = 1e6, delay = 0.001)
live = PacketNetwork(env, net)
source(0.01).out = live.routers["a"].to("b")
live.fail_link("a", "b", at = 120.1)
live.restore_link("a", "b", at = 120.4)
env.run(until = 200)
`

func TestAShortOutageIsToldAndMarkedOnEveryTimeChart(t *testing.T) {
	page := pageOf(t, Options{Script: script(t, outage)})
	page.says("Down: link a-b from 120.1 s to 120.4 s.")
	charts := page.all(".zooms")
	for _, chart := range charts {
		if bands := chart.all(".band"); len(bands) != 1 || bands[0].attribute("data-from") != "120.1" || bands[0].attribute("data-to") != "120.4" {
			t.Errorf("%s has %d marks, want one from 120.1 to 120.4", chart.texts("figcaption"), len(bands))
		}
	}
	if len(charts) < 4 {
		t.Errorf("got %d time charts, want at least throughput, delay, queue length and drops", len(charts))
	}
}
