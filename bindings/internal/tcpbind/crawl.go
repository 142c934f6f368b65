package tcpbind

import "nsstar/stdlib/object"

// crawlHoles is how many holes of one flight must each have cost a timeout before the user is told.
const crawlHoles = 3

// A crawl notices a sender that repairs a burst of losses one timeout at a time.
// That is ns.py's behaviour, but it passes for a property of the controller.
type crawl struct {
	end     int // of the flight at the first timeout
	lastAck int // at the latest timeout
	holes   int
}

func (w *crawl) noteTimeout(in *object.Interp, c *connection) {
	switch {
	case c.FullRecovery:
	case c.LastAck >= w.end:
		*w = crawl{end: c.NextSeq, lastAck: c.LastAck, holes: 1}
	case c.LastAck > w.lastAck:
		w.lastAck = c.LastAck
		if w.holes++; w.holes == crawlHoles {
			in.Warn("a TCP flow has stalled: after a burst of losses, ns.py's TCP resends one segment for each timeout, and doubles the timeout. " +
				"To recover as real TCP does, set sender.full_recovery = True and sender.whole_segments = True")
		}
	}
}
