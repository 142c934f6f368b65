package datacenter

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"go.starlark.net/starlark"

	"nsstar/bindings/internal/convert"
	"nsstar/bindings/internal/routebind"
	"nsstar/bindings/internal/simpy"
	"nsstar/bindings/internal/transportbind"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/transport"
	"nsstar/transport/workload"
)

// work is the native part of a Workload.
type work struct {
	*workload.Workload
	kind string
	live routebind.Live
	self value
	done *simpy.Event
}

// A call is one to a function that makes a workload.
type call struct {
	arguments
	live routebind.Live
}

// maker declares such a function. It takes the network, its own rows, and those that all share.
func maker(name, doc string, own object.Rows, read func(c call) workload.Pattern) object.Member {
	rows := slices.Concat(object.Rows{object.Param("live", routebind.LiveConverter(), "The PacketNetwork.")}, own, object.Rows{
		object.Param("transport", transportbind.Protocol(), "RoCE(...) or TCP(...).").KeywordOnly(),
		object.Param("start", object.Optional(object.Float.Named("seconds"), math.Inf(-1)), "When it starts, or None for now.").Default(starlark.None).KeywordOnly(),
		object.Param("after", object.Any, "In place of start: a workload or an event that it waits for, or a list of them.").Default(starlark.None).KeywordOnly(),
		object.Param("compute", convert.Seconds(), "The time that passes between that and its first byte.").Default(starlark.MakeInt(0)).KeywordOnly(),
	})
	return object.Returning("Workload", object.Func(name, rows, func(in *object.Interp, args object.Args) (value, error) {
		c := call{arguments{args, name}, object.Get[routebind.Live](args, 0)}
		w := &work{kind: name, live: c.live, done: simpy.EnvironmentOf(c.live.World()).NewEvent()}
		var err error
		w.Workload, err = workload.New(workload.Config{
			Network: c.live.Network(), Set: routebind.Flows(c.live.Network()), Protocol: object.Get[transport.Protocol](args, args.Index("transport")),
			Name: c.streamName(), OnEnd: w.tell, Poll: in.Poll,
		}, read(c))
		c.refuse(err)
		w.self = object.Wrap(in.Class(workloadTable()), w)
		c.schedule(w)
		return w.self, nil
	}, doc))
}

// streamName gives a workload random numbers that other kinds of traffic do not shift.
func (c call) streamName() string { return fmt.Sprintf("%s %d", c.function, c.live.Count(c.function)) }

func (c call) schedule(w *work) {
	world, start, after := c.live.World(), c.number("start"), c.At(c.Index("after"))
	compute, _ := object.AsNum(c.At(c.Index("compute")))
	begin := func(at float64) { c.refuse(w.Start(at + compute.Float)) }
	switch timed := !math.IsInf(start, -1); {
	case timed && after != starlark.None:
		c.refuse(errors.New("give start or after, not both"))
	case timed:
		begin(start)
	case after == starlark.None:
		begin(world.Now())
	default:
		all, _ := simpy.EventOf(convert.Must(world.Object.CallMethod("all_of", c.events(after))))
		all.Then(func() { begin(world.Now()) })
	}
}

func (c call) events(after value) starlark.Tuple {
	items := starlark.Tuple{after}
	switch after.(type) {
	case starlark.Tuple, *starlark.List:
		items = slices.Clone(convert.Must(c.In.Collect(after)))
	}
	for i, item := range items {
		if w, ok := object.Native[work](item); ok {
			items[i] = w.done.Object()
		} else if _, ok := simpy.EventOf(item); !ok {
			convert.Check(fmt.Errorf("%s(): after: %w", c.function, object.WrongType(item, "a workload or an event")))
		}
	}
	return items
}

// tell triggers done.
func (w *work) tell() {
	if f := w.Failed; f != nil {
		w.done.FailQuietly(raise.Kind("ConnectionError").Errorf("%s did not finish: flow %v from %v to %v is %v",
			w.kind, f.ID, f.Source().Address(), f.Destination().Address(), f.Status()))
	} else {
		w.done.Succeed(w.self)
	}
}

func (w *work) status() string {
	switch {
	case w.Finished():
		return "finished"
	case w.Ended:
		return "failed"
	case w.Started && w.live.World().Now() >= w.StartedAt:
		return "running"
	}
	return "waiting"
}

func floatOrNone(x float64, ok bool) value {
	if !ok {
		return starlark.None
	}
	return starlark.Float(x)
}

func workloadTable() *object.Table[work] {
	seconds := object.Any.Named("seconds or None")
	getter := func(name string, c object.Converter[value], get func(w *work) value, doc string) object.Row {
		return object.Getter(name, c, func(_ *object.Object, w *work) value { return get(w) }, doc)
	}
	edges := object.SliceOf(positive("bytes")).Where("sizes that rise", func(sizes []float64) bool {
		return slices.IsSorted(sizes) && len(slices.Compact(slices.Clone(sizes))) == len(sizes)
	})
	usual := starlark.Tuple{starlark.Float(1e4), starlark.Float(1e5), starlark.Float(1e6), starlark.Float(1e7)}
	return &object.Table[work]{Name: "Workload", Doc: "Flows that belong together, such as those of an all-reduce.", Rows: object.Rows{
		getter("flows", object.Any.Named("list of RoutedFlow"), func(w *work) value { return w.live.FlowList(w.Flows) },
			"Each RoutedFlow so far. One that waits for another, or for after, is made when its time comes."),
		getter("done", object.Any.Named("Event"), func(w *work) value { return w.done.Object() },
			"Fires, with the workload, when all the data has arrived. If a flow gives up, it raises ConnectionError in whoever waits."),
		getter("status", object.Any.Named("str"), func(w *work) value { return starlark.String(w.status()) }, "waiting, running, finished or failed."),
		getter("start", seconds, func(w *work) value { return floatOrNone(w.StartedAt, w.Started) }, "When it starts, once that is known."),
		getter("finished_at", seconds, func(w *work) value { return floatOrNone(w.EndedAt, w.Finished()) }, "When all the data had arrived."),
		getter("completion_time", seconds, func(w *work) value { return floatOrNone(w.EndedAt-w.StartedAt, w.Finished()) }, "The time from start to finished_at."),
		object.Method("summary", object.Rows{object.Param("bins", edges, "The sizes at which the groups of by_size end.").Default(usual)},
			func(_ *object.Object, w *work, args object.Args) (value, error) {
				return summaryValue(w.Summary(object.Get[[]float64](args, 0))), nil
			}, "A dict of flows, finished, bytes, duration and goodput; of completion_time and slowdown, each with mean, p50, p95, p99 and max; "+
				"of by_size, a list with the same for each group of sizes; and for a collective, of algorithm_bandwidth and bus_bandwidth.").Returns("dict"),
		object.Method("__repr__", nil, func(_ *object.Object, w *work, _ object.Args) (value, error) {
			return starlark.String(fmt.Sprintf("<Workload %s of %d flows, %s>", w.kind, len(w.Flows), w.status())), nil
		}, ""),
	}}
}
