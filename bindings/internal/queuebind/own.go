package queuebind

import (
	"go.starlark.net/starlark"

	"nsstar/bindings/internal/convert"
	"nsstar/elements"
	"nsstar/elements/queue"
	"nsstar/kernel"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/show"
)

const wantQueue = "a queue, such as CoDel(), or a class with admit(packet, queue) or choose(queue)"

// own describes a script's discipline. Its source is a class or function that
// makes an object for each queue, or an object that serves one queue.
type own struct {
	in     *object.Interp
	source starlark.Value
	makes  bool
}

// inUse holds the objects that serve a queue, and must not mix its state with another's.
type inUse map[starlark.Value]bool

func ownSpec(in *object.Interp, v starlark.Value) (queue.Spec, error) {
	if class, ok := v.(*object.Class); ok {
		if !class.Defines("admit") && !class.Defines("choose") {
			return nil, raise.TypeError.Errorf("the class %s has neither admit(packet, queue) nor choose(queue)", class.Name())
		}
		return &own{in, v, true}, nil
	}
	if admit, choose := hooks(in, v); admit != nil || choose != nil {
		return &own{in, v, false}, nil
	}
	if !object.IsCallable(v) {
		return nil, object.WrongType(v, wantQueue)
	}
	return &own{in, v, true}, nil
}

func hooks(in *object.Interp, v starlark.Value) (admit, choose starlark.Value) {
	return convert.Must(in.LookupAttr(v, "admit")), convert.Must(in.LookupAttr(v, "choose"))
}

func (*own) Check() error   { return nil }
func (*own) Scripted() bool { return true }

func (s *own) New(b *queue.Buffer) queue.Discipline {
	v := s.source
	if s.makes {
		v = convert.Must(s.in.Call(v))
	} else {
		s.claim()
	}
	w := &waiting{in: s.in, buffer: b, name: object.TypeName(v)}
	if w.admit, w.choose = hooks(s.in, v); w.admit == nil && w.choose == nil {
		s.in.Abort(raise.TypeError.Errorf("queue: %s returned %s, want an object with admit(packet, queue) or choose(queue)",
			show.Brief(s.source), show.Brief(v)))
	}
	w.self = object.Wrap(s.in.Class(waitingTable()), w)
	return w
}

func (s *own) claim() {
	used := object.State[inUse](s.in)
	if (*used)[s.source] {
		s.in.Abort(raise.ValueError.Errorf("queue: this %s serves a queue already, and each direction of each link needs its own; "+
			"give the class, or lambda: %[1]s(...)", object.TypeName(s.source)))
	}
	if *used == nil {
		*used = inUse{}
	}
	(*used)[s.source] = true
}

// waiting is a script's discipline at work: the packets, and the hooks that judge them.
type waiting struct {
	in            *object.Interp
	name          string
	self          starlark.Value // the hooks' argument queue
	admit, choose starlark.Value // either may be nil
	buffer        *queue.Buffer
	packets       kernel.Ring[*elements.Packet]
	bytes         float64

	// While a hook runs:
	asked    bool
	now      float64
	arriving *elements.Packet // nil in choose
}

func (w *waiting) ask(hook starlark.Value, now float64, args ...starlark.Value) starlark.Value {
	w.asked, w.now = true, now
	defer func() { w.asked, w.arriving = false, nil }()
	return convert.Must(w.in.Call(hook, args...))
}

func (w *waiting) refuseReentry() {
	if w.asked {
		w.in.Abort(raise.RuntimeError.Errorf("%s cannot send to its own queue from admit or choose", w.name))
	}
}

func (w *waiting) Enqueue(p *elements.Packet, now float64) {
	w.refuseReentry()
	switch wanted := w.admits(p, now); {
	case !w.buffer.Fits(p):
		w.buffer.Refuse(p, elements.QueueOverflow)
	case !wanted:
		w.buffer.Refuse(p, elements.EarlyDrop)
	default:
		w.buffer.Admit(p, now)
		w.packets.Push(p)
		w.bytes += p.Size.Float
	}
}

func (w *waiting) admits(p *elements.Packet, now float64) bool {
	if w.admit == nil {
		return true
	}
	w.arriving = p
	answer := w.ask(w.admit, now, convert.RunOf(w.in).PacketValue(p), w.self)
	if answer == starlark.None {
		w.in.Abort(raise.TypeError.Errorf("%s.admit returned None, want True to queue the packet or False to drop it", w.name))
	}
	return bool(answer.Truth())
}

// Dequeue sends nothing while any waiting packet is of a paused class, for choose might pick that one.
func (w *waiting) Dequeue(now float64, paused queue.ClassSet) *elements.Packet {
	w.refuseReentry()
	for i := 0; paused != 0 && i < w.packets.Len(); i++ {
		if paused.Has(*w.packets.At(i)) {
			return nil
		}
	}
	switch {
	case w.packets.Len() == 0:
		return nil
	case w.choose == nil:
		return w.remove(0)
	}
	chosen := w.ask(w.choose, now, w.self)
	if chosen == starlark.None && w.packets.Len() == 0 {
		return nil
	}
	p, _ := object.Native[elements.Packet](chosen)
	i := w.find(p)
	if i < 0 {
		w.in.Abort(raise.ValueError.Errorf("%s.choose returned %s, want one of the %d packets that wait", w.name, show.Brief(chosen), w.packets.Len()))
	}
	return w.remove(i)
}

func (w *waiting) Flush(discard func(*elements.Packet)) {
	for w.packets.Len() > 0 {
		discard(w.remove(0))
	}
}

// find returns p's place or -1, in time that grows with its distance from the nearer end.
func (w *waiting) find(p *elements.Packet) int {
	for i, j := 0, w.packets.Len()-1; i <= j; i, j = i+1, j-1 {
		switch p {
		case *w.packets.At(i):
			return i
		case *w.packets.At(j):
			return j
		}
	}
	return -1
}

func (w *waiting) remove(i int) *elements.Packet {
	p := *w.packets.At(i)
	w.packets.Remove(i)
	if w.bytes -= p.Size.Float; w.packets.Len() == 0 {
		w.bytes = 0 // whatever the rounding
	}
	return p
}
