package elements

import "fmt"

// FairPacketSwitch is a demux in front of a row of schedulers. Each scheduler
// borrows the buffer of a port that takes no time to send.
type FairPacketSwitch struct {
	// Base's Out is the demux.
	Base
	// FIB is the demux's table, whose Outs are the buffers.
	FIB     FIB
	Buffers []*Port
	// Servers are the outputs: set their Out.
	Servers []*Server
}

// NewFairPacketSwitch returns a switch with an empty table, and calls newServer
// for each of its ports. The buffers hold buffer packets each, and are named
// name_0, name_1 and so on.
func NewFairPacketSwitch(net *Network, name string, ports int, buffer float64, newServer func() *Server) *FairPacketSwitch {
	s := &FairPacketSwitch{FIB: FIB{Ports: map[ID]int{}, Ends: map[ID]Element{}}}
	s.Init(net, s, "FairPacketSwitch")
	if name != "" {
		s.node.Name = Name(name)
	}
	for i := range ports {
		port := NewPort(net, 0)
		port.SetName(Name(fmt.Sprintf("%s_%d", name, i)))
		server := newServer()
		server.Borrows, server.node.Name = true, port.node.Name
		port.Limit.Float, port.Lends, port.Out = buffer, true, server
		s.Buffers, s.Servers, s.FIB.Outs = append(s.Buffers, port), append(s.Servers, server), append(s.FIB.Outs, port)
	}
	s.Out = NewFIBDemux(&s.FIB)
	return s
}

// Put passes the packet to the demux.
func (s *FairPacketSwitch) Put(p *Packet) { s.Forward(p) }
