// Package rocebind adds RoCE and its controls to the module nsstar.transport.
package rocebind

import (
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"nsstar/bindings/internal/describe"
	"nsstar/bindings/internal/transportbind"
	"nsstar/kernel"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/show"
	"nsstar/transport"
	"nsstar/transport/roce"
)

// Module returns RoCE's part of nsstar.transport.
func Module() *object.Module {
	return &object.Module{Name: "nsstar.transport", Later: func() []object.Member {
		return []object.Member{roceTable(), dcqcnTable(), timelyTable(), hpccTable()}
	}}
}

func roceTable() *object.Table[describe.Native[roce.Protocol]] {
	type spec = roce.Protocol
	table := describe.Table("RoCE", "RDMA over Converged Ethernet. A sender starts at its link's rate. See docs/datacenter.md.", roce.New(roce.NewDCQCN()), nil,
		describe.Param("control", control(), func(s *spec) *roce.Control { return &s.Control },
			`"dcqcn", "timely" or "hpcc"; a DCQCN, TIMELY or HPCC with other parameters; a subclass of CongestionControl; or None for no control.`),
		describe.Param("mtu", transportbind.Bytes(1), func(s *spec) *int { return &s.MTU }, "The bytes of payload in a full packet."),
		describe.Param("header_size", transportbind.Bytes(0), func(s *spec) *int { return &s.HeaderSize }, "The bytes that each packet has besides. An ACK has as many, and at least 64."),
		describe.Param("recovery", recovery(), func(s *spec) *roce.Recovery { return &s.Recovery },
			`"go_back_n" or "selective_repeat". None is the second where routing spreads a flow over several paths, and otherwise the first.`),
		describe.Param("timeout", optional("seconds"), func(s *spec) *float64 { return &s.Timeout },
			"The time without progress after which it sends again. None is four of the longest round trips so far, and at least 1 ms, or 67 ms under PFC."),
		describe.Param("rate", optional("bits a second"), func(s *spec) *float64 { return &s.Rate }, "The fastest that it sends. None is the rate of the host's link."),
		describe.Param("window", optional("bytes"), func(s *spec) *float64 { return &s.Window }, "It sends new data only while less than this is in flight. None sets no limit."),
		describe.Param("traffic_class", class(), func(s *spec) *uint8 { return &s.Class }, "That of its packets and ACKs, from 0 to 7."))
	table.Rows = append(table.Rows, transportbind.EndpointsRow(func(d *describe.Native[spec]) transport.Protocol {
		if d.Value().Rate == 0 {
			kernel.Abort(raise.ValueError.Errorf("endpoints(): %w", roce.ErrNoRate))
		}
		return d.Value()
	}))
	return table
}

// scripted is the control of a script's class.
type scripted struct {
	roce.Adapted
	class starlark.Value
}

func control() object.Converter[roce.Control] {
	named := []roce.Control{roce.NewDCQCN(), roce.NewTIMELY(), roce.NewHPCC()}
	return object.Converter[roce.Control]{
		Type: "str, control, class or None",
		From: func(at object.Site, v starlark.Value) (roce.Control, error) {
			if c, ok := describe.Of[roce.Control](v); ok || v == starlark.None {
				return c, nil
			}
			name, _ := starlark.AsString(v)
			if _, isClass := v.(*object.Class); isClass {
				algorithm, err := transportbind.Algorithm(at.In, v)
				return &scripted{roce.Adapted{Algorithm: algorithm}, v}, err
			}
			for _, c := range named {
				if strings.EqualFold(name, c.Name()) {
					return c, nil
				}
			}
			return nil, raise.ValueError.Errorf(`got %s, want "dcqcn", "timely", "hpcc", one of their classes called, a subclass of CongestionControl, or None`, show.Brief(v))
		},
		To: func(at object.Site, c roce.Control) starlark.Value {
			if own, ok := c.(*scripted); ok {
				return own.class
			} else if slices.Contains(named, c) {
				return starlark.String(c.Name())
			}
			switch c := c.(type) {
			case roce.DCQCN:
				return describe.Wrap(at.In, dcqcnTable(), c)
			case roce.TIMELY:
				return describe.Wrap(at.In, timelyTable(), c)
			case roce.HPCC:
				return describe.Wrap(at.In, hpccTable(), c)
			}
			return starlark.None
		},
	}
}

func recovery() object.Converter[roce.Recovery] {
	names := []starlark.Value{roce.Automatic: starlark.None, roce.GoBackN: starlark.String("go_back_n"), roce.SelectiveRepeat: starlark.String("selective_repeat")}
	return object.Converter[roce.Recovery]{
		Type: "str or None",
		From: func(_ object.Site, v starlark.Value) (roce.Recovery, error) {
			if i := slices.Index(names, v); i >= 0 {
				return roce.Recovery(i), nil
			}
			return 0, raise.ValueError.Errorf(`got %s, want "go_back_n", "selective_repeat" or None`, show.Brief(v))
		},
		To: func(_ object.Site, r roce.Recovery) starlark.Value { return names[r] },
	}
}

func class() object.Converter[uint8] {
	whole := transportbind.Class()
	return object.Converter[uint8]{
		Type: whole.Type,
		From: func(at object.Site, v starlark.Value) (uint8, error) {
			n, err := whole.From(at, v)
			return uint8(n), err
		},
		To: func(_ object.Site, n uint8) starlark.Value { return starlark.MakeInt(int(n)) },
	}
}
