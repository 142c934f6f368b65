package host

import (
	"bufio"
	"fmt"
	"io"
	"sync"
	"time"

	"nsstar/stdlib/files"
	"nsstar/stdlib/raise"
)

// A Writer is a buffered stream. Its first error lasts, so Flush reports any
// write that failed. It has a lock because another goroutine flushes it while
// the script is busy, and when the script cannot be stopped.
type Writer struct {
	mu     sync.Mutex
	buffer *bufio.Writer
	timer  *time.Timer // flushes soon after a write
	armed  bool
}

func (w *Writer) lock() {
	w.mu.Lock()
	if !w.armed {
		w.armed = true
		w.timer.Reset(files.FlushDelay)
	}
}

func (w *Writer) Write(p []byte) (int, error) {
	w.lock()
	defer w.mu.Unlock()
	return w.buffer.Write(p)
}

// WriteString implements io.StringWriter.
func (w *Writer) WriteString(s string) (int, error) {
	w.lock()
	defer w.mu.Unlock()
	return w.buffer.WriteString(s)
}

// WriteByte implements io.ByteWriter.
func (w *Writer) WriteByte(c byte) error {
	w.lock()
	defer w.mu.Unlock()
	return w.buffer.WriteByte(c)
}

// Flush writes out what is buffered.
func (w *Writer) Flush() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.armed {
		w.armed = false
		w.timer.Stop()
	}
	return w.buffer.Flush()
}

func (h *Host) openStreams(stdout, stderr io.Writer) {
	if stdout == nil {
		stdout = io.Discard
	}
	if stderr == nil {
		stderr = io.Discard
	}
	w := &Writer{buffer: bufio.NewWriterSize(standardOutput{h, stdout}, 32<<10)}
	w.timer = time.AfterFunc(time.Hour, func() { _ = w.Flush() }) // A failure stops the run.
	w.timer.Stop()
	h.Stdout, h.Stderr = w, standardError{w, stderr}
}

type standardOutput struct {
	h *Host
	w io.Writer
}

func (s standardOutput) Write(p []byte) (int, error) {
	n, err := s.w.Write(p)
	if err != nil {
		err = raise.Fatal(fmt.Errorf("cannot write the output: %w", err))
		s.h.Stop(err)
	}
	return n, err
}

type standardError struct {
	stdout *Writer
	w      io.Writer
}

func (s standardError) Write(p []byte) (int, error) {
	s.stdout.mu.Lock()
	defer s.stdout.mu.Unlock()
	_ = s.stdout.buffer.Flush() // A failure stops the run.
	return s.w.Write(p)
}
