package nsbind

import (
	"slices"

	"go.starlark.net/starlark"

	"nsstar/bindings/internal/convert"
	"nsstar/elements"
	"nsstar/kernel"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
)

func redTable() *object.Table[elements.REDPort] {
	type red = elements.REDPort
	base, inner := PortTable(), func(r *red) *port { return &r.Port }
	inherited := func(names ...string) (rows object.Rows) {
		for _, name := range names {
			rows = append(rows, base.Rows[slices.IndexFunc(base.Rows, func(r object.Row) bool { return r.Name() == name })])
		}
		return object.Lift(inner, rows...)
	}
	threshold := convert.Amount("packets or bytes")
	exponent := finite().Where("zero or more", func(x kernel.Num) bool { return x.Float >= 0 })
	return withHooks(&object.Table[red]{
		Name: "REDPort", Doc: "A Port that drops packets early, by chance, as the moving average of its occupancy rises.",
		Base: object.Extends(base, inner),
		New:  construct(func(net *elements.Network) *red { return elements.NewREDPort(net, 0, 0, 0, 0) }),
		Ready: func(self *object.Object, r *red) error {
			if r.MinThreshold.Float >= r.MaxThreshold.Float {
				return raise.ValueError.Errorf("%s(): min_threshold is %v, want less than max_threshold, which is %v and comes first",
					self.Type(), r.MinThreshold, r.MaxThreshold)
			}
			r.IdleDecay = !convert.RunOf(self.Interp()).AsNspy
			return nil
		},
		Rows: slices.Concat(inherited("env", "rate"), object.Rows{
			object.Field("max_threshold", threshold, func(r *red) *kernel.Num { return &r.MaxThreshold },
				"From this average on, every packet is dropped.").Required(),
			object.Field("min_threshold", threshold, func(r *red) *kernel.Num { return &r.MinThreshold }, "Up to this average, none is.").Required(),
			object.Field("max_probability", convert.Probability(), func(r *red) *kernel.Num { return &r.MaxProbability },
				"The chance of a drop just below max_threshold.").Required(),
			object.Field("weight_factor", exponent, func(r *red) *kernel.Num { return &r.WeightFactor },
				"Each arrival's sample has the weight 2 to the power of minus this.").Default(starlark.MakeInt(9)),
		}, inherited("element_id", "qlimit", "limit_bytes", "zero_downstream_buffer", "debug"), object.Rows{
			object.Field("average_queue_size", finite(), func(r *red) *kernel.Num { return &r.Average }, "The moving average."),
			object.Field("idle_decay", object.Bool, func(r *red) *bool { return &r.IdleDecay },
				"Lets the average fall while the port is empty. True unless --as-nspy."),
			portPutRow[red](inner, "Queues a packet, or drops it."),
		}),
	}, func(self *object.Object, r *red) { installPortHooks(self, &r.Port) })
}
