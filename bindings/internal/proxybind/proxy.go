// Package proxybind is the script's view of the proxies, which connect real
// programs to a simulated network.
package proxybind

import (
	"fmt"

	"go.starlark.net/starlark"

	"nsstar/bindings/internal/convert"
	"nsstar/bindings/internal/row"
	"nsstar/bindings/internal/simpy"
	"nsstar/elements"
	"nsstar/elements/proxy"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
)

// Modules returns the modules of the two proxies.
func Modules() []*object.Module {
	return []*object.Module{
		{Name: "ns.packet.proxy_generator", Doc: "The proxy that real clients connect to.", Members: []object.Member{generatorTable()}},
		{Name: "ns.packet.proxy_sink", Doc: "The proxy that talks to a real server.", Members: []object.Member{sinkTable()}},
	}
}

type endpoint = proxy.Endpoint

// checkArguments finds all that could fail the constructor once it has opened a
// socket, and returns the environment.
func checkArguments(self *object.Object, args object.Args) (*convert.World, error) {
	if self.Interp().Sandbox {
		return nil, raise.PermissionError.Errorf("%s needs sockets, which --sandbox does not allow", self.Class().Name())
	}
	for _, name := range []string{"run", "send_to_app", "on_tcp_accept", "on_tcp_close", "remove_closed_sockets"} {
		if self.Override(name) != nil {
			return nil, raise.NotImplementedError.Errorf("%s overrides %s, which nsstar's proxies do not call; override put instead",
				self.Class().Name(), name)
		}
	}
	args.At(args.Index("element_id"))
	args.At(args.Index("packet_size"))
	return row.EnvArg(args), nil
}

// attend connects a new proxy to the run, whose end closes it. If the run is cut
// short, the script cannot print its statistics, so summary does.
func attend(w *convert.World, e *endpoint, summary func() string) {
	in := w.Object.Interp()
	e.Warn = func(line string) { fmt.Fprintln(in.Stderr, "warning:", line) }
	e.Bytes = payloadBytes
	simpy.WarnWhenLate(w)
	in.AtExit(func() error {
		if e.Close(); in.Poll() != nil {
			fmt.Fprintln(in.Stderr, summary())
		}
		return nil
	})
}

func payloadBytes(payload any) ([]byte, bool) {
	if v, ok := payload.(starlark.Bytes); ok {
		return append([]byte{}, v...), true // An empty payload is not a nil one.
	}
	return nil, payload == starlark.None
}

func portNumber(lowest int) object.Converter[int] {
	return object.Int.Where(fmt.Sprintf("a port from %d to 65535", lowest), func(n int) bool { return n >= lowest && n <= 65535 })
}

func protocolArg(args object.Args) proxy.Protocol {
	return proxy.Protocol(args.Text(args.Index("protocol")))
}

// socketParams are the parameters packet_size and protocol.
func socketParams[T any](inner func(*T) *endpoint) object.Rows {
	size := object.Int.Where("at least one byte", func(n int) bool { return n > 0 })
	protocol := object.String.Where(`"tcp" or "udp"`, func(s string) bool { return s == string(proxy.TCP) || s == string(proxy.UDP) })
	return object.Lift(inner,
		object.Field("packet_size", size, func(e *endpoint) *int { return &e.PacketSize },
			"The most bytes of a TCP stream in one packet. A datagram is never cut.").Default(starlark.MakeInt(proxy.DefaultPacketSize)),
		object.Getter("protocol", protocol, func(_ *object.Object, e *endpoint) string { return string(e.Protocol) },
			`"tcp" or "udp".`).Default(starlark.String(proxy.TCP)),
	)
}

func sendRow[T any, P convert.Built[T]](send func(P, *elements.Packet), doc string) object.Row {
	return object.Method("send_to_app", object.Rows{object.Arg("packet", convert.Packet())},
		func(_ *object.Object, p *T, args object.Args) (starlark.Value, error) {
			send(p, convert.Enter(args.In, P(p), object.Get[*elements.Packet](args, 0)))
			return nil, nil
		}, doc)
}

// endpointRows are the rest of what both proxies have. sent names the count of packets.
func endpointRows[T any](inner func(*T) *endpoint, sent string) object.Rows {
	timeout := object.Float.Where("more than zero seconds", func(x float64) bool { return x > 0 })
	return object.Lift(inner,
		object.Getter(sent, object.Int, func(_ *object.Object, e *endpoint) int { return e.Sent },
			"The packets that it has made: those with data, and one to end each TCP stream."),
		object.Getter("packets_resent", object.Int, func(_ *object.Object, e *endpoint) int { return e.Resent },
			"The TCP packets that it has sent again. Not in ns.py."),
		object.Getter("open_flows", object.Int, func(_ *object.Object, e *endpoint) int { return e.Flows() },
			"The open connections, or the UDP flows that have not expired. Not in ns.py."),
		object.Field("idle_timeout", timeout, func(e *endpoint) *float64 { return &e.IdleTimeout },
			"The seconds of silence after which a UDP flow is forgotten; 60 at first. Not in ns.py."),
		object.Getter("closed", object.Bool, func(_ *object.Object, e *endpoint) bool { return e.Closed() }, "Whether close has been called."),
		object.Method("close", nil, func(_ *object.Object, e *endpoint, _ object.Args) (starlark.Value, error) {
			e.Close()
			return nil, nil
		}, "Closes its sockets, and keeps its statistics. The end of the script does so too."),
	)
}
