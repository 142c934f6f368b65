package simpy_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	goruntime "runtime"
	"strings"
	"testing"
	"time"

	"go.starlark.net/starlark"

	"nsstar/runtime"
	"nsstar/stdlib/host"
	"nsstar/stdlib/object"
)

func run(t testing.TB, path, source string) (string, error) {
	var out strings.Builder
	err := runtime.Run(t.Context(), runtime.Options{Path: path, Source: []byte(source), Seed: 1, Stdout: &out})
	return out.String(), err
}

// runWithProbe runs a script in which probe() calls f.
func runWithProbe(ctx context.Context, source string, f func()) error {
	probe := object.Func("probe", nil, func(*object.Interp, object.Args) (starlark.Value, error) { f(); return nil, nil }, "")
	return runtime.Run(ctx, runtime.Options{
		Path: "test.star", Source: []byte(source), Modules: []*object.Module{{Name: "builtins", Members: []object.Member{probe}}},
	})
}

func TestParkedProcessesAreSmall(t *testing.T) {
	const processes, limit = 50_000, 1000
	var heap []int64
	err := runWithProbe(t.Context(), fmt.Sprintf(`
load("simpy", "Environment")
env = Environment()
def consumer():
    yield_(env.timeout(1))
    yield_(env.timeout(10))
consumer = generator(consumer)
probe()
for _ in range(%d):
    env.process(consumer())
env.run(until = 2)
probe()
`, processes), func() {
		goruntime.GC()
		_, live := host.MemoryInUse()
		heap = append(heap, live)
	})
	if err != nil {
		t.Fatal(err)
	}
	if each := (heap[1] - heap[0]) / processes; each > limit || each < 100 {
		t.Errorf("a parked process holds %d bytes, want 100 to %d", each, limit)
	}
}

func TestFinishedEnvironmentsAreFreed(t *testing.T) {
	var heap []int64
	err := runWithProbe(t.Context(), `
load("ns", "DistPacketGenerator", "PacketSink", "Port")
load("simpy", "Environment", "Resource")
def job(env, server):
    yield_(server.request())
    yield_(env.timeout(100))
Counting = class_("Counting", Port, put = lambda self, packet: Port.put(self, packet))
def replicate(times):
    for _ in range(times):
        env = Environment()
        server = Resource(env)
        for _ in range(100):
            env.process(job, env, server)
        source = DistPacketGenerator(env, "s", lambda: 0.01, lambda: 100)
        source.out = Counting(env, 1e6)
        source.out.out = PacketSink(env)
        env.run(until = 10)
    probe()
replicate(5)
replicate(100)
`, func() {
		// A watchdog that wakes during a collection keeps its environment through that one.
		least := int64(math.MaxInt64)
		for range 4 {
			goruntime.GC()
			_, live := host.MemoryInUse()
			least = min(least, live)
		}
		heap = append(heap, least)
	})
	if growth := heap[len(heap)-1] - heap[0]; err != nil || growth > 500_000 {
		t.Errorf("a hundred more replications hold %d bytes more, with error %v; want next to none", growth, err)
	}
}

func TestCancellingStopsARunThatNeverEntersTheScript(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	err := runWithProbe(ctx, `
load("ns", "DistPacketGenerator", "PacketSink")
env = import_("simpy").Environment()
source = DistPacketGenerator(env, "source", lambda: 1, lambda: 1)
source.out = PacketSink(env, rec_arrivals = False, rec_waits = False)
env.timeout(5).callbacks.append(lambda event: probe())
env.run()
`, func() { time.AfterFunc(time.Millisecond, cancel) })
	if !errors.Is(err, context.Canceled) || !strings.Contains(err.Error(), "at simulated time") {
		t.Errorf("got %v, want a cancelled run and its simulated time", err)
	}
}

func TestFaultsAreReportedInTheScriptsTerms(t *testing.T) {
	const prelude = `load("simpy", "Environment", "Store")
env = Environment()
def idle(): yield_(env.timeout(1))
idle = generator(idle)
def body():
    yield_(env.timeout(2.5))
    %s
env.process(body)
env.run()
`
	for statement, want := range map[string]string{
		`yield_(3)`:                                      "a process must yield an event, and got 3",
		`yield_(idle())`:                                 "start it with env.process",
		`yield_(env.timeout(1) | idle())`:                "a condition needs events",
		`yield_(Environment().timeout(1))`:               "an event of another environment",
		`env.timeout(-1)`:                                "Negative delay -1",
		`env.timeout(float("nan"))`:                      "nan; a delay is zero or more",
		`env.timeout("1")`:                               "want a number",
		`env.process(None)`:                              "None is not a generator",
		`env.process(idle(), 1)`:                         "has its arguments already",
		`env.event().succeed().succeed()`:                "has already been triggered",
		`env.event().fail(KeyError("unheard"))`:          "KeyError: 'unheard'",
		`env.event().callbacks.append(3)`:                "want a function",
		`env.schedule(env.event(), priority=2)`:          "want URGENT (0) or NORMAL (1)",
		`env.run(until=1)`:                               "must be greater than the current simulation time",
		`env.run(until=["soon"])`:                        "want a time or an event",
		`env._queue.clear()`:                             "cannot be changed",
		`Store(env).itmes`:                               "did you mean items?",
		`Store(env, capacity=0)`:                         "must be > 0, and is 0",
		`Store(None)`:                                    "want Environment",
		`class_("Bare", Store.__mro__[1])(env, 1).get()`: "Bare must define _do_put and _do_get",
	} {
		_, err := run(t, "test.star", fmt.Sprintf(prelude, statement))
		for _, part := range []string{"test.star:7:", want, "at simulated time 2.5"} {
			if err == nil || !strings.Contains(err.Error(), part) {
				t.Errorf("%s: got %v, want an error with %q", statement, err, part)
			}
		}
	}
}

// SimPy refuses this interrupt only because the failed run leaves its process active.
func TestInterruptAfterARefusedFirstYield(t *testing.T) {
	_, err := run(t, "test.py", `
import simpy
env = simpy.Environment()
def wrong():
    yield 5
process = env.process(wrong())
try:
    env.run()
except RuntimeError:
    process.interrupt("late")
env.run()
`)
	if err == nil || !strings.Contains(err.Error(), "Interrupt") {
		t.Errorf("got %v, want the Interrupt that nothing caught", err)
	}
}

func TestProcessTakesAFunctionAndItsArguments(t *testing.T) {
	got, err := run(t, "test.star", `
env = import_("simpy").Environment()
def plain(delay, word = "default"):
    yield_(env.timeout(delay))
    return word
def main():
    print(yield_(env.process(plain, 1)), yield_(env.process(generator(plain), 2, word = "given")), env.now)
env.process(main)
env.run()
`)
	if want := "default given 3\n"; got != want || err != nil {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

// BenchmarkItemThroughStore counts four events and three resumptions for each operation.
func BenchmarkItemThroughStore(b *testing.B) {
	b.ReportAllocs()
	if _, err := run(b, "bench.star", fmt.Sprintf(`
load("simpy", "Environment", "Store")
env = Environment()
store = Store(env)
def produce():
    for i in range(%d):
        yield_(env.timeout(1.5))
        store.put(i)
def consume():
    while True:
        yield_(store.get())
        yield_(env.timeout(1.0))
env.process(produce)
env.process(consume)
env.run()
`, b.N)); err != nil {
		b.Fatal(err)
	}
}

// BenchmarkLongPriorityQueue counts one request that is granted and released, or given up. Ten times the users should cost little more for each.
func BenchmarkLongPriorityQueue(b *testing.B) {
	for _, users := range []int{8_000, 80_000} {
		b.Run(fmt.Sprint(users), func(b *testing.B) {
			for b.Loop() {
				if _, err := run(b, "bench.py", fmt.Sprintf(`
import random, simpy
env = simpy.Environment()
servers = simpy.PriorityResource(env, %[1]d // 10)
def user():
    with servers.request(priority=random.randrange(9)) as turn:
        yield turn | env.timeout(9 * random.random())
        if turn.triggered:
            yield env.timeout(2 * random.random())
for _ in range(%[1]d):
    env.process(user())
env.run()
`, users)); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*users), "ns/request")
		})
	}
}
