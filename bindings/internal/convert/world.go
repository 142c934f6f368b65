// Package convert carries values between scripts and the simulator:
// environments, quantities, IDs, packets, elements and callbacks.
package convert

import (
	"cmp"
	"errors"
	"weak"

	"go.starlark.net/starlark"

	"nsstar/elements"
	"nsstar/elements/custody"
	"nsstar/kernel"
	"nsstar/stdlib"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
)

// A World is the native part of a simpy.Environment.
type World struct {
	*elements.Network
	// Object is the Environment.
	Object *object.Object
	// ProcessOf returns a simpy.Process that stands for a node's state machine. It shows g, and never runs it.
	ProcessOf func(node *elements.Node, g *object.Generator) starlark.Value
	// TCPFlows are the numbers of its hand-wired TCP flows.
	TCPFlows map[int]bool
	// OnRan, if set, is called after each run or step.
	OnRan func()

	roster object.Roster
	ledger *custody.Ledger // nil until a script's element has a packet that is counted
	parent *World          // the one that was running when this was made
}

// Settings are what a run's user has chosen for the simulator.
type Settings struct {
	// AsNspy has new elements start with ns.py's settings, where those are not the defaults.
	AsNspy bool
}

// Start readies a run, before its script starts.
func Start(in *object.Interp, settings Settings) {
	r := RunOf(in)
	r.Settings = settings
}

// Run is what the bindings keep for one run of a script.
type Run struct {
	In *object.Interp
	Settings
	// OnWorld is told of each new environment.
	OnWorld []func(w *World)

	newest      *World // only that one, so that finished environments can be collected
	running     *World
	packetClass *object.Class
	ids         ids
	uniforms    [elements.ForJitter + 1]func() starlark.Value // each made when it is first needed
	scripted    map[identity]weak.Pointer[Scripted]
	tidyAt      int // the size at which scripted is next cleared of the dead
}

// RunOf returns the bindings' state for a run.
func RunOf(in *object.Interp) *Run {
	r := object.State[Run](in)
	r.In = in
	return r
}

// NewWorld returns the native part for the environment self, whose clock reads start.
func NewWorld(self *object.Object, start kernel.Num) *World {
	in := self.Interp()
	r := RunOf(in)
	w := &World{Network: elements.NewNetwork(kernel.NewEnv(start), stdlib.Random(in)), Object: self, TCPFlows: map[int]bool{}}
	w.Log, w.Script, w.parent = standardOutput{in}, w, r.running
	w.OwnUniform, w.Twin = r.ownUniform, r.twin
	r.newest = w
	for _, tell := range r.OnWorld {
		tell(w)
	}
	return w
}

// Newest returns the environment that was made last, or nil.
func (r *Run) Newest() *World { return r.newest }

// Current returns the environment that is running or, if none is, the newest.
func (r *Run) Current() *World { return cmp.Or(r.running, r.newest) }

// Begin notes that the environment is running, until end is called.
func (w *World) Begin() (end func()) {
	r := RunOf(w.Object.Interp())
	outer := r.running
	r.running = w
	return func() {
		if r.running = outer; w.OnRan != nil {
			w.OnRan()
		}
	}
}

// standardOutput writes to whatever the script has as sys.stdout.
type standardOutput struct{ in *object.Interp }

func (o standardOutput) Write(text []byte) (int, error) {
	sys, err := o.in.Import("sys")
	Check(err)
	stdout := Must(o.in.GetAttr(sys, "stdout"))
	_, err = CallMethod(o.in, stdout, "write", starlark.String(text))
	return len(text), err
}

// Env converts a simpy.Environment.
func Env() object.Converter[*World] {
	c := object.Instance[World]("simpy.Environment")
	c.To = func(_ object.Site, w *World) starlark.Value { return w.Object }
	return c
}

// Explain adds the simulated time, and the element at fault, to the report of
// an error that ended a run. It returns nil for nil.
func (w *World) Explain(err error) error {
	if err == nil {
		return nil
	}
	node := w.Acting()
	if fault, ok := errors.AsType[*elements.Error](err); ok {
		node = fault.At
	}
	if node == nil {
		return raise.Note(err, "at simulated time %v", w.Stamp())
	}
	if b, ok := node.Script.(*bound); ok && b.origin.IsValid() {
		return raise.Note(err, "at simulated time %v, in %v, which was made at %v", w.Stamp(), node, b.origin)
	}
	return raise.Note(err, "at simulated time %v, in %v", w.Stamp(), node)
}
