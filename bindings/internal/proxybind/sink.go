package proxybind

import (
	"fmt"
	"net"
	"slices"
	"strconv"

	"go.starlark.net/starlark"

	"nsstar/bindings/internal/convert"
	"nsstar/bindings/internal/nsbind"
	"nsstar/bindings/internal/row"
	"nsstar/elements"
	"nsstar/elements/proxy"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
)

type sink = proxy.Sink

func sinkTable() *object.Table[sink] {
	inner := func(s *sink) *endpoint { return &s.Endpoint }
	records := func(s *sink) *elements.PacketSink { return &s.PacketSink }
	switches := object.Lift(records, nsbind.SinkParameters()[1:]...)
	for i := range switches {
		switches[i] = switches[i].Default(starlark.False)
	}
	return &object.Table[sink]{
		Name:     "ProxySink",
		Doc:      "Writes the packets that it is given to a real server, over a socket for each flow, and sends the replies as packets.",
		Base:     object.Extends(nsbind.SinkTable(), records),
		New:      newSink,
		Replaced: convert.Rewire[sink],
		Rows: slices.Concat(object.Rows{
			row.Env[sink](),
			row.Name[sink]("element_id", "The src of its packets.").Required(),
			object.Getter("destination", address(), func(_ *object.Object, s *sink) string { return s.Destination }, "The server.").Required(),
		}, socketParams(inner), switches, object.Rows{
			row.Out(func(s *sink) *elements.Base { return &s.Base }),
			row.Put[sink]("Records a packet, and writes its payload to the server."),
			sendRow((*sink).Write, "Writes a packet's payload to the server, and does not record it."),
		}, row.Process[sink](), endpointRows(inner, "responses_sent")),
	}
}

// address converts a (host, port) pair to "host:port".
func address() object.Converter[string] {
	const want = `a host and a port, such as ("localhost", 8080)`
	return object.Converter[string]{
		Type: "(host, port)",
		From: func(at object.Site, v starlark.Value) (string, error) {
			pair, err := at.In.Collect(v)
			if err != nil || len(pair) != 2 {
				return "", object.WrongType(v, want)
			}
			host, err := object.String.Where("a host", func(s string) bool { return s != "" }).From(at, pair[0])
			if err != nil {
				return "", err
			}
			port, err := portNumber(1).From(at, pair[1])
			return net.JoinHostPort(host, strconv.Itoa(port)), err
		},
		To: func(_ object.Site, joined string) starlark.Value {
			host, digits, _ := net.SplitHostPort(joined) // From has joined them.
			port, _ := strconv.Atoi(digits)
			return starlark.Tuple{starlark.String(host), starlark.MakeInt(port)}
		},
	}
}

func newSink(self *object.Object, args object.Args) (*sink, error) {
	w, err := checkArguments(self, args)
	if err != nil {
		return nil, err
	}
	s, err := proxy.NewSink(w.Network, protocolArg(args), args.Text(args.Index("destination")))
	if err != nil {
		return nil, raise.OSError.Errorf("%v", err)
	}
	attend(w, &s.Endpoint, func() string {
		packets, bytes := 0, 0.0
		for _, r := range s.Records() {
			packets, bytes = packets+r.Packets, bytes+r.Bytes.Float
		}
		return fmt.Sprintf("%v: packets received %d (%.0f bytes), sent %d, resent %d", s.Identity(), packets, bytes, s.Sent, s.Resent)
	})
	return convert.Adopt(self, w, s), nil
}
