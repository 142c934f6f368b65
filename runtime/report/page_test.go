package report

import (
	"io"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func TestNamesAreAsTypedAndToldApart(t *testing.T) {
	page := pageOf(t, Options{Script: script(t, `
long = "the uplink from the third rack of the second row to spine "
names = ['say "hi" C:\\new </script>', long + "1", long + "2", long + "2"]
for i, name in enumerate(names):
    chain(source(1, name + str(i)), Port(env, 2000 + i, element_id = name), PacketSink(env))
env.run(until = 10)
`)})
	const long = "the uplink from the third rack of the second row to spine "
	want := []string{`Port "say "hi" C:\new </script>"`, `Port "` + long + `1"`, `Port "` + long + `2"`, `Port "` + long + `2" (2)`}
	expect(t, "the queues", page.rows(queues, "Queue"), want...)
	expect(t, "the legend's names", page.titled(".chart", "figcaption", "Load").texts("li"), want...)
	boxes := slices.DeleteFunc(page.texts(".name"), func(name string) bool { return !strings.HasPrefix(name, "the up") })
	expect(t, "the boxes", boxes, "the uplin…o spine 1", "the uplin…o spine 2", "the uplin…ine 2 (2)")
}

// fabric has three leaves of two switches that stand for hosts, and two spines. Flow 0
// goes from host 0 by spine 10 to host 2, and flow 1 from host 1 to host 0, at a quarter of the rate.
const fabric = `
switches = [SimplePacketSwitch(env, 4, 1000 / 0.95, 10) for _ in range(11)]
def join(a, i, b, j):
    switches[a].ports[i].out, switches[b].ports[j].out = switches[b], switches[a]
for host in range(6):
    join(host, 0, 6 + host // 2, host % 2)
for leaf in range(3):
    for spine in range(2):
        join(6 + leaf, 2 + spine, 9 + spine, leaf)
for flow, gap, hops, last in [(0, 1, [(0, 0), (6, 3), (10, 1), (7, 0)], 2), (1, 4, [(1, 0), (6, 0)], 0)]:
    source(gap, flow).out = switches[hops[0][0]]
    for switch, port in hops:
        switches[switch].demux.fib = dict(switches[switch].demux.fib or {}) | {flow: port}
    switches[last].demux.ends[flow] = PacketSink(env)
env.run(until = 1000)
`

func TestFlowsHavePathsAndLinksHaveEnds(t *testing.T) {
	page := pageOf(t, Options{Script: script(t, fabric)})
	expect(t, "the flows", page.rows("Flows", "Flow", "From", "To", "Path"),
		`1|DistPacketGenerator "source" (2)|PacketSink 1|switch 1 → switch 6 → switch 0`,
		`0|DistPacketGenerator "source"|PacketSink 0|switch 0 → switch 6 → switch 10 → switch 7 → switch 2`)
	expect(t, "the links", page.rows(queues, "Queue", "From", "To", "Busy"),
		"switch 0 port 0|switch 0|switch 6|95%", "switch 6 port 3|switch 6|switch 10|94.9%",
		"switch 10 port 1|switch 10|switch 7|94.8%", "switch 7 port 0|switch 7|switch 2|94.7%",
		"switch 1 port 0|switch 1|switch 6|23.8%", "switch 6 port 0|switch 6|switch 0|23.8%")
}

func tiersOf(page document) (tiers []string) {
	for _, tier := range page.all(".tier") {
		tiers = append(tiers, strings.TrimSpace(strings.Join(tier.texts("text"), " ")))
	}
	return tiers
}

func TestALeafSpineIsDrawnInTiersAndColouredByLoad(t *testing.T) {
	page := pageOf(t, Options{Script: script(t, fabric)})
	expect(t, "the tiers", tiersOf(page), "0 1 2 3 4 5", "6 7 8", "9 10")
	picture := page.all(".network")[0]
	if lines, full, light := len(picture.all("line")), len(picture.all(".load4")), len(picture.all(".load1")); lines != 12 || full != 4 || light != 1 {
		t.Errorf("got %d links, %d full and %d lightly loaded; want 12, 4 and 1", lines, full, light)
	}
}

func TestTiersAreWorkedOutWhereSomeLeavesAreUnused(t *testing.T) {
	page := pageOf(t, Options{Script: script(t, `
net = Network()
for leaf in ["l0", "l1", "l2"]:
    for spine in ["s0", "s1"]:
        net.add_link(leaf, spine)
source(1).out = PacketNetwork(env, net).routers["l0"].to("l1")
env.run(until = 10)
`)})
	if tiers := tiersOf(page); len(tiers) < 2 || !strings.Contains(tiers[0], "l2") || tiers[1] != "s0 s1" {
		t.Errorf("got the tiers %q, want the leaves and then the spines", tiers)
	}
}

const crowd = `
load("ns", "Packet")
port = Port(env, 1e9)
port.out = PacketSink(env, rec_arrivals = False, rec_waits = False)
def send():
    for flow in range(100000):
        port.put(Packet(env.now, 100 + flow % 1400, 0, flow_id = flow))
        yield_(env.timeout(1e-5))
env.process(generator(send)())
env.run()
`

func TestAPageOnManyFlowsIsSmall(t *testing.T) {
	path := observe(t, Options{Script: script(t, crowd), PagePath: "page.html"}, io.Discard).PagePath
	if info, err := os.Stat(path); err != nil || info.Size() > 5e6 {
		t.Fatalf("got %d bytes and the error %v, want under 5 MB", info.Size(), err)
	}
	if note := open(t, path).titled(".table", "h3", "Flows").texts(".note")[0]; !strings.Contains(note, "of 100,000.") {
		t.Errorf("got the note %q, want it to say that the table is cut", note)
	}
}

func TestControllersAreNamedAndShareAxes(t *testing.T) {
	page := pageOf(t, Options{Script: example("reno_cubic_bbr")})
	for _, title := range []string{"Throughput", "Delay", "Congestion window"} {
		expect(t, "the lines of "+title, page.titled(".chart", "figcaption", title).texts("li"),
			"environment 1 (TCPReno)", "environment 2 (TCPCubic)", "environment 3 (BBR)")
	}
	page.says("Jain’s fairness index is 0.99")
}

// Packets of 1,000 bits cross links of 1 Mb/s with no delay, so n of them take n + 1 ms alone.
// Flows 1 and 2 have the network to themselves. Flows 3 and 4 send 5 each through one link.
const transfers = `
load("nsstar.transport", "TCP")
net = Network()
for host in ["a", "b", "c"]:
    net.add_link(host, "r", rate = 1e6, delay = 0)
live = PacketNetwork(env, net, hosts = ["a", "b", "c"])
def send(source, packets, start, controller):
    live.add_flow(source, "c", data = 125 * packets, start = start, transport = TCP(controller, mss = 125, header_size = 0, handshake = False))
send("a", 1, 0, "reno")
send("a", 4, 1, "reno")
send("a", 5, 2, "cubic")
send("b", 5, 2, "cubic")
env.run()
`

func TestTransfersAreRankedAndClassedBySize(t *testing.T) {
	page := pageOf(t, Options{Script: script(t, transfers)})
	page.says("4 transfers finished. The median took 5 ms, and the longest, flow 4 (cubic), 11 ms.", "The median slowdown is 1, and the 99th percentile 1.83.")
	expect(t, "the flows", page.rows("Flows", "Flow", "Kind", "From", "To", "Path", "Size", "Completion", "Slowdown")[:4],
		"4|cubic|b|c|b → r → c|625 B|11 ms|1.83", "3|cubic|a|c|a → r → c|625 B|10 ms|1.67",
		"2|reno|a|c|a → r → c|500 B|5 ms|1", "1|reno|a|c|a → r → c|125 B|2 ms|1")
	expect(t, "the classes", page.rows("Completion by size", "Size up to", "Flows", "Completion p50", "Slowdown p99"), "1 kB|4|5 ms|1.83")
	// The ten wait 0, 1, 1, 2, 2, 3, 3, 4, 4 and 5 ms, and the other five not at all.
	if got, want := page.rows(queues, "Queue", "From", "To", "Peak", "Mean wait")[0], "r → c|r|c|6|1.67 ms"; got != want {
		t.Errorf("got the busiest link %s, want %s", got, want)
	}
}

func TestMarksAreCountedForEachLink(t *testing.T) {
	// Of five packets at once, the first is sent and the second finds none waiting.
	page := pageOf(t, Options{Script: script(t, `
load("ns", "Packet")
load("nsstar.queues", "ECT0")
net = Network()
net.add_link("a", "b", rate = 1000, delay = 0, limit_bytes = False, buffer_size = 10, queue = StepMark(1))
entry = PacketNetwork(env, net).routers["a"].to("b")
for i in range(5):
    packet = Packet(0, 125, i)
    packet.ecn = ECT0
    entry.put(packet)
env.run()
`)})
	page.says("3 ECN marks. The most marks were made at link a → b: 3, on 60% of its packets.")
	expect(t, "the links", page.rows(queues, "Queue", "Busy", "Mean length", "Mean wait", "Marked"), "a → b|100%|3|2 s|3")
}

func TestAMediumIsJudgedAsAWholeAndDrawnAsAHub(t *testing.T) {
	// Four stations take turns, so that each is busy for 23% of the time and none collides.
	page := pageOf(t, Options{Script: script(t, `
net = Network()
net.add_medium(["hub", 0, 1, 2, 3], rate = 1000 / 0.23, delay = 0, access = "aloha")
live = PacketNetwork(env, net)
for station in range(4):
    source(1, station, initial_delay = station / 4).out = live.routers[station].to("hub")
env.run(until = 100)
`)})
	page.says("The bottleneck is the medium of hub and 4 others. It had frames on it for 92% of the time")
	expect(t, "the tiers", tiersOf(page), "hub 0 1 2 3", "aloha")
	if picture := page.all(".network")[0]; len(picture.all("line")) != 5 || len(picture.all(".hub")) != 1 {
		t.Errorf("got %d lines and %d hubs, want 5 and 1", len(picture.all("line")), len(picture.all(".hub")))
	}
}

const incast = `
load("nsstar.datacenter", "SharedBuffer", "incast", "leaf_spine")
load("nsstar.transport", "RoCE")
net = leaf_spine(leaves = 2, spines = 1, hosts_per_leaf = 3, host_rate = 10e9, fabric_rate = 40e9, delay = 1e-6)
live = PacketNetwork(env, net, switch = SharedBuffer(size = 300e3, pfc = True))
incast(live, net.hosts[:3], net.hosts[3], size = 1e6, transport = RoCE(None))
env.run(until = 0.001)
env.run()
`

func TestPausesAreToldAndBlamedOnTheLinkThatIsFull(t *testing.T) {
	page := pageOf(t, Options{Script: script(t, incast)})
	page.says("The bottleneck is link leaf1 → h3.", "No packet was dropped.", "PFC pauses.")
	expect(t, "the tiers", tiersOf(page), "layer 0 h0 h1 h2 h3 h4 h5", "layer 1 leaf0 leaf1", "layer 2 spine0")
	// Three senders share one link, so each is held back for two thirds of the time, less what the buffers take.
	for _, row := range page.rows(queues, "Queue", "Paused") {
		name, share, _ := strings.Cut(row, "|")
		if paused, _ := strconv.ParseFloat(strings.TrimSuffix(share, "%"), 64); strings.HasSuffix(name, "→ leaf0") && name[0] == 'h' && (paused < 55 || paused > 67) {
			t.Errorf("%s was paused for %s, want 55 to 67%%", name, share)
		}
	}
	if lines := page.chart("PFC pauses").Lines; len(lines) != 4 {
		t.Errorf("got %d lines of pauses, want the three hosts' and the spine's", len(lines))
	}
}
