package pcap

import (
	"encoding/binary"
	"math"
	"math/bits"

	"nsstar/elements"
)

const maxWindowScale = 14 // RFC 7323, 2.3

// onWire numbers bytes from 1, as the SYN has the number 0.
func onWire(seq int) uint32 { return uint32(1 + seq) }

// nspyHeader returns the header for a packet of ns.py's TCP, and the bytes of its payload.
func nspyHeader(p *elements.Packet, size int) (header segment, payload int) {
	header = segment{seq: onWire(0), ack: onWire(0), flags: elements.ACK, window: math.MaxUint16}
	if p.Kind == elements.KindAck {
		header.ack = onWire(p.Ack)
		return header, 0
	}
	seq, _ := p.ID.Number()
	header.seq = onWire(seq)
	return header, size
}

func (c *connection) header(p *elements.Packet) segment {
	has := func(flag elements.Flags) bool { return p.Flags&flag != 0 }
	h := segment{seq: onWire(p.Seq), flags: p.Flags & (elements.SYN | elements.ACK | elements.PSH | elements.ECE | elements.CWR)}
	window, scale := p.Window, min(bits.Len(uint(p.Window>>16)), maxWindowScale)
	if has(elements.ACK) {
		h.ack = onWire(p.Ack)
	}
	if has(elements.SYN) {
		h.seq, c.scaled = 0, true
		h.addOption(optionMSS, binary.BigEndian.AppendUint16(nil, uint16(min(p.Length, math.MaxUint16))))
		h.addOption(optionWindowScale, []byte{byte(scale)})
		if has(elements.SACKPermitted) {
			h.addOption(optionSACKPermitted, nil)
		}
	} else if c.scaled {
		window >>= scale
	}
	h.window = uint16(min(window, math.MaxUint16))

	// Timestamps tick in microseconds, from 1, since an echo of 0 is none.
	ticks := func(seconds float64) uint32 { return uint32(1 + int64(seconds*1e6)) }
	stamps := binary.BigEndian.AppendUint64(nil, uint64(ticks(p.Sent))<<32)
	if has(elements.ACK) {
		binary.BigEndian.PutUint32(stamps[4:], ticks(p.Echo))
	}
	if h.addOption(optionTimestamps, stamps); p.Blocks > 0 {
		var blocks []byte
		for _, b := range p.SACK[:p.Blocks] {
			blocks = binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(blocks, onWire(b.From)), onWire(b.To))
		}
		h.addOption(optionSACK, blocks)
	}
	return h
}
