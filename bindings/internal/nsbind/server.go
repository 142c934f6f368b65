package nsbind

import (
	"slices"

	"go.starlark.net/starlark"

	"nsstar/bindings/internal/convert"
	"nsstar/bindings/internal/row"
	"nsstar/bindings/internal/simpy"
	"nsstar/elements"
	"nsstar/kernel"
	"nsstar/stdlib/object"
	"nsstar/stdlib/show"
)

type server = elements.Server

// serverExtra is what the script has given a scheduler.
type serverExtra struct {
	weights         *weights
	classifier      starlark.Value // nil for the default
	rank, elementID starlark.Value
	dropped         int
	discipline      *discipline
	own             *ownQueues
}

func extraOf(s *server) *serverExtra { return convert.Extra[serverExtra](s) }

// A discipline is what sets one class of scheduler apart.
type discipline struct {
	name, doc string
	build     func(net *elements.Network, rate float64, weights elements.Weights) *server
	weights   object.Converter[*weights]
	// prepare, if it is not nil, follows the setting of the weights.
	prepare func(s *server, w *weights)
	// key gives the Store that a job is in. It is nil if the queue is one TaggedStore.
	key func(in *object.Interp, j elements.Job) starlark.Value
}

func (d *discipline) newServer(net *elements.Network) *server { return d.build(net, 0, nil) }

// setUp gives a new scheduler, which has been adopted, its weights.
func (d *discipline) setUp(in *object.Interp, s *server, w *weights) {
	extraOf(s).discipline, s.Reclassify = d, convert.RunOf(in).AsNspy
	if wfq := s.WFQ(); wfq != nil {
		wfq.FluidTime = !convert.RunOf(in).AsNspy
	}
	s.Quote = func(class elements.ID) string { return show.Repr(convert.IDValue(in, class)) }
	if w == nil {
		return
	}
	extraOf(s).weights, s.Weights, s.Version = w, w, &in.Epoch
	if d.prepare != nil {
		d.prepare(s, w)
	}
}

// table declares the scheduler's class. params are its parameters between rate
// and zero_buffer, the weights first.
func (d *discipline) table(params object.Rows, rows ...object.Row) *object.Table[server] {
	return withHooks(&object.Table[server]{
		Name: d.name, Doc: d.doc,
		New: func(self *object.Object, args object.Args) (*server, error) {
			w := row.EnvArg(args)
			var table *weights
			if d.weights.From != nil {
				table = object.Get[*weights](args, 2)
			}
			s := convert.Adopt(self, w, d.newServer(w.Network))
			d.setUp(args.In, s, table)
			return s, nil
		},
		Rows: slices.Concat(
			object.Rows{
				row.Env[server](),
				object.Field("rate", serverRate(), func(s *server) *kernel.Num { return &s.Rate }, "How fast it sends.").Required(),
			},
			params,
			relayRows(func(s *server) *elements.Relay { return &s.Relay }),
			rows, serverRows(), d.queueRows(),
			object.Rows{object.Method("put", putHeldParams(), d.put, "Queues a packet in its class.")},
		),
	}, func(self *object.Object, s *server) {
		s.OnSettle, s.OnAccount = hook(self, "update"), hook(self, "update_stats")
	})
}

func serverRate() convert.Quantity {
	return object.Num.Named("bits a second").Where("a number of bits a second, more than zero", func(x kernel.Num) bool { return x.Float > 0 })
}

func (d *discipline) put(self *object.Object, s *server, args object.Args) (starlark.Value, error) {
	env := simpy.EnvironmentOf(convert.WorldOf(s))
	if d.key != nil || !inProcess(env) {
		return putHeld(self, s, args)
	}
	// A process that waits for this event goes on before the server wakes.
	accepted := env.NewEvent()
	accepted.Succeed(nil)
	_, err := putHeld(self, s, args)
	return accepted.Object(), err
}

func inProcess(env *simpy.Environment) bool {
	return convert.Must(env.Object.Attr("active_process")) != starlark.None
}

// weightsRow is the attribute that holds the script's weights.
func (d *discipline) weightsRow(name, doc string) object.Row {
	return object.Property(name, object.Any.Named(d.weights.Type),
		func(_ *object.Object, s *server) starlark.Value { return extraOf(s).weights.value },
		func(self *object.Object, s *server, v starlark.Value) error {
			w, err := d.weights.From(object.Site{In: self.Interp(), Self: self, Name: name}, v)
			if err != nil {
				return err
			}
			old := extraOf(s).weights
			w.frozen, w.least, w.levels = old.frozen, old.least, old.levels
			if extraOf(s).weights = w; s.Version != nil {
				s.Weights = w
			}
			return nil
		}, doc)
}

func classifierConverter() object.Converter[starlark.Value] {
	return object.Optional(object.Callable, nil).Named("function")
}

const classifierDoc = "Takes a packet and returns its class. By default that is its flow_id."

func classifierRow() object.Row {
	return object.Property("flow_classes", classifierConverter(),
		func(self *object.Object, s *server) starlark.Value {
			if fn := extraOf(s).classifier; fn != nil {
				return fn
			}
			return self.Interp().Bind(object.Func("flow_id", object.Rows{object.Arg("p", object.Any)},
				func(in *object.Interp, args object.Args) (starlark.Value, error) {
					return in.GetAttr(args.At(0), "flow_id")
				}, ""))
		},
		func(self *object.Object, s *server, fn starlark.Value) error {
			extraOf(s).classifier, s.Classify = fn, classifyWith(self.Interp(), fn)
			return nil
		}, classifierDoc).Default(nil)
}

func classifyWith(in *object.Interp, fn starlark.Value) func(p *packet) elements.ID {
	if fn == nil {
		return nil
	}
	return convert.Classifier(in, fn)
}

// serverRows are the attributes and methods of every scheduler.
func serverRows() object.Rows {
	query := func(name string, answer func(in *object.Interp, s *server) starlark.Value, doc string) object.Row {
		return object.Method(name, nil, func(_ *object.Object, s *server, args object.Args) (starlark.Value, error) {
			return answer(args.In, s), nil
		}, doc)
	}
	class := object.Rows{object.Arg("queue_id", convert.ID())}
	return object.Rows{
		object.Property("current_packet", object.Optional(convert.Packet(), nil),
			func(_ *object.Object, s *server) *packet { return s.Sending },
			func(self *object.Object, s *server, p *packet) error {
				if p != s.Sending && s.Identity().Started() {
					return errNotOwnRun(self)
				}
				s.Sending = p
				return nil
			}, "The packet that is being sent, or None."),
		object.Field("packets_dropped", object.Int, func(s *server) *int { return &extraOf(s).dropped }, "0: a scheduler drops nothing."),
		waitingBytes().row("byte_sizes", "The bytes that wait in each class that has had a packet."),
		object.Method("size", class, classSize, "Returns the number of packets that wait in a class."),
		object.Method("byte_size", class, classBytes, "Returns the bytes that wait in a class."),
		query("packet_in_service", func(in *object.Interp, s *server) starlark.Value {
			return convert.Packet().To(object.Site{In: in}, s.Sending)
		}, "Returns the packet that is being sent, or None."),
		query("total_packets", func(_ *object.Interp, s *server) starlark.Value { return starlark.MakeInt(s.Waiting) },
			"Returns the number of packets that wait."),
		query("all_flows", func(in *object.Interp, s *server) starlark.Value {
			return starlark.NewList(idValues(in, observedClasses(s)))
		},
			"Returns the classes that have had a packet."),
		packetMethod("update_stats", func(s *server, p *packet) {
			s.Account(p)
			if own := extraOf(s).own; own != nil {
				own.accounted(p)
			}
		}, "The bookkeeping for a packet whose service starts or, under WFQ, ends. A subclass may override it."),
	}
}

func classSize(_ *object.Object, s *server, args object.Args) (starlark.Value, error) {
	if c := s.FindClass(object.Get[elements.ID](args, 0)); c != nil {
		return starlark.MakeInt(c.Waiting), nil
	}
	return starlark.MakeInt(0), nil
}

func classBytes(_ *object.Object, s *server, args object.Args) (starlark.Value, error) {
	id := object.Get[elements.ID](args, 0)
	if s.DRR() != nil && isConfigured(s, id) {
		s.Observe(s.Class(id)) // as in ns.py, where asking creates the entry
	}
	if c := s.FindClass(id); c != nil {
		return object.NumValue(c.Bytes), nil
	}
	return starlark.MakeInt(0), nil
}

func idValues(in *object.Interp, ids []elements.ID) []starlark.Value {
	values := make([]starlark.Value, len(ids))
	for i, id := range ids {
		values[i] = convert.IDValue(in, id)
	}
	return values
}
