package convert

import (
	"go.starlark.net/starlark"

	"nsstar/elements"
	"nsstar/kernel"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/show"
)

// headerRows are the fields that queues go by. ns.py's packets lack them, and its
// scripts may use the names for any value. So a value that does not fit the field
// is kept as the script's own, and is an error only at a queue that needs the field.
func headerRows() object.Rows {
	return object.Rows{
		headerRow("ecn", func(p *packet) *uint8 { return (*uint8)(&p.ECN) },
			"The ECN field: NOT_ECT (0), ECT1, ECT0 or CE, from nsstar.queues."),
		headerRow("traffic_class", func(p *packet) *uint8 { return &p.Class }, "From 0 to 7. Priority and DRR choose a queue by it."),
		object.Property("payload_size", object.Any.Named("int"),
			func(self *object.Object, p *packet) starlark.Value {
				if own := self.Override("_payload_size"); own != nil {
					return own
				}
				return starlark.MakeInt(p.PayloadSize())
			},
			func(self *object.Object, _ *packet, v starlark.Value) error { return self.SetField("_payload_size", v) },
			"The bytes of size that are not a transport's headers. Setting it changes nothing else."),
	}
}

func highestValue(field string) int {
	if field == "ecn" {
		return int(elements.CE)
	}
	return elements.Classes - 1
}

func fieldValue(field string, v starlark.Value) (uint8, bool) {
	n, err := starlark.AsInt32(object.Bare(v))
	if err != nil || n < 0 || n > highestValue(field) {
		return 0, false
	}
	return uint8(n), true
}

func headerRow(name string, field func(*packet) *uint8, doc string) object.Row {
	own := "_" + name
	return object.Property(name, object.Any.Named("int"),
		func(self *object.Object, p *packet) starlark.Value {
			if v := self.Override(own); v != nil && *field(p) == 0 {
				return v
			}
			return starlark.MakeInt(int(*field(p)))
		},
		func(self *object.Object, p *packet, v starlark.Value) error {
			n, fits := fieldValue(name, v)
			if *field(p) = n; fits && self.Override(own) == nil {
				return nil
			}
			return self.SetField(own, v)
		}, doc)
}

// Vet implements queue.Vetter.
func (s seen) Vet(field string) {
	own := "_traffic_class"
	if field == "ecn" {
		own = "_ecn"
	}
	if v := s.Override(own); v != nil && v.Truth() {
		if _, fits := fieldValue(field, v); !fits {
			kernel.Abort(raise.ValueError.Errorf("a queue goes by packet.%s, which is %s; want an int from 0 to %d",
				field, show.Brief(v), highestValue(field)))
		}
	}
}
