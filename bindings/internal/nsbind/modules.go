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
		module("ns.packet.packet", "Packets.", object.Deferred("Packet", convert.PacketTable)),
		module("ns.packet.dist_generator", "A source with random sizes and gaps.", object.Deferred("DistPacketGenerator", distGeneratorTable)),
		module("ns.packet.sink", "The end of a packet's journey.", object.Deferred("PacketSink", SinkTable)),
		module("ns.port.port", "A FIFO queue with a bit rate.", object.Deferred("Port", PortTable)),
		importing(`random = import_("random")`,
			module("ns.port.wire", "Propagation delay and loss.", object.Deferred("Wire", wireTable))),
		module("ns.demux.flow_demux", "Splitting by flow number.", object.Deferred("FlowDemux", flowDemuxTable)),
		module("ns.demux.fib_demux", "Splitting by a table.", object.Deferred("FIBDemux", FIBDemuxTable)),
		module("ns.switch.switch", "Switches.", object.Deferred("SimplePacketSwitch", simpleSwitchTable), object.Deferred("FairPacketSwitch", fairSwitchTable)),
		module("ns.packet.trace_generator", "A source that replays a file.", object.Deferred("TracePacketGenerator", traceGeneratorTable)),
		importing(`random = import_("random")`,
			module("ns.port.red_port", "Random early detection.", object.Deferred("REDPort", redTable))),
		module("ns.port.monitor", "Sampling a port.", object.Deferred("PortMonitor", portMonitorTable)),
		importing(`choices = import_("random").choices`,
			module("ns.demux.random_demux", "Splitting by chance.", object.Deferred("RandomDemux", randomDemuxTable))),
		module("ns.scheduler.sp", "Static priority.", object.Deferred("SPServer", spTable)),
		module("ns.scheduler.wfq", "Weighted fair queueing.", object.Deferred("WFQServer", wfqTable)),
		module("ns.scheduler.drr", "Deficit round robin.", object.Deferred("DRRServer", drrTable)),
		module("ns.scheduler.virtual_clock", "Virtual Clock.", object.Deferred("VirtualClockServer", virtualClockTable)),
		module("ns.scheduler.monitor", "Sampling a scheduler.", object.Deferred("ServerMonitor", serverMonitorTable)),
		module("ns.shaper.token_bucket", "Shaping with one bucket.", object.Deferred("TokenBucketShaper", tokenBucketTable)),
		module("ns.shaper.two_rate_token_bucket", "Shaping with two buckets.", object.Deferred("TwoRateTokenBucketShaper", twoRateTable)),
		module("ns.utils.config", "Parameters from a YAML file.", config.Table()),
		config.YAML(),
		importing(`uniform = import_("random").uniform`,
			module("ns.utils.delayer", "Jitter and processing delay.", object.Deferred("Delayer", delayerTable), object.Deferred("StackDelayer", stackDelayerTable))),
		module("ns.utils.misc", "Colour marking.", object.Deferred("TrTCM", markerTable)),
		module("ns.utils.retained_store", "Sharing a buffer.", removePacketFunc()),
		module("ns.utils.splitter", "Copying packets.", object.Deferred("Splitter", splitterTable), object.Deferred("NWaySplitter", nWaySplitterTable)),
		module("ns.utils.taggedstore", "A store in the order of tags.", object.Deferred("TaggedStore", taggedStoreTable), taggedPutTable(), taggedGetTable()),
		module("ns.utils.timer", "A timer that can be restarted.", object.Deferred("Timer", timerTable)),
		importing(`random = import_("random").random`,
			module(paretoModule, "Heavy-tailed on/off traffic.", paretoMembers()...)),
		importing(`rand = import_("numpy.random").rand`,
			module(markovModule, "Markov chains and Markovian arrivals.", markovMembers()...)),
		module("nsstar", "", object.Deferred("RankServer", rankTable)),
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
