package pcap

import (
	"encoding/binary"
	"math"

	"nsstar/elements"
)

// The layouts of the file and of the headers in it. A transport's checksum would
// cover a payload that is not there, so it stays 0.

// fileHeader is that of a little-endian pcap file of raw IP, with times in nanoseconds.
func fileHeader(snapshot uint32) (b []byte) {
	const magic, version, rawIP = 0xa1b23c4d, 4<<16 | 2, 101
	for _, word := range []uint32{magic, version, 0, 0, snapshot, rawIP} {
		b = binary.LittleEndian.AppendUint32(b, word)
	}
	return b
}

// appendRecord begins a packet of which so many bytes are stored.
func appendRecord(b []byte, now float64, stored, length int) []byte {
	seconds, fraction := math.Modf(now)
	nanos := int64(seconds)*1e9 + int64(math.Round(fraction*1e9))
	for _, word := range [...]int64{nanos / 1e9, nanos % 1e9, int64(stored), int64(length)} {
		b = binary.LittleEndian.AppendUint32(b, uint32(word))
	}
	return b
}

func appendWords(b []byte, words ...uint16) []byte {
	for _, word := range words {
		b = binary.BigEndian.AppendUint16(b, word)
	}
	return b
}

type address uint32

const protocolTCP, protocolUDP = 6, 17

// ipv4 is the header of RFC 791, with no options.
type ipv4 struct {
	service, protocol uint8
	id                uint16
	length            int
	from, to          address
}

func (h ipv4) appendTo(b []byte) []byte {
	const version, ttl, checksum = 4, 64, 5
	if h.length > math.MaxUint16 {
		h.length = 0 // as with segmentation offload
	}
	words := [ipHeader / 2]uint16{
		version<<12 | ipHeader/4<<8 | uint16(h.service), uint16(h.length), h.id, 0, ttl<<8 | uint16(h.protocol), 0,
		uint16(h.from >> 16), uint16(h.from), uint16(h.to >> 16), uint16(h.to),
	}
	var sum uint32
	for _, word := range words {
		sum += uint32(word)
	}
	sum = sum&math.MaxUint16 + sum>>16
	words[checksum] = ^uint16(sum + sum>>16)
	return appendWords(b, words[:]...)
}

// appendUDP adds the header of RFC 768.
func appendUDP(b []byte, from, to uint16, length int) []byte {
	return appendWords(b, from, to, uint16(length), 0)
}

// segment is the header of RFC 9293, 3.1.
type segment struct {
	seq, ack uint32
	flags    elements.Flags
	window   uint16
	options  []byte
}

// The kinds of TCP option.
const (
	optionNoOp = 1 + iota
	optionMSS
	optionWindowScale
	optionSACKPermitted
	optionSACK
	optionTimestamps = 8
)

// addOption fills whole words, with no-ops in front as Linux has them.
func (h *segment) addOption(kind byte, data []byte) {
	length := 2 + len(data)
	for range -length & 3 {
		h.options = append(h.options, optionNoOp)
	}
	h.options = append(append(h.options, kind, byte(length)), data...)
}

func (h *segment) appendTo(b []byte, from, to uint16) []byte {
	b = binary.BigEndian.AppendUint64(appendWords(b, from, to), uint64(h.seq)<<32|uint64(h.ack))
	words := uint16(tcpHeader+len(h.options)) / 4
	return append(appendWords(b, words<<12|uint16(h.flags), h.window, 0, 0), h.options...)
}
