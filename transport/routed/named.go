package routed

import (
	"fmt"
	"strings"

	"nsstar/elements"
	"nsstar/kernel"
	"nsstar/transport"
)

// bbrInitialWindow is in segments (RFC 6928). The other algorithms start from one.
const bbrInitialWindow = 10

// Named returns a [Config.NewSender] for "reno", "cubic", "bbr" or "fast", in
// any letter case, with segments of mss bytes.
func Named(net *elements.Network, name string, mss int) (func(*transport.Flow) Sender, error) {
	switch strings.ToLower(name) {
	case "reno":
		return func(f *transport.Flow) Sender { return transport.NewSender(net, f, transport.NewReno(mss, mss)) }, nil
	case "cubic":
		return func(f *transport.Flow) Sender { return transport.NewSender(net, f, transport.NewCubic(mss, mss)) }, nil
	case "fast":
		return func(f *transport.Flow) Sender { return transport.NewSender(net, f, transport.NewFast(mss)) }, nil
	case "bbr":
		return func(f *transport.Flow) Sender {
			bbr := transport.NewBBR(mss, kernel.Int(bbrInitialWindow*mss), transport.DefaultBBRRTT, transport.DefaultBBRTuning())
			return transport.NewPacedSender(net, f, bbr, transport.DefaultPacedRTT)
		}, nil
	}
	return nil, fmt.Errorf(`tcp_type must be "reno", "cubic", "bbr" or "fast", got %q`, name)
}
