package elements

import "nsstar/kernel"

// PacketSink takes packets out of the network, and keeps a record for each flow.
type PacketSink struct {
	Base
	// RecordArrivals keeps the time of each arrival or, without
	// AbsoluteArrivals, the time since the one before.
	RecordArrivals, AbsoluteArrivals bool
	// RecordWaits keeps each packet's delay, size, creation time and hops.
	RecordWaits bool
	// ByFlow keys the records by a packet's Flow. Otherwise its Src is the key.
	ByFlow bool
	// Mirror, if set, keeps the records in step with a caller's own.
	Mirror Mirror

	latest    *SinkRecord
	latestKey ID
	byKey     IDMap[*SinkRecord]
	records   []*SinkRecord
}

// A Mirror is told before and after a packet is added to a record.
type Mirror interface {
	Before(r *SinkRecord)
	After(r *SinkRecord)
}

// SinkRecord is what a sink has seen of one flow.
type SinkRecord struct {
	Packets     int
	Bytes       kernel.Num
	First, Last kernel.Num // arrival times
	// OnNext, if set, is called once, as the next packet is about to be added.
	OnNext func()
	Key    ID

	Arrivals, Waits, Sizes, Times Series
	Trails                        Trails
}

// NewPacketSink returns a sink that records everything.
func NewPacketSink(net *Network) *PacketSink {
	s := new(PacketSink)
	s.InitSink(net, s, "PacketSink")
	return s
}

// InitSink sets up the sink that is embedded in self.
func (s *PacketSink) InitSink(net *Network, self Component, kind string) {
	s.Init(net, self, kind)
	s.RecordArrivals, s.AbsoluteArrivals, s.RecordWaits, s.ByFlow = true, true, true, true
}

// Records returns the records, oldest first.
func (s *PacketSink) Records() []*SinkRecord { return s.records }

// Find returns the record for a key, or nil.
func (s *PacketSink) Find(key ID) *SinkRecord {
	if r := s.byKey.Find(key); r != nil {
		return *r
	}
	return nil
}

// Record returns the record for a key, which it starts if there is none.
func (s *PacketSink) Record(key ID) *SinkRecord {
	if r := s.byKey.Find(key); r != nil {
		return *r
	}
	if r := s.Find(s.Net.twin(key)); r != nil {
		return *s.byKey.Add(key, r)
	}
	zero := kernel.Int(0)
	r := &SinkRecord{Key: key, Bytes: zero, First: zero, Last: zero}
	s.byKey.Add(key, r)
	s.records = append(s.records, r)
	return r
}

// Put records the packet, and counts it as delivered.
func (s *PacketSink) Put(p *Packet) {
	if s.latest != nil && s.ByFlow && s.latestKey == p.Flow && s.Mirror == nil && p.net == s.Net {
		s.add(p, s.latest)
	} else {
		s.Note(p)
	}
	p.Deliver(s.node)
}

// Note records the packet's arrival, and leaves the packet with the caller.
func (s *PacketSink) Note(p *Packet) {
	s.CheckOrigin(p)
	key := p.Flow
	if !s.ByFlow {
		key = p.Src
	}
	if s.latest == nil || s.latestKey != key {
		s.latest, s.latestKey = s.Record(key), key
	}
	if s.Mirror != nil {
		s.addMirrored(p, s.latest)
	} else {
		s.add(p, s.latest)
	}
}

func (s *PacketSink) addMirrored(p *Packet, r *SinkRecord) {
	s.Mirror.Before(r)
	defer s.Mirror.After(r)
	s.add(p, r)
}

func (s *PacketSink) add(p *Packet, r *SinkRecord) {
	if tell := r.OnNext; tell != nil {
		r.OnNext = nil
		tell()
	}
	now := s.Net.Stamp()
	if s.RecordWaits {
		if wait := now.Sub(p.Time); !r.Waits.fits(wait) {
			r.Waits.Append(wait)
		}
		if !r.Sizes.fits(p.Size) {
			r.Sizes.Append(p.Size)
		}
		if !r.Times.fits(p.Time) {
			r.Times.Append(p.Time)
		}
		if !r.Trails.addEmpty(p) {
			r.Trails.Add(p)
		}
	}
	if arrival := now; s.RecordArrivals {
		if !s.AbsoluteArrivals {
			arrival = now.Sub(r.Last)
		}
		if !r.Arrivals.fits(arrival) {
			r.Arrivals.Append(arrival)
		}
	}
	if r.Packets == 0 {
		r.First = now
	}
	r.Last = now
	if s.Debug {
		s.log(p, r)
	}
	r.Packets++
	r.Bytes = r.Bytes.Add(p.Size)
}

func (s *PacketSink) log(p *Packet, r *SinkRecord) {
	const window = 10 // packets
	s.Net.Logf("At time %.2f, packet %v in flow %v arrived.", s.Net.Now(), p.ID, p.Flow)
	if !s.RecordWaits || min(r.Sizes.Len(), r.Times.Len(), r.Waits.Len()) < window {
		return
	}
	var bytes float64
	for back := window - 1; back > 0; back-- {
		bytes += r.Sizes.At(r.Sizes.Len() - back).Float
	}
	began := r.Times.At(r.Times.Len()-window).Float + r.Waits.At(r.Waits.Len()-window).Float
	if elapsed := s.Net.Now() - began; elapsed > 0 {
		s.Net.Logf("Average throughput (last %d packets): %.2f bytes/second.", window, bytes/elapsed)
	}
}
