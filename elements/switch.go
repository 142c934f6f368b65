package elements

import "strconv"

// SimplePacketSwitch is a demux in front of a row of ports.
type SimplePacketSwitch struct {
	// Base's Out is the demux.
	Base
	demux Demux // beside Base, since every packet reads both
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
	s.Ports, s.FIB.Outs = make([]*Port, ports), make(ByIndex, ports)
	for i := range ports {
		port := NewPort(net, rate)
		port.Limit.Float = buffer
		port.setName(net.portName(name, i))
		s.Ports[i], s.FIB.Outs[i] = port, port
	}
	s.demux.Routes, s.Out = &s.FIB, &s.demux
	s.demux.Init(nil, &s.demux, "FIBDemux")
	return s
}

// portName shares the names of the ports of switches that have none, as most in a large network do not.
func (n *Network) portName(whole string, i int) *ID {
	if whole != "" {
		return new(Name(whole + "_" + strconv.Itoa(i)))
	}
	for len(n.portNames) <= i {
		n.portNames = append(n.portNames, new(Name("_"+strconv.Itoa(len(n.portNames)))))
	}
	return n.portNames[i]
}

// Put passes the packet to the demux.
func (s *SimplePacketSwitch) Put(p *Packet) {
	if demux, ok := s.Out.(*Demux); ok {
		demux.Put(p)
	} else {
		s.Forward(p)
	}
}
