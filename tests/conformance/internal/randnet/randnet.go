// Package randnet writes scripts that simulate small random networks and print
// all that happens in them.
//
// Sizes, rates and delays come from short lists of round numbers, so that many
// events tie, and all random draws share one stream. A single event out of
// order therefore changes the rest of the output.
package randnet

import (
	_ "embed"
	"fmt"
	"math/rand/v2"
	"strings"
)

var (
	//go:embed prelude.star
	prelude string
	//go:embed everything.star
	everything string
)

// Scope is the set of components that a network is made of.
type Scope int

// The scopes.
const (
	// Core is sources, sinks, ports, wires, demuxes, simple switches, Reno and CUBIC.
	Core Scope = iota
	// Everything adds every other component, and elements and processes written in the script.
	Everything
	// TCP is connections of every kind, with scripts' own controllers, on paths that
	// lose, repeat and reorder packets.
	TCP
)

// Network is a script, and the files that it reads from its working folder.
type Network struct {
	Script string
	Files  map[string]string
}

// builder grows a network backwards, from the element that ends every path.
type builder struct {
	*rand.Rand
	scope       Scope
	flows       []string // the id of each flow, as a literal
	numbered    bool     // the ids are 0, 1, 2 and so on
	connections []int    // the flow ids of TCP connections
	endless     bool     // something keeps the clock going for ever
	verbose     float64  // the chance of a tap or of debug output, at each place
	entries     []string // the elements that packets may be sent to
	count       int
	files       map[string]string

	// The script makes its elements in random order, since that decides ties.
	makes, wiring, processes, report []string
}

// Generate returns the network for a seed.
func Generate(seed uint64, scope Scope) Network {
	b := &builder{Rand: rand.New(rand.NewPCG(seed, uint64(scope))), scope: scope, files: map[string]string{}}
	b.verbose = []float64{0, 0.15, 0.5}[b.IntN(3)]
	if scope == TCP {
		b.transfers()
		return Network{Script: b.script()}
	}
	b.chooseFlows()
	b.entries = []string{b.make("end", "FIBDemux()")}
	b.wire("%s.default = %s", b.entries[0], b.sink())
	for range 2 + b.IntN(6) {
		b.entries = append(b.entries, b.element())
	}
	for _, flow := range b.connections {
		b.connection(flow)
	}
	for _, flow := range b.flows {
		b.source(flow)
	}
	return Network{b.script(), b.files}
}

func (b *builder) chooseFlows() {
	b.numbered = b.chance(0.75)
	for i := range 2 + b.IntN(3) {
		if b.numbered {
			b.flows = append(b.flows, fmt.Sprint(i))
		} else {
			b.flows = append(b.flows, fmt.Sprintf(`"f%d"`, i))
		}
	}
	if b.scope == Core && b.chance(0.7) || b.chance(0.3) {
		for i := range 1 + b.IntN(2) {
			b.connections = append(b.connections, 20+i)
		}
	}
}

func (b *builder) script() string {
	text := []string{prelude}
	switch b.scope {
	case Everything:
		text = append(text, everything)
	case TCP:
		text = append(text, tcp)
	}
	b.Shuffle(len(b.makes), func(i, j int) { b.makes[i], b.makes[j] = b.makes[j], b.makes[i] })
	text = append(text, "env = Environment()")
	text = append(append(append(text, b.makes...), b.wiring...), b.processes...)
	text = append(text, "def report():\n    print(\"now\", env.now)\n    "+strings.Join(b.report, "\n    "))
	if b.chance(0.5) {
		text = append(text, "env.run(until = "+b.pick("1", "2.5", "4")+")", "report()")
	}
	if len(b.connections) > 0 || b.endless || b.chance(0.3) {
		text = append(text, "env.run(until = 24)")
	} else {
		text = append(text, "env.run()")
	}
	return strings.Join(append(text, "report()\n"), "\n")
}

func (b *builder) chance(p float64) bool { return b.Float64() < p }

func (b *builder) pick(options ...string) string { return options[b.IntN(len(options))] }

func (b *builder) either() string { return b.pick("True", "False") }

// debug returns the value of a debug argument.
func (b *builder) debug() string {
	if b.chance(b.verbose) {
		return "True"
	}
	return "False"
}

func (b *builder) name(kind string) string {
	b.count++
	return fmt.Sprint(kind, b.count)
}

// make adds an element and returns its variable.
func (b *builder) make(kind, format string, args ...any) string {
	name := b.name(kind)
	b.makes = append(b.makes, name+" = "+fmt.Sprintf(format, args...))
	return name
}

func (b *builder) wire(format string, args ...any) {
	b.wiring = append(b.wiring, fmt.Sprintf(format, args...))
}

// show has the report print some of an element's attributes.
func (b *builder) show(name, attributes string) {
	b.report = append(b.report, fmt.Sprintf("show(%q, %s, %q)", name, name, attributes))
}

// next returns where to send packets: mostly the latest element, which makes long paths.
func (b *builder) next() string {
	next := b.entries[len(b.entries)-1]
	if b.chance(0.3) {
		next = b.entries[b.IntN(len(b.entries))]
	}
	if b.chance(b.verbose) {
		tap := b.make("tap", "Tap(%q)", "to "+next)
		b.wire("%s.out = %s", tap, next)
		return tap
	}
	return next
}

// connect sends an element's packets on, and returns the element.
func (b *builder) connect(name string) string {
	b.wire("%s.out = %s", name, b.next())
	return name
}

func (b *builder) rate() string { return b.pick("8000", "16000", "16000.0", "32000", "64000", "80000") }

func (b *builder) seconds() string { return b.pick("0", "0.125", "0.25", "0.5", "1", "1.0", "0.1") }

// delays returns a callable that gives delays, of a kind that may or may not run without the interpreter.
func (b *builder) delays() string {
	if b.chance(0.7) {
		return "lambda: " + b.seconds()
	}
	return b.pick("lambda: choice([0, 0.25, 1])", "partial(choice, [0.5, 1])", "partial(expovariate, 4)", "lambda: uniform(0, 0.5)")
}

func (b *builder) sizes() string {
	return "lambda: " + b.pick("500", "1000", "1000", "1000.0", "2000", "choice([250, 500, 1000])", "choice([0, 1500, 4000])")
}
