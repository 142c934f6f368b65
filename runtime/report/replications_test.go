package report

import (
	"io"
	"os"
	goruntime "runtime"
	"strings"
	"testing"
	"weak"

	"go.starlark.net/starlark"

	"nsstar/bindings"
	"nsstar/elements"
	"nsstar/runtime"
	"nsstar/stdlib/object"
)

const replications = `
load("lab", "look")
load("ns", "Flow", "PortMonitor", "TCPPacketGenerator", "TCPReno", "TCPSink")
load("nsstar", "PcapTap", "flow_stats")
load("nsstar.datacenter", "ring_allreduce")
load("nsstar.transport", "RoCE", "TCP")
load("random", "expovariate")

def thin(self, packet):
    if packet.packet_id % 2:
        self.out.put(packet)

Thinner = class_("Thinner", put = thin)

def wired(env):
    g = DistPacketGenerator(env, "source", lambda: expovariate(1000), lambda: 100, flow_id = ("a", 1))
    server = WFQServer(env, 1e6, {("a", 1): 1})
    port = Port(env, 1e6, element_id = "port")
    PortMonitor(env, port, lambda: 0.1)
    chain(g, Thinner(), server, port, Wire(env, lambda: 0.01, lambda packet_id: 0.01), PcapTap(env, "all.pcap"), PacketSink(env))
    sender, receiver = TCPPacketGenerator(env, Flow(1, "a", "b", size = 50000), TCPReno()), TCPSink(env)
    chain(sender, Wire(env, lambda: 0.01), receiver, Wire(env, lambda: 0.01), sender)

def routed(env):
    net = Network()
    for host in range(3):
        net.add_link(host, "switch", rate = 1e8, delay = 1e-4)
    live = PacketNetwork(env, net, hosts = range(3))
    live.add_flow(0, 1, 100000, transport = TCP("cubic"))
    ring_allreduce(live, None, 30000, transport = RoCE())

def replicate():
    env = Environment()
    wired(env)
    routed(env)
    env.run(until = 1.2)
    return flow_stats(env)[0]["packets_sent"]

for n in range(100):
    replicate()
    if n % 10 == 9:
        look()
`

func TestFinishedEnvironmentsAreFreed(t *testing.T) {
	const forRows, forEach = 5000, 1000 // bytes that a replication may leave, with a flow table and without
	for name, c := range map[string]struct {
		Options
		kept, bytes int
	}{
		"unobserved": {Options{}, 0, forEach},
		"flows":      {Options{FlowsPath: "flows.csv", TracePath: "trace.csv"}, 0, forRows},
		"report":     {Options{PagePath: "page.html"}, maxHistories - 10, forRows}, // Those before the first look are not counted.
	} {
		t.Run(name, func(t *testing.T) {
			var made []weak.Pointer[elements.Network]
			var heaps []int
			alive := 0
			look := object.Func("look", nil, func(in *object.Interp, _ object.Args) (starlark.Value, error) {
				if made == nil {
					made = []weak.Pointer[elements.Network]{}
					bindings.OnNetwork(in, func(net *elements.Network) { made = append(made, weak.Make(net)) })
				}
				var stats goruntime.MemStats
				goruntime.GC()
				goruntime.ReadMemStats(&stats)
				heaps, alive = append(heaps, int(stats.HeapAlloc)), 0
				for _, net := range made {
					if net.Value() != nil {
						alive++
					}
				}
				return starlark.None, nil
			}, "")
			c.Script = script(t, replications)
			observeRun(t, c.Options, runtime.Options{Stdout: io.Discard, Modules: []*object.Module{{Name: "lab", Members: []object.Member{look}}}})
			const newest = 3
			if each := (heaps[9] - heaps[3]) / 60; alive > c.kept+newest || each > c.bytes {
				t.Errorf("got %d environments alive, and %d bytes more for each; want at most %d and %d", alive, each, c.kept+newest, c.bytes)
			}
		})
	}
}

func TestAnEnvironmentThatRunsLateIsStillSettled(t *testing.T) {
	files := observe(t, Options{FlowsPath: "flows.csv", Script: script(t, `
def thin(self, packet):
    if packet.packet_id % 2:
        self.out.put(packet)

def main():
    envs = [Environment() for _ in range(6)]
    for env in envs:
        chain(DistPacketGenerator(env, "s", lambda: 1, lambda: 100, finish = 10), class_("Thinner", put = thin)(), PacketSink(env))
    for _ in range(6):
        envs.pop().run()
        Environment()

main()
`)}, io.Discard)
	text, err := os.ReadFile(files.FlowsPath)
	if got := strings.Count(string(text), "\n0,10,5,5,0,"); err != nil || got != 6 {
		t.Errorf("got %d flows of 10 packets with 5 delivered and 5 dropped, want 6 (%v):\n%s", got, err, text)
	}
}
