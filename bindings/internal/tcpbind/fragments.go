package tcpbind

import "nsstar/stdlib/object"

// fragmentBatch is how many tiny segments are judged together.
const fragmentBatch = 2000

// fragments notices a sender whose window cuts its data into tiny segments. That
// is ns.py's behaviour, but it passes for a slow controller, or a slow simulator.
type fragments struct {
	count int
	since int // the sequence number at the start of the batch
}

// noteCut warns, and stops listening, once the tiny segments outnumber the whole ones that all the data would fill.
func (f *fragments) noteCut(in *object.Interp, c *connection, bytes int) {
	if 4*bytes > c.MSS {
		return
	}
	if f.count++; f.count < fragmentBatch {
		return
	}
	if (c.NextSeq-f.since)/c.MSS < f.count {
		c.OnCut = nil
		in.Warn("a TCP flow is sending thousands of tiny segments: ns.py's TCP cuts a segment to fit the window, and the pieces multiply. " +
			"To send whole segments as real TCP does, set sender.whole_segments = True")
	}
	*f = fragments{since: c.NextSeq}
}
