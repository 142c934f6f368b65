package nsbind

import (
	"slices"

	"go.starlark.net/starlark"

	"nsstar/bindings/internal/convert"
	"nsstar/bindings/internal/row"
	"nsstar/bindings/internal/view"
	"nsstar/elements"
	"nsstar/kernel"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
)

// monitorRows are what both monitors have after what they watch.
func monitorRows[T any, P convert.Built[T]](part func(*T) *elements.Monitor) object.Rows {
	return append(object.Rows{
		object.Field("dist", convert.Sampler(), func(p *T) *elements.Sampler { return &part(p).Interval },
			"Returns the seconds until the next sample, more than zero.").Required(),
		object.Field("pkt_in_service_included", object.Bool, func(p *T) *bool { return &part(p).IncludeService },
			"Counts the packet that is being sent too.").Default(starlark.False),
	}, row.Process[T, P]()...)
}

func portMonitorTable() *object.Table[elements.PortMonitor] {
	type monitor = elements.PortMonitor
	return &object.Table[monitor]{
		Name: "PortMonitor", Doc: "Samples the occupancy of a port. It never stops, so give run an until.",
		New:   construct(func(net *elements.Network) *monitor { return elements.NewPortMonitor(net, nil, nil) }),
		Ready: row.StartProcess[monitor],
		Rows: slices.Concat(object.Rows{
			row.Env[monitor](),
			object.Field("port", watchedPort(), func(m *monitor) *elements.Buffer { return &m.Port }, "The port.").Required(),
		}, monitorRows(func(m *monitor) *elements.Monitor { return &m.Monitor }), object.Rows{
			view.SeriesRow("sizes", func(m *monitor) *elements.Series { return &m.Packets }, "The samples, in packets."),
			view.SeriesRow("sizes_byte", func(m *monitor) *elements.Series { return &m.Bytes }, "The samples, in bytes."),
		}),
	}
}

func serverMonitorTable() *object.Table[elements.ServerMonitor] {
	type monitor = elements.ServerMonitor
	return &object.Table[monitor]{
		Name: "ServerMonitor", Doc: "Samples each class of a scheduler, from its first packet on. It never stops, so give run an until.",
		New:   construct(func(net *elements.Network) *monitor { return elements.NewServerMonitor(net, nil, nil) }),
		Ready: row.StartProcess[monitor],
		Rows: slices.Concat(object.Rows{
			row.Env[monitor](),
			object.Field("server", watchedServer(), func(m *monitor) *elements.Scheduler { return &m.Server },
				"A scheduler, or any object with all_flows, size, byte_size and packet_in_service.").Required(),
		}, monitorRows(func(m *monitor) *elements.Monitor { return &m.Monitor }), object.Rows{
			samplesRow("sizes", func(s *elements.Samples) *elements.Series { return &s.Packets }, "Each class's samples, in packets."),
			samplesRow("byte_sizes", func(s *elements.Samples) *elements.Series { return &s.Bytes }, "Each class's samples, in bytes."),
		}),
	}
}

// samplesRow shows one series of each class as a defaultdict of lists.
func samplesRow(name string, series func(*elements.Samples) *elements.Series, doc string) object.Row {
	return row.Recording(name, func(in *object.Interp, m *elements.ServerMonitor) view.Mapping {
		open := func(key starlark.Value) *elements.Series {
			class, err := convert.IDOf(in, key)
			convert.Check(err)
			return series(m.Samples(class))
		}
		return view.Mapping{
			Keys: func() []starlark.Value { return idValues(in, m.Classes()) },
			Find: func(key starlark.Value) (starlark.Value, error) {
				class, err := convert.IDOf(in, key)
				if samples := m.Find(class); err == nil && samples != nil {
					return view.SeriesOf(in, series(samples)), nil
				}
				return nil, err
			},
			Missing: func(key starlark.Value) (starlark.Value, error) { return view.SeriesOf(in, open(key)), nil },
			Set:     func(key, value starlark.Value) error { return view.SetSeries(in, open(key), value) },
			OfLists: true,
		}
	}, func(in *object.Interp, m *elements.ServerMonitor) {
		earlier := m.OnSample
		m.OnSample = func(class elements.ID, samples *elements.Samples) {
			if earlier != nil {
				earlier(class, samples)
			}
			convert.Check(view.SetSeries(in, series(samples), row.ListIn(in, row.Assigned(m, name), convert.IDValue(in, class))))
		}
	}, doc)
}

// watched is a script's object that a monitor reads through its attributes.
type watched struct {
	in    *object.Interp
	value starlark.Value
}

// watching converts what a monitor watches. A built-in class is read in Go, and
// anything else that has the attribute needed through the script.
func watching[V any](typeName, needed string, wrap func(watched) V) object.Converter[V] {
	return object.Converter[V]{
		Type: typeName,
		From: func(at object.Site, v starlark.Value) (result V, err error) {
			if o, ok := v.(*object.Object); ok && o.Class().Builtin() {
				if native, ok := o.Native().(V); ok {
					return native, nil
				}
			}
			// An object that is still in its __init__ may not have its attributes yet.
			if o, ok := v.(*object.Object); !ok || o.Class().Builtin() {
				if found, _ := at.In.LookupAttr(v, needed); found == nil {
					return result, object.WrongType(v, "a "+typeName)
				}
			}
			return wrap(watched{at.In, v}), nil
		},
		To: func(_ object.Site, v V) starlark.Value {
			if w, ok := any(v).(watched); ok {
				return w.value
			}
			return convert.ElementValue(v)
		},
	}
}

func watchedPort() object.Converter[elements.Buffer] {
	return watching("Port", "busy_packet_size", func(w watched) elements.Buffer { return w })
}

func watchedServer() object.Converter[elements.Scheduler] {
	return watching("scheduler", "all_flows", func(w watched) elements.Scheduler { return w })
}

func (w watched) number(what string, v starlark.Value, err error) kernel.Num {
	x, err := object.Num.From(object.Site{In: w.in}, convert.Must(v, err))
	if err != nil {
		w.in.Abort(raise.TypeError.Errorf("the %s of the %s that is monitored: %w", what, object.TypeName(w.value), err))
	}
	return x
}

func (w watched) attribute(of starlark.Value, name string) kernel.Num {
	v, err := w.in.GetAttr(of, name)
	return w.number(name, v, err)
}

func (w watched) Occupancy(includeService bool) (packets, bytes kernel.Num) {
	get := func(name string) kernel.Num { return w.attribute(w.value, name) }
	packets, bytes = get("packets_received").Sub(get("packets_dropped")).Sub(get("_packets_removed")), get("byte_size")
	if includeService {
		return packets, bytes
	}
	return packets.Sub(get("busy")), bytes.Sub(get("busy_packet_size"))
}

func (w watched) id(v starlark.Value) elements.ID {
	id, err := convert.IDOf(w.in, v)
	convert.Check(err)
	return id
}

func (w watched) InService() (class elements.ID, size kernel.Num, ok bool) {
	p := convert.Must(convert.CallMethod(w.in, w.value, "packet_in_service"))
	if p == starlark.None {
		return class, size, false
	}
	if classify := convert.Must(w.in.LookupAttr(w.value, "flow_classes")); classify != nil && classify != starlark.None {
		return w.id(convert.Must(w.in.Call(classify, p))), w.attribute(p, "size"), true
	}
	return w.id(convert.Must(w.in.GetAttr(p, "flow_id"))), w.attribute(p, "size"), true
}

func (w watched) EachClass(report func(class elements.ID, packets, bytes kernel.Num)) {
	classes, err := w.in.Collect(convert.Must(convert.CallMethod(w.in, w.value, "all_flows")))
	convert.Check(err)
	for _, class := range classes {
		ask := func(method string) kernel.Num {
			v, err := convert.CallMethod(w.in, w.value, method, class)
			return w.number(method, v, err)
		}
		report(w.id(class), ask("size"), ask("byte_size"))
	}
}
