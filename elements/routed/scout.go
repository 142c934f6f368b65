package routed

import (
	"unsafe"

	"nsstar/elements"
	"nsstar/kernel"
)

// What a hop reads is at the start of its trip and of its channel. These are the
// bytes to fetch ahead; see [nsstar/kernel/site.Scout].
const (
	tripBytes    = int(unsafe.Offsetof(Trip{}.payload))
	channelBytes = int(unsafe.Offsetof(Channel{}.meter) + unsafe.Offsetof(meter{}.interval))
	deviceBytes  = int(unsafe.Offsetof(Device{}.Base))
	inletBytes   = int(unsafe.Offsetof(inlet{}.lanes))
)

// Scout implements [nsstar/kernel/site.Scout].
func (t *Trip) Scout() {
	switch {
	case t.ends:
		kernel.Prefetch(t, int(unsafe.Sizeof(*t)))
		kernel.Prefetch(t.Packet, int(unsafe.Sizeof(elements.Packet{})))
		kernel.Prefetch(t.connection, int(unsafe.Sizeof(Connection{})))
		kernel.Prefetch(t.to, deviceBytes)
		kernel.Prefetch(t.channel.back, channelBytes)
	case t.inlet != nil:
		kernel.Prefetch(t.inlet, inletBytes)
	}
}

func (w *wake) Scout() {
	kernel.Prefetch(w, channelBytes)
	if w.fifo.Head != nil {
		kernel.Prefetch(w.fifo.Head, tripBytes)
	}
}

// switching is a router as a [nsstar/kernel/site.Resident].
type switching Device

func (s *switching) Wake(events int) {
	if events < len(s.channels) {
		return
	}
	kernel.Prefetch(unsafe.SliceData(s.fib.hops), 8*len(s.fib.hops))
	if len(s.fib.byHub) <= 16*events {
		kernel.Prefetch(unsafe.SliceData(s.fib.byHub), 4*len(s.fib.byHub))
	}
	for _, c := range s.channels {
		kernel.Prefetch(c, channelBytes)
	}
}
