package routebind

import (
	"cmp"
	"fmt"
	"math"

	"go.starlark.net/starlark"

	"nsstar/bindings/internal/convert"
	"nsstar/elements/routing"
	"nsstar/kernel"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/show"
)

// A use says what the rows that describe a link are for.
type use int

const (
	asParameter use = iota
	asAttribute
	asBoth
)

type (
	spec      = routing.LinkSpec
	direction = routing.Direction
)

// specRows describe a link. Those that can only be given by keyword come last.
// Ranges are checked later, where the error can name the link.
func specRows[T any](u use, of func(*T) spec) object.Rows {
	size := object.Converter[float64]{Type: "number", From: object.Float.From, To: func(_ object.Site, x float64) value {
		return object.NumValue(kernel.Num{Float: x, Int: x == math.Trunc(x)})
	}}
	return object.Rows{
		specRow(u, of, "cost", object.Num, func(s spec) kernel.Num { return s.Cost }, "What routes pay to cross the link."),
		specRow(u, of, "capacity", object.Int, func(s spec) int { return s.Capacity }, "Packets a tick, both directions together."),
		pairRow(u, of, "rate", pacing(), func(d direction) pace { return pace{d.Rate, d.Trace} }, "Bits a second, or a RateTrace."),
		pairRow(u, of, "delay", object.Float, func(d direction) float64 { return d.Delay }, "Seconds."),
		pairRow(u, of, "buffer_size", object.Optional(size, math.Inf(1)), func(d direction) float64 { return d.BufferSize },
			"Bytes, or packets without limit_bytes, the one being sent included. None for no limit."),
		specRow(u, of, "duplex", object.String, duplex, `"full", or "half" for one transmitter and buffer that both directions share.`),
		specRow(u, of, "limit_bytes", object.Bool, func(s spec) bool { return !s.BufferPackets }, "Whether buffer_size counts bytes."),
		pairRow(u, of, "queue", discipline(), func(d direction) queueSpec { return d.Queue },
			"A discipline from nsstar.queues, or None for drop-tail.").KeywordOnly(),
		pairRow(u, of, "loss", losses(), func(d direction) lossModel { return d.Loss },
			"What the wire loses: a probability, a GilbertElliott, or a function of the packet that returns True, or a probability, to lose it.").KeywordOnly(),
		pairRow(u, of, "jitter", object.Float, func(d direction) float64 { return d.Jitter },
			"Each packet takes up to this many seconds longer, uniformly.").KeywordOnly(),
		specRow(u, of, "reorder", object.Bool, func(s spec) bool { return s.Reorder }, "Whether jitter lets a packet overtake another.").KeywordOnly(),
	}
}

// positionalSpecRows is how many of specRows can be given by position.
const positionalSpecRows = 7

func specParams() object.Rows { return specRows[struct{}](asParameter, nil) }

func specRow[T, V any](u use, of func(*T) spec, name string, c object.Converter[V], get func(spec) V, doc string) object.Row {
	usual := c.To(object.Site{}, get(routing.DefaultLink()))
	if u == asParameter {
		return object.Param(name, c, doc).Default(usual)
	}
	row := getter(name, c, func(p *T) V { return get(of(p)) }, doc)
	if u == asBoth {
		return row.Default(usual)
	}
	return row
}

// pairRow is a specRow that may differ between the directions.
func pairRow[T, V any](u use, of func(*T) spec, name string, c object.Converter[V], get func(direction) V, doc string) object.Row {
	return specRow(u, of, name, pairOf(c), func(s spec) pair[V] {
		return pair[V]{[2]V{get(s.From(0)), get(s.From(1))}, s.Back != nil}
	}, doc)
}

// A pair has a value for each direction of a link.
type pair[V any] struct {
	ways [2]V
	two  bool // they may differ
}

// pairOf converts one value for both directions, or a tuple or list of two.
func pairOf[V any](c object.Converter[V]) object.Converter[pair[V]] {
	return object.Converter[pair[V]]{
		Type: c.Type + ", or a pair",
		From: func(at object.Site, v value) (p pair[V], err error) {
			switch v.(type) {
			case starlark.Tuple, *starlark.List:
			default:
				p.ways[0], err = c.From(at, v)
				p.ways[1] = p.ways[0]
				return p, err
			}
			items := convert.Must(at.In.Collect(v))
			if len(items) != 2 {
				return p, raise.ValueError.Errorf("got %d values, want one, or two: from the first node to the second, and back", len(items))
			}
			there, err := c.From(at, items[0])
			back, errBack := c.From(at, items[1])
			return pair[V]{[2]V{there, back}, true}, cmp.Or(err, errBack)
		},
		To: func(at object.Site, p pair[V]) value {
			there := c.To(at, p.ways[0])
			if p.two {
				if back := c.To(at, p.ways[1]); show.Repr(back) != show.Repr(there) {
					return starlark.Tuple{there, back}
				}
			}
			return there
		},
	}
}

func duplex(s spec) string {
	if s.HalfDuplex {
		return "half"
	}
	return "full"
}

// specOf reads the arguments for specRows, which may lack capacity. owner begins an error's text.
func specOf(args object.Args, owner string) spec {
	s := routing.DefaultLink()
	s.Cost = object.Get[kernel.Num](args, args.Index("cost"))
	if i := args.Index("capacity"); i >= 0 {
		s.Capacity = args.Int(i)
	}
	rate, queue := object.Get[pair[pace]](args, args.Index("rate")), object.Get[pair[queueSpec]](args, args.Index("queue"))
	number := func(name string) pair[float64] { return object.Get[pair[float64]](args, args.Index(name)) }
	delay, jitter, size, loss := number("delay"), number("jitter"), number("buffer_size"), object.Get[pair[lossModel]](args, args.Index("loss"))
	way := func(i int) direction {
		return direction{
			Rate: rate.ways[i].rate, Trace: rate.ways[i].trace, Delay: delay.ways[i], Jitter: jitter.ways[i],
			BufferSize: size.ways[i], Queue: queue.ways[i], Loss: loss.ways[i],
		}
	}
	if s.Direction = way(0); rate.two || delay.two || jitter.two || size.two || queue.two || loss.two {
		s.Back = new(way(1))
	}
	s.BufferPackets, s.Reorder = !args.Bool(args.Index("limit_bytes")), args.Bool(args.Index("reorder"))
	given := args.Text(args.Index("duplex"))
	if s.HalfDuplex = given == "half"; given != duplex(s) {
		refuse(fmt.Errorf(`%sduplex must be "full" or "half", got %q`, owner, given))
	}
	return s
}
