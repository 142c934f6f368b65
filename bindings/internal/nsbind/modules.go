// Package nsbind shows ns.py's elements to scripts, under ns.py's module paths.
package nsbind

import (
	"slices"

	"nsstar/bindings/internal/convert"
	"nsstar/stdlib/object"
)

// Modules returns the modules of packets, sources, sinks, queues and switches.
func Modules() []*object.Module {
	return slices.Concat([]*object.Module{
		module("ns.packet.packet", "Packets.", convert.PacketTable()),
		module("ns.packet.dist_generator", "A source with random sizes and gaps.", distGeneratorTable()),
		module("ns.packet.sink", "The end of a packet's journey.", SinkTable()),
		module("ns.port.port", "A FIFO queue with a bit rate.", PortTable()),
		module("ns.port.wire", "Propagation delay and loss.", wireTable()),
		module("ns.demux.flow_demux", "Splitting by flow number.", flowDemuxTable()),
		module("ns.demux.fib_demux", "Splitting by a table.", FIBDemuxTable()),
		module("ns.switch.switch", "Switches.", simpleSwitchTable()),
	})
}

func module(name, doc string, members ...object.Member) *object.Module {
	return &object.Module{Name: name, Doc: doc, Members: members}
}
