package nsbind

import (
	"slices"

	"go.starlark.net/starlark"

	"nsstar/bindings/internal/convert"
	"nsstar/bindings/internal/row"
	"nsstar/elements"
	"nsstar/kernel"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
)

const bitRate = "bits a second"

// shaperTable declares a shaper. params are its parameters between env and zero_buffer.
func shaperTable[T any, P relay[T]](table *object.Table[T], part func(*T) *elements.Shaper, params ...object.Row) *object.Table[T] {
	table.Rows = slices.Concat(
		object.Rows{row.Env[T, P]()}, params,
		relayRows[T, P](func(p *T) *elements.Relay { return &part(p).Relay }),
		table.Rows,
		row.LendingStores[T, P]("downstream_stores", func(p *T) *elements.Inbox[*packet] { return &part(p).Inbox }),
		object.Rows{
			object.Field("packets_sent", object.Int, func(p *T) *int { return &part(p).Sent }, "The departures so far."),
			object.Field("update_time", object.Num, func(p *T) *kernel.Num { return &part(p).Updated }, "The time for which the tokens hold."),
			busyRow(func(p *T) (*elements.Node, **packet) { return part(p).Identity(), &part(p).Head }),
			object.Method("put", putHeldParams(), putHeld[T, P], "Queues a packet."),
		},
	)
	return withHooks[T, P](table, func(self *object.Object, p *T) { part(p).OnSettle = hook(self, "update") })
}

func busyRow[T any](head func(*T) (*elements.Node, **packet)) object.Row {
	return object.Property("busy", object.Int,
		func(_ *object.Object, p *T) int {
			if _, packet := head(p); *packet != nil {
				return 1
			}
			return 0
		},
		func(self *object.Object, p *T, busy int) error {
			switch node, at := head(p); {
			case (busy != 0) == (*at != nil):
			case node.Started():
				return errNotOwnRun(self)
			case busy != 0:
				*at = new(packet)
			default:
				*at = nil
			}
			return nil
		}, "1 while a packet is being shaped, or else 0.")
}

// unlessZero lets a quantity be None, which Go holds as 0.
func unlessZero(c convert.Quantity) convert.Quantity { return object.Optional(c, kernel.Num{}) }

func tokenBucketTable() *object.Table[elements.TokenBucketShaper] {
	type shaper = elements.TokenBucketShaper
	return shaperTable(&object.Table[shaper]{
		Name: "TokenBucketShaper", Doc: "Holds each packet until a bucket has a token for each of its bytes. The bucket starts full.",
		New: construct(func(net *elements.Network) *shaper { return elements.NewTokenBucketShaper(net, elements.Bucket{}) }),
		Ready: func(_ *object.Object, s *shaper) error {
			s.Tokens = s.Size
			return nil
		},
		Rows: object.Rows{object.Field("current_bucket", finite(), func(s *shaper) *kernel.Num { return &s.Tokens }, "The tokens, as of update_time.")},
	},
		func(s *shaper) *elements.Shaper { return &s.Shaper },
		object.Field("rate", convert.Positive(bitRate), func(s *shaper) *kernel.Num { return &s.Rate }, "How fast the bucket fills.").Required(),
		object.Field("bucket_size", convert.Positive("bytes"), func(s *shaper) *kernel.Num { return &s.Size }, "The most that it holds.").Required(),
		object.Field("peak", unlessZero(convert.Positive(bitRate)), func(s *shaper) *kernel.Num { return &s.Peak },
			"The rate at which a packet that has its tokens is sent. With None, that takes no time.").Default(starlark.None),
	)
}

func twoRateTable() *object.Table[elements.TwoRateTokenBucketShaper] {
	type shaper = elements.TwoRateTokenBucketShaper
	return shaperTable(&object.Table[shaper]{
		Name: "TwoRateTokenBucketShaper",
		Doc: "Shapes traffic with a peak bucket. A packet is green if the committed bucket covers it too, yellow if not, " +
			"and red if it has to wait. With no peak bucket, the committed one shapes, and a wait is yellow.",
		New: construct(func(net *elements.Network) *shaper {
			return elements.NewTwoRateTokenBucketShaper(net, elements.Bucket{}, elements.Bucket{})
		}),
		Ready: func(self *object.Object, s *shaper) error {
			if (s.Peak.Rate.Float == 0) != (s.Peak.Size.Float == 0) {
				return raise.ValueError.Errorf("%s(): give both pir and pbs, or neither", self.Type())
			}
			if s.Peak.Rate.Float == 0 {
				s.Committed.Tokens = s.Committed.Size
				return nil
			}
			return fillBuckets(self, &s.Committed, &s.Peak)
		},
		Rows: object.Rows{
			object.Field("current_bucket_commit", finite(), func(s *shaper) *kernel.Num { return &s.Committed.Tokens }, "The committed tokens, as of update_time."),
			object.Property("current_bucket_peak", object.Optional(finite(), elements.Unlimited()),
				func(_ *object.Object, s *shaper) kernel.Num {
					if s.Peak.Rate.Float == 0 {
						return elements.Unlimited()
					}
					return s.Peak.Tokens
				},
				func(_ *object.Object, s *shaper, tokens kernel.Num) error {
					s.Peak.Tokens = tokens
					return nil
				}, "The peak tokens."),
		},
	},
		func(s *shaper) *elements.Shaper { return &s.Shaper },
		object.Field("cir", convert.Positive(bitRate), func(s *shaper) *kernel.Num { return &s.Committed.Rate }, "The committed rate.").Required(),
		object.Field("cbs", convert.Positive("bytes"), func(s *shaper) *kernel.Num { return &s.Committed.Size }, "The committed burst size.").Required(),
		object.Field("pir", unlessZero(convert.Positive(bitRate)), func(s *shaper) *kernel.Num { return &s.Peak.Rate },
			"The peak rate, at least cir.").Default(starlark.None),
		object.Field("pbs", unlessZero(convert.Positive("bytes")), func(s *shaper) *kernel.Num { return &s.Peak.Size },
			"The peak burst size.").Default(starlark.None),
	)
}

// fillBuckets checks a new pair of buckets, and fills them.
func fillBuckets(self *object.Object, committed, peak *elements.Bucket) error {
	if peak.Rate.Float < committed.Rate.Float {
		return raise.ValueError.Errorf("%s(): pir is %v, want at least cir, which is %v", self.Type(), peak.Rate, committed.Rate)
	}
	committed.Tokens, peak.Tokens = committed.Size, peak.Size
	return nil
}

func markerTable() *object.Table[elements.TrTCM] {
	type marker = elements.TrTCM
	return &object.Table[marker]{
		Name: "TrTCM", Doc: "The two-rate three-colour marker of RFC 2698, colour-blind. It sets each packet's color, and passes it on at once.",
		New: construct(func(net *elements.Network) *marker {
			return elements.NewTrTCM(net, elements.Bucket{}, elements.Bucket{})
		}),
		Ready:    func(self *object.Object, m *marker) error { return fillBuckets(self, &m.Committed, &m.Peak) },
		Replaced: convert.Rewire[marker],
		Rows: object.Rows{
			row.Env[marker](),
			object.Field("pir", convert.Amount(bitRate), func(m *marker) *kernel.Num { return &m.Peak.Rate }, "The peak rate, at least cir.").Required(),
			object.Field("pbs", convert.Positive("bytes"), func(m *marker) *kernel.Num { return &m.Peak.Size }, "The peak burst size.").Required(),
			object.Field("cir", convert.Amount(bitRate), func(m *marker) *kernel.Num { return &m.Committed.Rate }, "The committed rate.").Required(),
			object.Field("cbs", convert.Positive("bytes"), func(m *marker) *kernel.Num { return &m.Committed.Size }, "The committed burst size.").Required(),
			row.Out(func(m *marker) *elements.Base { return &m.Base }),
			object.Field("peak_bucket", finite(), func(m *marker) *kernel.Num { return &m.Peak.Tokens }, "The peak tokens, as of last_time."),
			object.Field("committed_bucket", finite(), func(m *marker) *kernel.Num { return &m.Committed.Tokens }, "The committed tokens."),
			object.Field("last_time", object.Num, func(m *marker) *kernel.Num { return &m.Updated }, "When the latest packet arrived."),
			row.Put[marker]("Colours a packet."),
		},
	}
}
