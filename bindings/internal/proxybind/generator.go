package proxybind

import (
	"fmt"
	"net"
	"net/netip"
	"slices"
	"strconv"

	"go.starlark.net/starlark"

	"nsstar/bindings/internal/convert"
	"nsstar/bindings/internal/row"
	"nsstar/elements"
	"nsstar/elements/proxy"
	"nsstar/stdlib/hashed"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
)

type generator = proxy.Generator

func generatorTable() *object.Table[generator] {
	inner := func(g *generator) *endpoint { return &g.Endpoint }
	base := func(g *generator) *elements.Base { return &g.Base }
	return &object.Table[generator]{
		Name:     "ProxyPacketGenerator",
		Doc:      "Listens on a real socket, sends what its clients write as packets, and writes to them the packets that it is given.",
		New:      newGenerator,
		Replaced: convert.Rewire[generator],
		Rows: slices.Concat(object.Rows{
			row.Env[generator](),
			row.Name[generator]("element_id", "The src of its packets.").Required(),
			object.Getter("listen_port", portNumber(0), func(_ *object.Object, g *generator) int { return int(g.Address.Port()) },
				"Where it listens. For 0 the system picks a port, which this then gives.").Default(starlark.MakeInt(3000)),
		}, socketParams(inner), object.Rows{
			row.Debug(base),
			object.Getter("listen_host", object.String, func(_ *object.Object, g *generator) string { return g.Address.Addr().Unmap().String() },
				`The address that it listens on; "0.0.0.0" lets other machines connect. Not in ns.py.`).Default(starlark.String("127.0.0.1")).KeywordOnly(),
			object.Getter("flow_id", object.Int, func(_ *object.Object, g *generator) int { return g.LastFlow },
				"The id of the newest flow. Each connection or UDP client is a flow, and they count from 1."),
			object.Getter("sock", object.Any.Named("Listener"), func(self *object.Object, g *generator) starlark.Value {
				return object.Wrap(self.Interp().Class(listenerTable()), &listener{g})
			}, "The listening socket, which has only getsockname()."),
			row.Out(base),
			row.Put[generator]("Writes a packet's payload to the client of its flow."),
			sendRow((*generator).Put, "The same as put."),
			object.Getter("client_addresses", object.Any.Named("dict"), clientAddresses, "A copy of the (host, port) of each UDP flow's client."),
		}, row.Process[generator](), endpointRows(inner, "packets_sent")),
	}
}

func newGenerator(self *object.Object, args object.Args) (*generator, error) {
	w, err := checkArguments(self, args)
	if err != nil {
		return nil, err
	}
	address := net.JoinHostPort(args.Text(args.Index("listen_host")), strconv.Itoa(args.Int(args.Index("listen_port"))))
	g, err := proxy.Listen(w.Network, protocolArg(args), address)
	if err != nil {
		return nil, raise.OSError.Errorf("%v", err)
	}
	attend(w, &g.Endpoint, func() string {
		return fmt.Sprintf("%v: flows %d, packets sent %d, resent %d", g.Identity(), g.LastFlow, g.Sent, g.Resent)
	})
	return convert.Adopt(self, w, g), nil
}

func clientAddresses(self *object.Object, g *generator) starlark.Value {
	dict := new(hashed.Dict)
	for _, client := range g.Clients() {
		_ = dict.SetKey(convert.IDValue(self.Interp(), client.Flow), addressValue(client.Address)) // An ID is hashable.
	}
	return dict
}

func addressValue(at netip.AddrPort) starlark.Value {
	return starlark.Tuple{starlark.String(at.Addr().Unmap().String()), starlark.MakeInt(int(at.Port()))}
}

type listener struct{ of *generator }

func listenerTable() *object.Table[listener] {
	return &object.Table[listener]{Name: "Listener", Doc: "A proxy's listening socket.", Rows: object.Rows{
		object.Method("getsockname", nil, func(_ *object.Object, l *listener, _ object.Args) (starlark.Value, error) {
			return addressValue(l.of.Address), nil
		}, "Returns its address and port."),
	}}
}
