package routebind

import (
	"fmt"
	"math"

	"nsstar/elements/routing"
	"nsstar/kernel"
	"nsstar/stdlib/object"
)

// A use says what the rows that describe a link are for.
type use int

const (
	asParameter use = iota
	asAttribute
	asBoth
)

// specRows describe a link. Ranges are checked later, where the error can name the link.
func specRows[T any](u use, of func(*T) routing.LinkSpec) object.Rows {
	type spec = routing.LinkSpec
	size := object.Converter[float64]{Type: "number", From: object.Float.From, To: func(_ object.Site, x float64) value {
		return object.NumValue(kernel.Num{Float: x, Int: x == math.Trunc(x)})
	}}
	return object.Rows{
		specRow(u, of, "cost", object.Num, func(s spec) kernel.Num { return s.Cost }, "What routes pay to cross the link."),
		specRow(u, of, "capacity", object.Int, func(s spec) int { return s.Capacity }, "Packets a tick, both directions together."),
		specRow(u, of, "rate", object.Float, func(s spec) float64 { return s.Rate }, "Bits a second."),
		specRow(u, of, "delay", object.Float, func(s spec) float64 { return s.Delay }, "Seconds."),
		specRow(u, of, "buffer_size", object.Optional(size, math.Inf(1)), func(s spec) float64 { return s.BufferSize },
			"Bytes, or packets without limit_bytes, the one being sent included. None for no limit."),
		specRow(u, of, "duplex", object.String, duplex, `"full", or "half" for one transmitter and buffer that both directions share.`),
		specRow(u, of, "limit_bytes", object.Bool, func(s spec) bool { return !s.BufferPackets }, "Whether buffer_size counts bytes."),
	}
}

func specParams() object.Rows { return specRows[struct{}](asParameter, nil) }

func specRow[T, V any](u use, of func(*T) routing.LinkSpec, name string, c object.Converter[V], get func(routing.LinkSpec) V, doc string) object.Row {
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

func duplex(s routing.LinkSpec) string {
	if s.HalfDuplex {
		return "half"
	}
	return "full"
}

// specOf reads the arguments for specRows, which may lack capacity. owner begins an error's text.
func specOf(args object.Args, owner string) routing.LinkSpec {
	spec := routing.DefaultLink()
	spec.Cost = object.Get[kernel.Num](args, args.Index("cost"))
	if i := args.Index("capacity"); i >= 0 {
		spec.Capacity = args.Int(i)
	}
	spec.Rate, spec.Delay = args.Float(args.Index("rate")), args.Float(args.Index("delay"))
	spec.BufferSize, spec.BufferPackets = args.Float(args.Index("buffer_size")), !args.Bool(args.Index("limit_bytes"))
	given := args.Text(args.Index("duplex"))
	if spec.HalfDuplex = given == "half"; given != duplex(spec) {
		refuse(fmt.Errorf(`%sduplex must be "full" or "half", got %q`, owner, given))
	}
	return spec
}
