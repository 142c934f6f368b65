package proxy

const (
	// initialWindow, in bytes, is generous so that a short exchange sees the
	// modelled network and nothing else.
	initialWindow = 512 << 10
	// queueingSlack is the seconds of extra transit that do not count as queueing.
	queueingSlack = 0.001
)

// window limits the bytes that a stream has in the network. It grows until
// packets queue or overflow, so a path is kept busy but is not flooded.
type window struct {
	size     float64
	inFlight int
	fastest  float64 // the least transit in seconds; negative until there is one
	// filledBy is the serial of the latest transmission that left the window
	// full. Only packets up to it were held back by the window, and can grow it.
	filledBy int
	// congested is set by the first overflow, and ends the doubling.
	congested bool
}

func newWindow() window { return window{size: initialWindow, fastest: -1} }

func (w *window) open() bool { return w.inFlight == 0 || float64(w.inFlight) < w.size }

func (w *window) sent(serial, bytes int) {
	if w.inFlight += bytes; !w.open() {
		w.filledBy = serial
	}
}

// arrived takes in a packet's transit time.
func (w *window) arrived(serial, bytes int, transit float64) {
	if w.fastest < 0 || transit < w.fastest {
		w.fastest = transit
	}
	switch queueing := transit > 2*w.fastest+queueingSlack; {
	case serial > w.filledBy:
	case !queueing && !w.congested:
		w.size += float64(bytes)
	case !queueing || w.size < initialWindow:
		w.size += float64(bytes) * float64(bytes) / max(w.size, 1)
	}
}

// overflowed shrinks the window to what the path has just shown that it holds.
func (w *window) overflowed() {
	w.size, w.congested = min(w.size, float64(w.inFlight)), true
}

const (
	// sharedBytes is what the streams of one proxy may hold between them, from
	// reading it to having written it at the far end.
	sharedBytes = 16 << 20
	// reserveBytes is what they may hold beyond that, in equal shares.
	reserveBytes = 4 << 20
	// chunkOverhead is what a chunk costs besides its bytes.
	chunkOverhead = 512
)

// budget bounds a proxy's memory. Streams that are stuck cannot starve the
// others, each of which may go on up to its share of the reserve.
type budget struct {
	held    int
	holders int // streams that hold something
}

// allows reports whether a stream that holds some bytes may read more.
func (b *budget) allows(held int) bool {
	return held == 0 || b.held < sharedBytes || b.held < sharedBytes+reserveBytes && held < reserveBytes/b.holders
}

// change adds to what one stream holds.
func (b *budget) change(held *int, by int) {
	if *held == 0 {
		b.holders++
	}
	*held += by
	b.held += by
	if *held == 0 {
		b.holders--
	}
}
