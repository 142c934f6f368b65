package convert

import (
	"slices"

	"go.starlark.net/starlark"

	"nsstar/bindings/internal/view"
	"nsstar/elements"
	"nsstar/stdlib/hashed"
	"nsstar/stdlib/object"
)

// TrailValue returns a packet's hops as a new dict from port to time.
func TrailValue(in *object.Interp, trail []elements.Hop) *hashed.Dict {
	dict := hashed.NewDict(len(trail))
	for _, hop := range trail {
		_ = dict.SetKey(IDValue(in, *hop.Port), object.NumValue(hop.Time)) // IDs are hashable.
	}
	return dict
}

func hopTimes(in *object.Interp, p *packet) view.Mapping {
	return view.Mapping{
		Keys: func() []starlark.Value { return TrailValue(in, p.Trail()).Keys() },
		Find: func(key starlark.Value) (starlark.Value, error) {
			v, found, err := TrailValue(in, p.Trail()).Get(key)
			if !found {
				return nil, err
			}
			return v, nil
		},
		Set: func(key, value starlark.Value) error {
			port, err := IDOf(in, key)
			if err != nil {
				return err
			}
			if value == nil {
				*p.AllHops() = slices.DeleteFunc(p.Trail(), func(hop elements.Hop) bool { return *hop.Port == port })
				return nil
			}
			time, ok := object.AsNum(value)
			if !ok {
				return object.WrongType(value, "a time")
			}
			*p.AllHops() = append(p.Trail(), elements.Hop{Port: &port, Time: time})
			return nil
		},
	}
}

// SetTrail makes the entries of a dict, from port to time, the packet's hops.
func SetTrail(in *object.Interp, p *packet, dict starlark.Value) error {
	return view.NewDict(in, hopTimes(in, p)).Replace(dict)
}

// seenWithHops is the Script of a packet whose perhop_time the script may hold.
type seenWithHops struct {
	seen
	hops *view.Dict
}

func packetHops(self *object.Object, p *packet) starlark.Value {
	s, ok := p.Script.(seenWithHops)
	if !ok {
		s = seenWithHops{seen{self}, view.NewDict(self.Interp(), hopTimes(self.Interp(), p))}
		p.Script = s
	}
	return s.hops
}

// setPacketHops leaves a script that holds the earlier dict with the earlier hops.
func setPacketHops(self *object.Object, p *packet, v starlark.Value) error {
	if s, ok := p.Script.(seenWithHops); ok && v != starlark.Value(s.hops) {
		s.hops.Detach()
		p.Script = s.seen
	}
	if s, ok := p.Script.(seenWithHops); !ok || v != starlark.Value(s.hops) {
		p.OwnHops()
	}
	return SetTrail(self.Interp(), p, v)
}
