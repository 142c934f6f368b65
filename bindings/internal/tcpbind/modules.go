// Package tcpbind is the script's view of transport: flows, the two TCP senders,
// the receiver and the congestion controllers, under ns.py's module paths.
package tcpbind

import "nsstar/stdlib/object"

// Modules returns the modules of TCP.
func Modules() []*object.Module {
	type members = []object.Member
	return []*object.Module{
		{Name: "ns.flow.flow", Doc: "Flows.", Members: members{object.Deferred("Flow", FlowTable), appTypes().member()}},
		{Name: "ns.flow.cc", Doc: "Reno, and the bases of all congestion controllers.", Members: members{
			object.Deferred("CongestionControl", controlTable), object.Deferred("LossBasedCongestionControl", lossBasedTable),
			object.Deferred("TCPReno", renoTable), lossEvents().member(),
		}},
		{Name: "ns.flow.cubic", Doc: "CUBIC.", Members: members{object.Deferred("TCPCubic", cubicTable)}},
		{Name: "ns.flow.bbr", Doc: "BBR.", Members: members{object.Deferred("BBR", bbrTable), bbrStates().member(), probePhases().member()}},
		{Name: "ns.packet.rate_sample", Doc: "The measurement of delivery rate.", Members: members{object.Deferred("RateSample", rateSampleTable), deliveryTable()}},
		{Name: "ns.packet.bbr_generator", Doc: "The paced TCP sender.", Members: members{object.Deferred("BBRPacketGenerator", bbrSenderTable), pacedSegmentTable()}},
		{Name: "ns.packet.tcp_generator", Doc: "The TCP sender.", Members: members{object.Deferred("TCPPacketGenerator", tcpSenderTable), segmentTable()}},
		{Name: "ns.packet.tcp_sink", Doc: "The TCP receiver.", Members: members{object.Deferred("TCPSink", receiverTable)}},
		{Name: "nsstar", Members: members{object.Deferred("TCPFast", fastTable)}},
		{Name: "nsstar.routing", Members: members{object.Deferred("TCPFast", fastTable)}},
	}
}
