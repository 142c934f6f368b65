package simpy_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"nsstar/tests/reference"
)

var programCount = flag.Int("programs", 100, "random SimPy programs to compare with the reference")

// prelude gives every random program its shared objects. Packets cross a port
// and a wire into a store, so built-in elements take part in the ties.
const prelude = `
import simpy
from ns.packet.packet import Packet
from ns.port.port import Port
from ns.port.wire import Wire

env = simpy.Environment()
stores = [simpy.Store(env), simpy.Store(env, 1), simpy.PriorityStore(env, 3)]
sieve = simpy.FilterStore(env, 3)
plain = simpy.Resource(env, 2)
ranked = [simpy.PriorityResource(env), simpy.PreemptiveResource(env), simpy.PreemptiveResource(env, 2)]
tank = simpy.Container(env, 5, 2)
flags = [env.event(), env.event(), env.event()]
procs = []

def log(who, what):
    print(env.now, who, what, tank.level, [r.count for r in ranked + [plain]], port.byte_size)
    if env.now >= LOOK:  # A queue changes form when a script first sees it.
        print([s.items for s in stores + [sieve]], [len(r.queue) for r in ranked + [plain]])

class Exit:
    def put(self, packet):
        log("exit", packet.packet_id)
        stores[0].put(packet.packet_id)

port, wire = Port(env, 8), Wire(env, lambda: 1)
port.out, wire.out = wire, Exit()

def wave(i, value):
    flag = flags[i]
    flags[i] = env.event()
    if value % 5:
        flag.succeed(value)
    else:
        flag.fail(KeyError(value))
        flag.defused = True

def poke(i, cause):
    if procs[i].is_alive and procs[i] is not env.active_process:
        procs[i].interrupt(cause)

def child(delay, value):
    yield env.timeout(delay)
    if value % 4 == 0:
        raise KeyError(value)
    return value

def spawn(delay, value):
    process = env.process(child(delay, value))
    process.defused = True
    return process

def show(value):
    if isinstance(value, simpy.events.ConditionValue):
        return list(value.values())
    if isinstance(value, simpy.resources.resource.Preempted):
        return "preempted", value.usage_since
    return value
`

// programWriter makes a small SimPy program in which most events tie.
type programWriter struct {
	*rand.Rand
	strings.Builder
	processes, labels int
}

func (w *programWriter) pick(choices ...string) string { return choices[w.IntN(len(choices))] }
func (w *programWriter) delay() string                 { return w.pick("0", "0", "1", "1", "1", "2", "1.0", "0.5") }

func (w *programWriter) event(depth int) string {
	switch n := w.IntN(100); w.IntN(11 + 3*min(depth, 1)) {
	case 0, 1:
		return fmt.Sprintf("env.timeout(%s, %d)", w.delay(), n)
	case 2, 3:
		return fmt.Sprintf("stores[%d].put(%d)", w.IntN(3), n)
	case 4:
		return fmt.Sprintf("stores[%d].get()", w.IntN(3))
	case 5:
		return fmt.Sprintf("sieve.put(%d)", n)
	case 6:
		return fmt.Sprintf("sieve.get(lambda n: n %% 3 != %d)", n%3)
	case 7:
		return fmt.Sprintf("tank.%s(%d)", w.pick("put", "get"), 1+n%3)
	case 8:
		return fmt.Sprintf("flags[%d]", n%3)
	case 9:
		return fmt.Sprintf("spawn(%s, %d)", w.delay(), n)
	case 10:
		return fmt.Sprintf("procs[%d]", w.IntN(w.processes))
	case 11:
		return fmt.Sprintf("env.%s([%s, %s, %s])", w.pick("all_of", "any_of"), w.event(depth-1), w.event(0), w.event(0))
	default:
		return fmt.Sprintf("(%s %s %s)", w.event(depth-1), w.pick("|", "|", "&"), w.event(depth-1))
	}
}

func (w *programWriter) statement(who string) []string {
	switch n := w.IntN(100); w.IntN(12) {
	case 0:
		return []string{fmt.Sprintf("wave(%d, %d)", w.IntN(3), n)}
	case 1:
		return []string{fmt.Sprintf("poke(%d, %d)", w.IntN(w.processes), n)}
	case 2:
		return []string{fmt.Sprintf("%sport.put(Packet(env.now, %d, %d))", w.pick("", "yield "), 1+w.IntN(2), n), "log(" + who + ", 0)"}
	case 3:
		return []string{fmt.Sprintf("env.timeout(%s).callbacks.append(lambda e: log(%s, 'callback'))", w.delay(), who)}
	case 4, 5:
		request := w.pick("plain.request()", fmt.Sprintf("ranked[%d].request(%d, %s)", w.IntN(3), n%3, w.pick("True", "True", "False")))
		return []string{
			"with " + request + " as request:",
			"    yield " + w.pick("request", "request | env.timeout("+w.delay()+")"),
			"    log(" + who + ", request.triggered)",
			"    yield env.timeout(" + w.delay() + ")",
		}
	case 6:
		return []string{
			fmt.Sprintf("with stores[%d].%s as request:", w.IntN(3), w.pick("get()", fmt.Sprintf("put(%d)", n))),
			fmt.Sprintf("    log(%s, show((yield request | env.timeout(%s))))", who, w.delay()),
		}
	case 7:
		return []string{fmt.Sprintf("log(%s, show((yield %s)))", who, w.event(1))}
	default:
		return []string{fmt.Sprintf("log(%s, show((yield %s | env.timeout(2))))", who, w.event(2))}
	}
}

func (w *programWriter) process(id int) {
	fmt.Fprintf(w, "def p%d():\n    yield env.timeout(%s)\n    for _ in range(%d):\n", id, w.delay(), 1+w.IntN(3))
	for range 2 + w.IntN(4) {
		w.labels++
		who := fmt.Sprint(w.labels)
		fmt.Fprintf(w, "        try:\n            %s\n", strings.Join(w.statement(who), "\n            "))
		fmt.Fprintf(w, "        except simpy.Interrupt as e:\n            log(%s, show(e.cause))\n", who)
		fmt.Fprintf(w, "        except KeyError as e:\n            log(%s, e.args)\n", who)
	}
	fmt.Fprintf(w, "    return %d\nprocs.append(env.process(p%d()))\n", id, id)
}

func randomProgram(seed uint64) string {
	w := &programWriter{Rand: rand.New(rand.NewPCG(seed, 0))}
	w.processes = 3 + w.IntN(5)
	w.WriteString("LOOK = " + w.pick("0", "2", "99") + prelude)
	for id := range w.processes {
		w.process(id)
	}
	// A failure that nobody waits for ends a run, and the next run goes on from there.
	fmt.Fprintf(w, `
for until in [%s, %s, None, None]:
    try:
        print("ran", show(env.run(until)), env.now)
    except (KeyError, ValueError, RuntimeError, simpy.Interrupt) as e:
        print("stopped", type(e).__name__, env.now)
`, w.pick("1", "2", "2.5"), w.pick("4", "procs[0]", "procs[1] | env.timeout(5)"))
	return w.String()
}

func TestRandomProgramsMatchSimPy(t *testing.T) {
	scripts := make([]reference.Script, *programCount)
	for seed := range scripts {
		scripts[seed] = reference.Script{Path: "program.py", Source: randomProgram(uint64(seed))}
	}
	for seed, want := range reference.RunAll(t, scripts) {
		source := scripts[seed].Source
		if want.Status != 0 {
			t.Fatalf("program %d fails under the reference:\n%s\n%s", seed, want.Stderr, source)
		}
		got, err := run(t, "program.py", source)
		if err != nil {
			t.Errorf("program %d: %v", seed, err)
		}
		// Exact text, so that an int time and a float time differ.
		if diff := cmp.Diff(strings.Split(want.Stdout, "\n"), strings.Split(got, "\n")); diff != "" {
			t.Fatalf("program %d (-SimPy +nsstar):\n%s\n%s", seed, diff, source)
		}
	}
}
