package elements

// A Recorder is a component whose memory grows with what it records.
type Recorder interface {
	Component
	// Recorded returns how many numbers it holds.
	Recorded() int
}

// Recorded implements [Recorder].
func (s *PacketSink) Recorded() (n int) {
	for _, r := range s.records {
		n += r.Arrivals.Len() + r.Waits.Len() + r.Sizes.Len() + r.Times.Len() + r.Trails.times.Len()
	}
	return n
}

// Recorded implements [Recorder].
func (g *DistPacketGenerator) Recorded() int { return g.Times.Len() + g.Sizes.Len() }

// Recorded implements [Recorder].
func (g *TracePacketGenerator) Recorded() int { return g.Times.Len() + g.Sizes.Len() }

// Recorded implements [Recorder].
func (m *PortMonitor) Recorded() int { return m.Packets.Len() + m.Bytes.Len() }

// Recorded implements [Recorder].
func (m *ServerMonitor) Recorded() (n int) {
	for _, class := range m.classes {
		samples := m.Samples(class)
		n += samples.Packets.Len() + samples.Bytes.Len()
	}
	return n
}
