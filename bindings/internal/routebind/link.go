package routebind

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"go.starlark.net/starlark"

	"nsstar/bindings/internal/convert"
	"nsstar/bindings/internal/row"
	"nsstar/elements"
	"nsstar/elements/routed"
	"nsstar/kernel"
	"nsstar/stdlib/hashed"
	"nsstar/stdlib/object"
)

type link = routed.Link

func (l *live) linkValue(k *link) value {
	if k.Identity().Script == nil {
		convert.Adopt(object.Wrap(l.classes.link, k), l.world, k)
	}
	return convert.ElementValue(k)
}

// channel returns the direction that leaves source, or for None the link's first device.
func channel(k *link, source value) *routed.Channel {
	if k.Edge() == nil {
		refuse(errors.New("the link does not join two devices yet"))
	}
	if source == starlark.None {
		return k.From(k.Devices()[0])
	}
	d := liveOf(k.Network()).device(source)
	if !slices.Contains(k.Devices(), d) {
		refuse(fmt.Errorf("%v is not an end of link %v", d.Address(), k.Edge()))
	}
	return k.From(d)
}

// linkSpecRows put first what matters on the event kernel, and leave out capacity, which does not.
func linkSpecRows() object.Rows {
	rows := specRows(asBoth, (*link).Spec)
	return slices.Concat(rows[2:positionalSpecRows], rows[:1], object.Rows{networkRow((*link).Network)}, rows[positionalSpecRows:])
}

func stats(k *link, args object.Args) value { return statsValue(channel(k, args.At(0)).Stats()) }

func statsValue(s routed.Stats) value {
	dict := new(hashed.Dict)
	set := func(key string, v value) { put(dict, starlark.String(key), v) }
	set("packets_sent", starlark.MakeInt(s.Packets))
	set("bytes_sent", object.NumValue(kernel.Num{Float: s.Bytes, Int: s.Bytes == math.Trunc(s.Bytes)}))
	set("drops", starlark.MakeInt(s.Drops))
	set("marks", starlark.MakeInt(s.Marks))
	set("total_wait", starlark.Float(s.Wait))
	set("paused_time", starlark.Float(s.Paused))
	set("pauses", starlark.MakeInt(s.Pauses))
	set("busy_time", starlark.Float(s.Busy))
	set("peak", starlark.MakeInt(s.Peak))
	if c := s.Contention; c != nil {
		set("attempts", starlark.MakeInt(c.Attempts))
		set("collisions", starlark.MakeInt(c.Collisions))
		set("retries", starlark.MakeInt(c.Retries))
	}
	return dict
}

func linkTable() *object.Table[link] {
	source := object.Param("source", aName(), "The end that packets leave. None stands for the first device.").Default(starlark.None)
	count := func(name string, of func(*routed.Channel) int, doc string) object.Row {
		return getter(name, object.Int, func(k *link) (total int) {
			for _, c := range k.Channels() {
				total += of(c)
			}
			return total
		}, doc)
	}
	return &object.Table[link]{
		Name: "Link",
		Doc:  "Carries packets between two devices: in each direction a queue, a transmitter and a wire.",
		New: func(self *object.Object, args object.Args) (*link, error) {
			l := networkFor(args)
			return convert.Adopt(self, l.world, valid(l.NewLink(specOf(args, "")))), nil
		},
		Rows: slices.Concat(object.Rows{row.Env[link]()}, linkSpecRows(), object.Rows{
			getter("devices", aList(), func(k *link) value { return listOf(k.Devices(), liveOf(k.Network()).deviceValue) }, "The devices that it joins."),
			getter("up", object.Bool, func(k *link) bool { return k.Edge() != nil && k.Edge().Up() }, "Whether it carries packets."),
			count("packets_sent", func(c *routed.Channel) int { return c.Stats().Packets }, "Data packets and ACKs sent, both ways."),
			count("packets_dropped", func(c *routed.Channel) int { return c.Stats().Drops }, "Those that its queues dropped, or that a wire or a failure lost."),
			method("add_device", object.Rows{object.Arg("device", object.Instance[device]("Host or Router"))}, func(k *link, args object.Args) value {
				refuse(k.Attach(object.Get[*device](args, 0)))
				return nil
			}, "Joins a device to the link, unless it is joined already. Routing learns of the link with its second device."),
			method("backlog", object.Rows{source}, func(k *link, args object.Args) value { return starlark.MakeInt(channel(k, args.At(0)).Backlog()) },
				"The packets in the buffer now, the one being sent included."),
			method("set_queue", object.Rows{source.Required(), object.Arg("queue", convert.Element()), arg("last").Default(starlark.None)}, setQueue,
				"Has a port or scheduler queue the packets that leave source, and send them at its own rate, up to the link's. "+
					"If it is the first of a chain, last is the end."),
			method("stats", object.Rows{source}, stats,
				"A dict for one direction: packets_sent, bytes_sent, drops, marks, total_wait, paused_time, pauses, busy_time and peak.").Returns("dict"),
			method("series", object.Rows{source}, func(k *link, args object.Args) value { return seriesValue(channel(k, args.At(0)).Series()) },
				"A dict of lists for one direction: time, rate in bits a second, buffer as the mean of packets waiting, "+
					"loss in packets, wait as the mean seconds of those sent, and marks.").Returns("dict"),
			repr(func(k *link) string {
				if k.Edge() == nil {
					return "<Link, not joined>"
				}
				return fmt.Sprintf("<Link %v>", k.Edge())
			}),
		}),
	}
}

func setQueue(k *link, args object.Args) value {
	c, l := channel(k, args.At(0)), liveOf(k.Network())
	queue, last := object.Get[elements.Element](args, 1), args.At(2)
	if queue == nil {
		convert.Check(object.WrongType(starlark.None, "a port or scheduler"))
	}
	if last == starlark.None {
		last = args.At(1)
	}
	if out := convert.Must(args.In.LookupAttr(last, "out")); out != nil && out != starlark.None {
		refuse(fmt.Errorf("the out of this %s is already set: each direction needs a queue of its own, and a chain needs last", object.TypeName(last)))
	}
	refuse(c.SetQueue(queue))
	convert.Check(args.In.SetAttr(last, "out", l.entryTo(c.Exit())))
	return nil
}
