package nspy

import "nsstar/transport"

// Event is something that has happened to a [Connection].
type Event int

// The events of a connection. Its fields are up to date when each is reported.
const (
	Started      Event = iota // it may send from now on
	Acknowledged              // LastAck has advanced
	Sampled                   // RTT has a new sample
	Adjusted                  // the window may have moved without an ACK of new data
	Resent                    // a segment is about to leave again
	Finished                  // all its data is acknowledged, and no more will come
	Stopped                   // it has given up
)

// General returns the event as every transport knows it, if they do.
func (e Event) General() (event transport.Event, ok bool) {
	switch e {
	case Started:
		return transport.Started, true
	case Acknowledged:
		return transport.Acknowledged, true
	case Adjusted:
		return transport.Adjusted, true
	case Finished:
		return transport.Finished, true
	case Stopped:
		return transport.Stopped, true
	}
	return 0, false
}

// State returns what every transport tells of itself.
func (c *Connection) State() transport.State {
	return transport.State{
		Sent: c.NextSeq, Acked: c.LastAck, Window: c.Window(), RTT: c.RTT.Latest, Retransmissions: c.Retransmissions, Timeouts: c.Timeouts,
	}
}

func (c *Connection) report(event Event) {
	if c.OnEvent != nil || len(c.Net.Observers()) > 0 && event != Sampled {
		c.tell(event)
	}
}

func (c *Connection) tell(event Event) {
	if general, ok := event.General(); ok && len(c.audience.Of(c.Net)) > 0 {
		sender, state := c.description(), c.State()
		for _, o := range c.audience.Of(c.Net) {
			o.FlowEvent(sender, general, state)
		}
	}
	if c.OnEvent != nil {
		c.OnEvent(event)
	}
}

func (c *Connection) description() *transport.Description {
	if c.described == nil {
		f := c.Flow
		c.described = &transport.Description{
			ID: f.ID, Source: f.Src, Destination: f.Dst, Port: c.port, Protocol: "tcp",
			Payload: c.MSS, Size: transport.Endless, Start: c.StartedAt, EndsAtLastAck: true,
		}
		if f.Size != nil && f.Size.Float < transport.Endless && f.Finish == nil {
			c.described.Size = int(f.Size.Float)
		}
		if named, ok := c.Controller.(interface{ Name() string }); ok {
			c.described.Controller = named.Name()
		}
	}
	return c.described
}
