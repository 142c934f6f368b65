// Package nsbind shows ns.py's elements to scripts, under ns.py's module paths.
package nsbind

import (
	"slices"

	"nsstar/bindings/internal/config"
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
		importing(`random = import_("random")`,
			module("ns.port.wire", "Propagation delay and loss.", wireTable())),
		module("ns.demux.flow_demux", "Splitting by flow number.", flowDemuxTable()),
		module("ns.demux.fib_demux", "Splitting by a table.", FIBDemuxTable()),
		module("ns.switch.switch", "Switches.", simpleSwitchTable(), fairSwitchTable()),
		module("ns.packet.trace_generator", "A source that replays a file.", traceGeneratorTable()),
		importing(`random = import_("random")`,
			module("ns.port.red_port", "Random early detection.", redTable())),
		module("ns.port.monitor", "Sampling a port.", portMonitorTable()),
		importing(`choices = import_("random").choices`,
			module("ns.demux.random_demux", "Splitting by chance.", randomDemuxTable())),
		module("ns.scheduler.sp", "Static priority.", spTable()),
		module("ns.scheduler.wfq", "Weighted fair queueing.", wfqTable()),
		module("ns.scheduler.drr", "Deficit round robin.", drrTable()),
		module("ns.scheduler.virtual_clock", "Virtual Clock.", virtualClockTable()),
		module("ns.scheduler.monitor", "Sampling a scheduler.", serverMonitorTable()),
		module("ns.shaper.token_bucket", "Shaping with one bucket.", tokenBucketTable()),
		module("ns.shaper.two_rate_token_bucket", "Shaping with two buckets.", twoRateTable()),
		module("ns.utils.config", "Parameters from a YAML file.", config.Table()),
		config.YAML(),
		importing(`uniform = import_("random").uniform`,
			module("ns.utils.delayer", "Jitter and processing delay.", delayerTable(), stackDelayerTable())),
		module("ns.utils.misc", "Colour marking.", markerTable()),
		module("ns.utils.retained_store", "Sharing a buffer.", removePacketFunc()),
		module("ns.utils.splitter", "Copying packets.", splitterTable(), nWaySplitterTable()),
		module("ns.utils.taggedstore", "A store in the order of tags.", taggedStoreTable(), taggedPutTable(), taggedGetTable()),
		module("ns.utils.timer", "A timer that can be restarted.", timerTable()),
		importing(`random = import_("random").random`,
			module(paretoModule, "Heavy-tailed on/off traffic.", paretoMembers()...)),
		importing(`rand = import_("numpy.random").rand`,
			module(markovModule, "Markov chains and Markovian arrivals.", markovMembers()...)),
		module("nsstar", "", rankTable()),
	})
}

func module(name, doc string, members ...object.Member) *object.Module {
	return &object.Module{Name: name, Doc: doc, Members: members}
}

// importing gives a module a name that ns.py's imports; see [convert.Patched].
func importing(source string, m *object.Module) *object.Module {
	m.Source = source
	return m
}
