package nspy

import (
	"math"

	"nsstar/elements"
	"nsstar/kernel"
	"nsstar/transport"
)

// DefaultAckOffset is what a receiver adds to a flow's number to make that of its ACKs.
const DefaultAckOffset = 10000

// duplicateThreshold is the duplicate ACK that signals a loss (RFC 5681, 3.2).
const duplicateThreshold = 3

// maxSegmentsAtOnce is how many segments of an endless flow may leave with no
// time passing before the run is taken to be stuck.
const maxSegmentsAtOnce = 1_000_000

// Segment is a range of bytes that has been sent and is not yet acknowledged.
type Segment struct {
	Seq, Size           int
	FirstSent, LastSent kernel.Num
	Resends             int
	// Trimmed is set when an ACK has covered the front of what was sent.
	Trimmed bool
	// Snapshot is a PacedSender's record of the latest transmission.
	Snapshot Snapshot
}

// Rules are the steps of real TCP that ns.py leaves out. A new sender follows
// them all; with none, it sends exactly what ns.py sends.
type Rules struct {
	// WholeSegments waits until the window has room for all of the next segment
	// (RFC 1122, 4.2.3.4). Otherwise a window that is no multiple of the MSS cuts
	// a segment short, and as each ACK frees as much as it covers, the fragments
	// persist and multiply.
	WholeSegments bool
	// FullRecovery follows RFC 5681 and RFC 6582: after a timeout all that is
	// outstanding is resent as the window opens, and a partial ACK deflates the
	// window and does not put the timer off again. Otherwise a burst of losses
	// takes minutes to repair.
	FullRecovery bool
	// ValidateWindow keeps a window that the application does not use from
	// growing, and restarts it after a silence; see [Usage].
	ValidateWindow bool
}

// Connection is the reliable half of a sender: what is outstanding, the round
// trip, the retransmission timer and the state of recovery. Sequence numbers
// count bytes from zero.
type Connection struct {
	elements.Base
	Flow       *Flow
	Controller Controller
	MSS        int
	// AckOffset must equal the receiver's. At zero, ACKs bear the flow's own ID,
	// which then need not be a number.
	AckOffset int
	Rules
	// OnEvent, if set, hears what the network's observers hear of this connection.
	OnEvent func(Event)
	// OnWake, if set, is called when the window may have opened.
	OnWake func()
	// OnExpiry is called when the timer expires. It starts as the sender's Timeout.
	OnExpiry func()

	LastAck   int // SND.UNA, and so the bytes that are acknowledged
	NextSeq   int // SND.NXT
	Written   int // by the application
	LastWrite kernel.Num

	Outstanding kernel.Ring[Segment] // oldest first
	Duplicates  int                  // ACKs in a row that repeated LastAck
	// RecoverySeq is the ACK that will end fast recovery, and zero outside it.
	RecoverySeq int
	RTT         RTTEstimator
	Timer       RetransmitTimer

	Retransmissions, Timeouts int
	StartedAt                 float64
	FinishedAt                float64 // if Finished
	Finished, Stopped         bool

	gate       gate
	holes      holes
	full       newRenoState
	validation validation
	closed     bool // no new data will be sent

	described *transport.Description // nil until it is observed
	audience  transport.Audience
	port      uint32 // tells apart senders that share a flow ID

	burstTime float64
	burst     int // segments sent at burstTime
}

// sender is what a Connection needs of the sender that embeds it.
type sender interface {
	elements.Component
	kernel.Handler
	Timeout()
	// fillHole resends the oldest segment after a partial ACK.
	fillHole()
}

func (c *Connection) init(net *elements.Network, self sender, kind string, flow *Flow, cc Controller) {
	c.Init(net, self, kind)
	c.port = uint32(len(net.Nodes()))
	c.Flow, c.Controller, c.MSS, c.AckOffset = flow, cc, cc.SegmentSize(), DefaultAckOffset
	c.RTT, c.LastWrite, c.OnExpiry = NewRTTEstimator(), net.Stamp(), self.Timeout
	c.Rules = Rules{WholeSegments: true, FullRecovery: true, ValidateWindow: true}
	of := owner{net.Env, c.Identity()}
	c.Timer.init(of, func() { c.OnExpiry() })
	c.gate.init(of, self)
	c.holes = holes{owner: of, conn: c, sender: self}
}

// Conn returns c, for code that takes either kind of sender.
func (c *Connection) Conn() *Connection { return c }

// InFlight returns the bytes that are sent and not acknowledged. A resent byte counts once.
func (c *Connection) InFlight() int { return c.NextSeq - c.LastAck }

// Window returns the congestion window in bytes.
func (c *Connection) Window() float64 { return c.Controller.Window() }

// Stop abandons the flow: nothing more is sent or resent, and ACKs are ignored.
func (c *Connection) Stop() {
	if c.Stopped || c.Finished {
		return
	}
	c.Stopped, c.closed = true, true
	c.Timer.stop()
	c.gate.deadline.Stop()
	c.report(Stopped)
}

// Wake has the sender look at its window again, as every ACK does.
func (c *Connection) Wake() {
	if c.gate.signal(); c.OnWake != nil {
		c.OnWake()
	}
}

// Woken reports whether the sender has yet to act on a call of Wake.
func (c *Connection) Woken() bool { return c.gate.token }

func (c *Connection) oldest() *Segment { return c.Outstanding.At(0) }

func (c *Connection) idle() bool { return c.Outstanding.Len() == 0 }

func (c *Connection) start() {
	c.StartedAt = c.Net.Now()
	c.report(Started)
}

// open reports whether new data may still be sent. It closes the connection if not.
func (c *Connection) open() bool {
	if !c.closed && (c.Flow.over(c.Net.Now()) || c.Flow.spent(c.NextSeq)) {
		c.close()
	}
	return !c.closed
}

func (c *Connection) close() {
	c.closed = true
	c.Identity().Finish()
	c.checkFinished()
}

func (c *Connection) checkFinished() {
	if c.idle() && !c.Finished && !c.Stopped && (c.closed || c.Flow.spent(c.LastAck)) {
		c.Finished, c.FinishedAt = true, c.Net.Now()
		c.report(Finished)
	}
}

// windowBytes returns the whole bytes of the window.
func (c *Connection) windowBytes() int {
	window := c.Controller.Window()
	if math.IsNaN(window) {
		c.Identity().Failf("the congestion window (cwnd) is nan, want a number of bytes")
	}
	return wholeBytes(max(0, window))
}

// sendable returns the size of the next new segment, or zero if it must wait for the window.
func (c *Connection) sendable() int {
	if c.idle() {
		c.resume()
	}
	size, room := min(c.MSS, c.Written-c.NextSeq), c.repair().window()-c.InFlight()
	if room < size && c.WholeSegments && !c.idle() {
		return 0
	}
	return max(0, min(size, room))
}

// drawBurst returns the bytes of the application's next write.
func (c *Connection) drawBurst() int {
	if c.Flow.Burst == nil {
		return c.Flow.cut(c.Written, c.MSS)
	}
	burst := c.Flow.Burst.Sample()
	if !(burst.Float >= 1) || math.IsInf(burst.Float, 1) {
		c.Identity().Failf("size_dist gave %v, want a finite size of at least one byte", burst)
	}
	return c.Flow.cut(c.Written, wholeBytes(burst.Float))
}

// add makes the next bytes of the flow an outstanding segment.
func (c *Connection) add(size int) *Segment {
	now := c.Net.Stamp()
	if now.Float != c.burstTime {
		c.burstTime, c.burst = now.Float, 0
	}
	if c.burst++; c.burst > maxSegmentsAtOnce && c.Flow.Size == nil {
		c.Identity().Failf("it has sent %d segments with no time passing: give the flow a size, "+
			"the path a delay or a rate, or the controller a smaller window", maxSegmentsAtOnce)
	}
	c.Outstanding.Push(Segment{Seq: c.NextSeq, Size: size, FirstSent: now, LastSent: now})
	c.NextSeq += size
	if !c.Timer.Running {
		c.restartTimer() // later segments share the deadline of the oldest (RFC 6298, 5.1)
	}
	return c.Outstanding.At(c.Outstanding.Len() - 1)
}

// again counts another transmission of a segment.
func (c *Connection) again(segment *Segment) *Segment {
	segment.Resends++
	segment.LastSent = c.Net.Stamp()
	if !c.Stopped {
		c.Retransmissions++
		c.report(Resent)
	}
	return segment
}

// Packet returns a new packet for the segment, which is not yet counted as created.
func (c *Connection) Packet(s *Segment) *elements.Packet {
	p := c.Net.NewPacket(c.Flow.ID, s.Seq, kernel.Int(s.Size))
	p.Time, p.Src, p.Dst = s.FirstSent, c.Flow.Src, c.Flow.Dst
	p.Kind, p.Resent, p.Port = elements.KindSegment, s.Resends > 0, c.port
	return p
}

// emit sends p. Its ACK can arrive before this returns, so all else comes first.
func (c *Connection) emit(p *elements.Packet) {
	if c.Stopped {
		return // by a listener, while the event was being handled
	}
	c.validation.lastSent = c.Net.Now()
	c.Net.Emit(p, c.Identity())
	c.Forward(p)
}

func (c *Connection) restartTimer() {
	if c.idle() || c.Stopped {
		c.Timer.stop()
	} else {
		c.Timer.restart(c.RTT.RTO)
	}
}
