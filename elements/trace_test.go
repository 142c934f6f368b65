package elements

import (
	"fmt"
	"io"
	"runtime"
	"strings"
	"testing"

	"nsstar/kernel"
)

type trackedFile struct {
	io.Reader
	closed bool
}

func (f *trackedFile) Close() error {
	f.closed = true
	return nil
}

func replay(net *Network, trace io.Reader) (*TracePacketGenerator, *PacketSink, *trackedFile) {
	file, sink := &trackedFile{Reader: trace}, NewPacketSink(net)
	source := NewTracePacketGenerator(net, Name("replay"), "t.txt", func() (io.ReadCloser, error) { return file, nil })
	source.Out = sink
	return source, sink, file
}

func TestTraceIsShiftedAndCutAtFinish(t *testing.T) {
	net := newTestNetwork()
	source, sink, file := replay(net, strings.NewReader("0 1 0 100\n0 2 1.5 100\n0 3 1.5 100\n0 4 4 100\nnever read\n"))
	source.InitialDelay, source.Finish = kernel.Int(1), kernel.Int(5)
	checkArrivals(t, net, sink, 1, 2.5, 2.5)
	if net.Now() != 5 || !file.closed {
		t.Errorf("ended at %v with the file closed: %v; want 5 and true", net.Now(), file.closed)
	}
}

func TestTraceSurvivesAClockThatRoundsPastEqualTimes(t *testing.T) {
	net := newTestNetwork()
	_, sink, _ := replay(net, strings.NewReader("0 1 0.3 1\n0 2 0.9 1\n0 3 0.9 1\n"))
	checkArrivals(t, net, sink, 0.3, 0.9000000000000001, 0.9000000000000001)
}

func TestBadRowEndsTheRunAndNamesItsLine(t *testing.T) {
	net := newTestNetwork()
	_, _, file := replay(net, strings.NewReader("0 1 2 100\n0 2 1 100\n"))
	if err := net.Run(); err == nil || !strings.Contains(err.Error(), "t.txt:2: times are out of order") || !file.closed {
		t.Errorf("got %v with the file closed: %v; want an error at t.txt:2 and true", err, file.closed)
	}
}

// madeUpTrace reads as a trace of some number of rows, without being stored.
type madeUpTrace struct {
	row, rows int
	line      []byte
}

func (m *madeUpTrace) Read(into []byte) (int, error) {
	for len(m.line) < len(into) && m.row < m.rows {
		m.line = fmt.Appendf(m.line, "%d %d %d.%03d 1500\n", m.row%16, m.row, m.row/1000, m.row%1000)
		m.row++
	}
	if len(m.line) == 0 {
		return 0, io.EOF
	}
	n := copy(into, m.line)
	m.line = m.line[:copy(m.line, m.line[n:])]
	return n, nil
}

// replayRows returns the bytes that are still in use after a long replay.
func replayRows(t testing.TB, rows int) int64 {
	var before, after runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&before)
	net := newTestNetwork()
	_, sink, _ := replay(net, &madeUpTrace{rows: rows + 1000})
	sink.RecordArrivals, sink.RecordWaits = false, false
	runUntil(t, net, (float64(rows)-0.5)/1000)
	runtime.GC()
	runtime.ReadMemStats(&after)
	if net.Totals.Delivered != rows {
		t.Fatalf("%d packets were delivered, want %d", net.Totals.Delivered, rows)
	}
	return int64(after.HeapAlloc) - int64(before.HeapAlloc)
}

func TestTraceIsStreamed(t *testing.T) {
	if kept := replayRows(t, 100_000); kept > 200_000 {
		t.Errorf("%d bytes are in use after 100,000 rows, want a few buffers' worth", kept)
	}
}

func BenchmarkTraceOfTenMillionRows(b *testing.B) {
	for b.Loop() {
		replayRows(b, 10_000_000)
	}
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	b.ReportMetric(float64(memory.Sys)/1e6, "MB-from-the-system")
}
