package results

import (
	"os"

	"go.starlark.net/starlark"

	"nsstar/bindings/internal/convert"
	"nsstar/bindings/internal/row"
	"nsstar/elements"
	"nsstar/elements/pcap"
	"nsstar/stdlib"
	"nsstar/stdlib/object"
	"nsstar/transport/nspy"
)

// captures holds a run's open captures, by real path.
type captures struct{ open map[string]*pcap.Capture }

func openCapture(in *object.Interp, path string) (*pcap.Capture, error) {
	all := object.State[captures](in)
	if c := all.open[in.Files().Real(path)]; c != nil {
		return c, nil
	}
	file, err := in.Files().Write(path, os.O_TRUNC)
	if err != nil {
		return nil, err
	}
	c, err := pcap.NewCapture(file)
	if err != nil {
		return nil, err
	}
	if all.open == nil {
		all.open = map[string]*pcap.Capture{}
	}
	c.AckOffset, all.open[in.Files().Real(path)] = nspy.DefaultAckOffset, c
	return c, nil
}

func tapTable() *object.Table[pcap.Tap] {
	type tap = pcap.Tap
	return &object.Table[tap]{
		Name: "PcapTap",
		Doc:  "Passes packets on at once, and writes them to a capture for Wireshark. Taps with the same path share the file.",
		New: func(self *object.Object, args object.Args) (*tap, error) {
			w := row.EnvArg(args)
			c, err := openCapture(args.In, args.Text(1))
			if err != nil {
				return nil, err
			}
			t := convert.Adopt(self, w, pcap.NewTap(w.Network, c))
			return t, nil
		},
		Replaced: convert.Rewire[tap],
		Rows: object.Rows{
			row.Env[tap](),
			object.Param("path", stdlib.Path(), "The file, which appears when the script ends."),
			row.Out(func(t *tap) *elements.Base { return &t.Base }).Default(starlark.None),
			object.Field("packets_received", object.Int, func(t *tap) *int { return &t.Captured }, "The packets so far."),
			row.Put[tap]("Captures a packet and passes it on."),
		},
	}
}
