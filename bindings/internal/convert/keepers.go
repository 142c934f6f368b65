package convert

import (
	"maps"
	"runtime"
	"weak"

	"nsstar/elements"
	"nsstar/stdlib/object"
)

// keptSample bounds the packets that are followed.
const keptSample = 4096

// keepers tells an element that holds packets from one that discards them: a
// packet that is in flight, and that nothing refers to, will never arrive.
type keepers struct {
	of    map[*packet]*Scripted // a sample of the packets that a put did not pass on
	notes int
}

func (k *keepers) note(p *packet, by *Scripted) {
	if k.of == nil {
		k.of = map[*packet]*Scripted{}
	}
	if k.notes++; k.notes%keptSample == 0 {
		k.forgetGone()
	}
	if len(k.of) < keptSample && p.Inside() {
		k.of[p] = by
	}
}

func (k *keepers) forgetGone() {
	maps.DeleteFunc(k.of, func(p *packet, _ *Scripted) bool { return !p.Inside() })
}

// discarders names the elements that have let go of more than one packet: one
// may have been in the hands of a process that failed. It ends the sample.
func (k *keepers) discarders() (names []string) {
	if k.forgetGone(); len(k.of) < 2 {
		return nil
	}
	followed, networks := map[weak.Pointer[packet]]*Scripted{}, map[*elements.Network]bool{}
	for p, by := range k.of {
		followed[weak.Make(p)], networks[p.Network()] = by, true
	}
	k.of = nil
	runtime.GC()
	runtime.KeepAlive(networks) // The script may have let go of a whole environment.
	lost := map[*Scripted]int{}
	for p, by := range followed {
		if p.Value() != nil {
			continue
		}
		if lost[by]++; lost[by] == 2 {
			names = append(names, by.kind())
		}
	}
	return names
}

func (s *Scripted) kind() string {
	if o := s.holder(); o != nil {
		return object.TypeName(o)
	}
	return object.Repr(s.value)
}
