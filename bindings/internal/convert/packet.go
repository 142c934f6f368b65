package convert

import (
	"slices"

	"go.starlark.net/starlark"

	"nsstar/elements"
	"nsstar/kernel"
	"nsstar/stdlib/hashed"
	"nsstar/stdlib/object"
	"nsstar/stdlib/show"
)

type packet = elements.Packet

// seen is a packet's Script: the object that stands for it.
type seen struct{ *object.Object }

// CopyFor gives a splitter's copy the same class, the script's own attributes, and
// priorities that share nothing with the original's.
func (s seen) CopyFor(duplicate *packet) any {
	duplicate.Pin()
	twin, in := s.CopyWith(duplicate), s.Interp()
	if priorities := s.Override(ownPriorities); priorities != nil {
		module, err := in.Import("copy")
		Check(err)
		Check(twin.SetField(ownPriorities, Must(CallMethod(in, module, "deepcopy", priorities))))
	}
	return seen{twin}
}

// shallowCopy returns a copy that shares the values of the script's attributes.
func shallowCopy(self *object.Object, p *packet) *object.Object {
	script := p.Script
	p.Script = nil
	duplicate := p.Clone()
	duplicate.Pin()
	twin := self.CopyWith(duplicate)
	p.Script, duplicate.Script = script, seen{twin}
	return twin
}

// PacketValue returns the object for a packet, the same one every time.
func (r *Run) PacketValue(p *packet) *object.Object {
	switch s := p.Script.(type) {
	case seen:
		return s.Object
	case seenWithHops:
		return s.Object
	}
	if r.packetClass == nil {
		r.packetClass = r.In.Class(PacketTable())
	}
	o := object.Wrap(r.packetClass, p)
	p.Script = seen{o}
	p.Pin()
	return o
}

// Packet converts a packet. A nil one reads as None.
func Packet() object.Converter[*packet] {
	c := object.Instance[packet]("Packet")
	c.To = func(at object.Site, p *packet) starlark.Value {
		if p == nil {
			return starlark.None
		}
		return RunOf(at.In).PacketValue(p)
	}
	return c
}

// PacketTable declares the class Packet.
func PacketTable() *object.Table[packet] {
	zero := starlark.MakeInt(0)
	return &object.Table[packet]{
		Name: "Packet",
		Doc:  "One packet. A script may give it attributes of its own.",
		New:  newPacket,
		Ready: func(_ *object.Object, p *packet) error {
			if s, ok := p.Header.(*snapshot); ok && s.Delivered == -1 {
				s.Delivered, _ = p.ID.Number()
			}
			return nil
		},
		Rows: slices.Concat(object.Rows{
			object.Field("time", object.Num, func(p *packet) *kernel.Num { return &p.Time },
				"When it was created. For TCP data, when the segment was first sent.").Required(),
			object.Field("size", Bytes(), func(p *packet) *kernel.Num { return &p.Size }, "Its size on a link.").Required(),
			object.Field("packet_id", ID(), func(p *packet) *elements.ID { return &p.ID },
				"Its number in the flow. For TCP data, its first byte.").Required(),
			ownRow("realtime", wallTime, "When a proxy read it, in seconds of the wall clock from the start; otherwise 0.").Default(zero),
			object.Param("last_ack_time", object.Float, "The first value of delivered_time.").Default(zero),
			deliveredRow().Default(starlark.MakeInt(-1)),
			object.Field("src", ID(), func(p *packet) *elements.ID { return &p.Src }, "Where it comes from.").Default(starlark.String("source")),
			object.Field("dst", ID(), func(p *packet) *elements.ID { return &p.Dst }, "Where it goes.").Default(starlark.String("destination")),
			object.Field("flow_id", ID(), func(p *packet) *elements.ID { return &p.Flow }, "Its flow.").Default(zero),
			object.Field("payload", payload(), func(p *packet) *any { return &p.Payload }, "Any value. It does not count towards size.").Default(starlark.None),
			inFlightRow().Default(starlark.MakeInt(-1)),
			object.Property("ack", object.Any.Named("int or None"), packetAck, setPacketAck, "In a TCP ACK, the next byte that the receiver expects."),
			object.Property("color", object.Any.Named("str or None"), packetColor, setPacketColor, "green, yellow or red, after a marker."),
			object.Field("current_time", object.Num, func(p *packet) *kernel.Num { return &p.Entered }, "When it last entered a wire."),
			object.Property("perhop_time", object.Any.Named("dict"), packetHops, setPacketHops, "When it arrived at each port that has an element_id."),
			object.Property("prio", object.Any.Named("dict"), packetPriorities, setPacketPriorities, "The priority that each SPServer gave it, by element_id."),
			ownRow("self_lost", func(*packet) starlark.Value { return starlark.False }, "For a script's own loss recovery."),
			object.Method("__repr__", nil, func(_ *object.Object, p *packet, _ object.Args) (starlark.Value, error) {
				return starlark.String(p.String()), nil
			}, ""),
			object.Method("__copy__", nil, copyPacket, ""),
			object.Method("__deepcopy__", object.Rows{object.Arg("memo", object.Any)}, deepCopyPacket, ""),
		}, headerRows(), rateSampleRows()),
	}
}

func newPacket(self *object.Object, args object.Args) (*packet, error) {
	p := &packet{Entered: kernel.Int(0), Script: seen{self}}
	p.Pin()
	if at := args.Float(args.Index("last_ack_time")); at != 0 {
		return p, editSnapshot(p, func(s *snapshot) { s.DeliveredTime, s.Delivered = at, -1 })
	}
	return p, nil
}

func copyPacket(self *object.Object, p *packet, _ object.Args) (starlark.Value, error) {
	packetPriorities(self, p) // so that the two share the dict
	twin := shallowCopy(self, p)
	duplicate, _ := object.Native[packet](twin)
	p.ShareHops(duplicate)
	return twin, nil
}

// deepCopyPacket also copies the payload and the script's own attributes.
func deepCopyPacket(self *object.Object, p *packet, args object.Args) (starlark.Value, error) {
	in := self.Interp()
	module, err := in.Import("copy")
	if err != nil {
		return nil, err
	}
	twin := shallowCopy(self, p)
	for _, pair := range append(twin.Own(), starlark.Tuple{starlark.String("payload"), payload().To(object.Site{}, p.Payload)}) {
		v, err := CallMethod(in, module, "deepcopy", pair[1], args.At(0))
		if err == nil {
			err = twin.SetField(show.Str(pair[0]), v)
		}
		if err != nil {
			return nil, err
		}
	}
	return twin, nil
}

func wallTime(p *packet) starlark.Value {
	if _, proxied := p.Header.(interface{ Proxied() }); proxied {
		return starlark.Float(p.Time.Float) // With a proxy, the clock keeps to the wall's.
	}
	return starlark.MakeInt(0)
}

// ownRow is an attribute that only scripts use, and that reads as fallback until one sets it.
func ownRow(name string, fallback func(*packet) starlark.Value, doc string) object.Row {
	own := "_" + name
	return object.Property(name, object.Any,
		func(self *object.Object, p *packet) starlark.Value {
			if v := self.Override(own); v != nil {
				return v
			}
			return fallback(p)
		},
		func(self *object.Object, p *packet, v starlark.Value) error {
			if object.Identical(v, fallback(p)) && self.Override(own) == nil {
				return nil
			}
			return self.SetField(own, v)
		},
		doc)
}

func payload() object.Converter[any] {
	return object.Converter[any]{
		Type: "any",
		From: func(_ object.Site, v starlark.Value) (any, error) { return v, nil },
		To: func(_ object.Site, v any) starlark.Value {
			switch v := v.(type) {
			case starlark.Value:
				return v
			case []byte:
				return starlark.Bytes(v)
			}
			return starlark.None
		},
	}
}

func packetAck(_ *object.Object, p *packet) starlark.Value {
	if !p.HasAck {
		return starlark.None
	}
	return starlark.MakeInt(p.Ack)
}

func setPacketAck(self *object.Object, p *packet, v starlark.Value) error {
	if v == starlark.None {
		p.HasAck = false
		return nil
	}
	id, err := IDOf(self.Interp(), v)
	if flag, ok := v.(starlark.Bool); ok {
		n, _ := object.AsNum(flag)
		id = elements.Number(int(n.Float))
	}
	n, ok := id.Number()
	if err != nil || !ok {
		return object.WrongType(v, "a whole number or None")
	}
	p.Ack, p.HasAck = n, true
	return nil
}

// ownColor is the attribute that holds a colour of the script's choosing, until a marker gives another.
const ownColor = "_color"

func packetColor(self *object.Object, p *packet) starlark.Value {
	if p.Color != elements.Unmarked {
		return starlark.String(p.Color.String())
	}
	return self.Override(ownColor)
}

func setPacketColor(self *object.Object, p *packet, v starlark.Value) error {
	p.Color = elements.Unmarked
	return self.SetField(ownColor, v)
}

// ownPriorities is the attribute that holds prio once a script has seen it.
const ownPriorities = "_prio"

func setPacketPriorities(self *object.Object, p *packet, v starlark.Value) error {
	if _, ok := v.(*hashed.Dict); !ok {
		return object.WrongType(v, "a dict")
	}
	p.Priorities = nil
	return self.SetField(ownPriorities, v)
}

// packetPriorities returns the script's own dict. The first call moves what servers have noted into it.
func packetPriorities(self *object.Object, p *packet) starlark.Value {
	if own, ok := self.Override(ownPriorities).(*hashed.Dict); ok {
		return own
	}
	marks, own := p.Priorities.All(), new(hashed.Dict)
	Check(setPacketPriorities(self, p, own))
	for _, mark := range marks {
		seen{self}.Keep(mark)
	}
	return own
}

// Keep implements elements.PriorityKeeper.
func (s seen) Keep(mark elements.Priority) bool {
	own, ok := s.Override(ownPriorities).(*hashed.Dict)
	if ok {
		Check(own.SetKey(Must(s.Interp().GetAttr(ElementValue(mark.Server.Component), "element_id")), object.NumValue(mark.Value)))
	}
	return ok
}
