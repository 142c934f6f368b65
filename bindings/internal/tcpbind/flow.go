package tcpbind

import (
	"fmt"
	"math"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"nsstar/bindings/internal/convert"
	"nsstar/elements"
	"nsstar/kernel"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/show"
	"nsstar/transport/nspy"
)

// Flow is the native part of the class Flow.
type Flow struct {
	nspy.Flow
	// The script's own: nothing here reads them.
	sender, sink, path starlark.Value
}

// FlowTable declares the class Flow.
func FlowTable() *object.Table[Flow] {
	none, sampler := starlark.None, object.Optional(convert.Sampler(), nil)
	time := orNone(object.Num.Named("seconds").Where("a time", func(t kernel.Num) bool { return !math.IsNaN(t.Float) }))
	return &object.Table[Flow]{
		Name: "Flow",
		Doc:  "The data that one host has for another.",
		New:  object.Zero[Flow],
		Rows: object.Rows{
			object.Field("fid", convert.ID(), func(f *Flow) *elements.ID { return &f.ID },
				"The flow_id of its packets. Under TCP it is a number, and the ACKs bear fid + 10000.").Required(),
			object.Field("src", convert.ID(), func(f *Flow) *elements.ID { return &f.Src }, "Where it comes from.").Required(),
			object.Field("dst", convert.ID(), func(f *Flow) *elements.ID { return &f.Dst }, "Where it goes.").Required(),
			object.Field("size", orNone(convert.Bound("bytes")), func(f *Flow) **kernel.Num { return &f.Size },
				"The bytes to send in all; None for no end.").Default(none),
			object.Field("start_time", time, func(f *Flow) **kernel.Num { return &f.Start }, "When it starts; None for at once.").Default(none),
			object.Field("finish_time", time, func(f *Flow) **kernel.Num { return &f.Finish },
				"From this time on, no new data is sent.").Default(none),
			object.Field("arrival_dist", sampler, func(f *Flow) *elements.Sampler { return &f.Interval },
				"Gives the seconds between the application's writes.").Default(none),
			object.Field("size_dist", sampler, func(f *Flow) *elements.Sampler { return &f.Burst },
				"Gives the bytes of each write; None for one segment.").Default(none),
			object.Field("pkt_gen", object.Any, func(f *Flow) *starlark.Value { return &f.sender }, "A place to keep its sender.").Default(none),
			object.Field("pkt_sink", object.Any, func(f *Flow) *starlark.Value { return &f.sink }, "A place to keep its sink.").Default(none),
			object.Field("path", object.Any, func(f *Flow) *starlark.Value { return &f.path }, "The nodes that it passes.").Default(none),
			object.Field("typ", appTypes().converter(), func(f *Flow) *nspy.App { return &f.App },
				"The kind of application; AppType.BULK_TRANSFER if left out.").Default(nil),
			object.Field("last_arrival", object.Num, func(f *Flow) *kernel.Num { return &f.LastWrite },
				"The time of the latest write that next_send_buffer has counted.").Default(starlark.MakeInt(0)),
			object.Method("init_send_buffer", nil, initialBytes, "Returns the bytes that are ready at the start: size for a bulk transfer, and otherwise 0."),
			object.Method("next_send_buffer", object.Rows{object.Arg("current_time", object.Float)}, writtenBytes,
				"Returns the bytes that a streaming application has written since the last call."),
			object.Method("__eq__", object.Rows{object.Arg("other", object.Any)}, equalFlows, ""),
			object.Method("__hash__", nil, func(_ *object.Object, f *Flow, _ object.Args) (starlark.Value, error) {
				return starlark.MakeInt(int(f.ID.Hash())), nil
			}, ""),
			object.Method("__repr__", nil, func(_ *object.Object, f *Flow, _ object.Args) (starlark.Value, error) {
				return starlark.String(fmt.Sprintf("Flow %v on %s", f.ID, show.Str(f.path))), nil
			}, "Shows the id and the path."),
		},
	}
}

// equalFlows compares field by field, as a dataclass does.
func equalFlows(self *object.Object, _ *Flow, args object.Args) (starlark.Value, error) {
	other, ok := args.At(0).(*object.Object)
	if !ok || other.Class() != self.Class() {
		return object.NotImplemented, nil
	}
	var fields [2]starlark.Tuple
	for name := range strings.FieldsSeq("fid src dst size start_time finish_time arrival_dist size_dist pkt_gen pkt_sink path typ last_arrival") {
		for i, flow := range [...]*object.Object{self, other} {
			fields[i] = append(fields[i], convert.Must(flow.Attr(name)))
		}
	}
	equal, err := object.Compare(syntax.EQL, fields[0], fields[1])
	return starlark.Bool(equal), err
}

func initialBytes(_ *object.Object, f *Flow, _ object.Args) (starlark.Value, error) {
	if f.App != nspy.BulkTransfer {
		return starlark.MakeInt(0), nil
	}
	return orNone(object.Num).To(object.Site{}, f.Size), nil
}

func writtenBytes(_ *object.Object, f *Flow, args object.Args) (starlark.Value, error) {
	bytes, err := f.Written(args.Float(0))
	if err != nil {
		return nil, raise.ValueError.Errorf("%v", err)
	}
	return object.NumValue(bytes), nil
}
