package elements

import "fmt"

// SimplePacketSwitch is a demux in front of a row of ports.
type SimplePacketSwitch struct {
	// Base's Out is the demux.
	Base
	// FIB is the demux's table, whose Outs are the ports.
	FIB   FIB
	Ports []*Port
}

// NewSimplePacketSwitch returns a switch with an empty table. Its ports hold
// buffer packets each, and are named name_0, name_1 and so on.
func NewSimplePacketSwitch(net *Network, name string, ports int, rate, buffer float64) *SimplePacketSwitch {
	s := &SimplePacketSwitch{FIB: FIB{Ports: map[ID]int{}, Ends: map[ID]Element{}}}
	s.Init(net, s, "SimplePacketSwitch")
	if name != "" {
		s.node.Name = Name(name)
	}
	for i := range ports {
		port := NewPort(net, rate)
		port.Limit.Float = buffer
		port.SetName(Name(fmt.Sprintf("%s_%d", name, i)))
		s.Ports, s.FIB.Outs = append(s.Ports, port), append(s.FIB.Outs, port)
	}
	s.Out = NewFIBDemux(&s.FIB)
	return s
}

// Put passes the packet to the demux.
func (s *SimplePacketSwitch) Put(p *Packet) { s.Forward(p) }
