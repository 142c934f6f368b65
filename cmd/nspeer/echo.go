package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"time"
)

// datagramPatience is how long the client waits before it takes a datagram for lost.
const datagramPatience = 3 * time.Second

func serveEcho(listener net.Listener) error {
	for {
		conn, err := listener.Accept()
		if err != nil {
			return err
		}
		go func() {
			_, _ = io.Copy(conn, conn) // A client that goes away is no fault of the server's.
			_ = conn.Close()
		}()
	}
}

func serveDatagrams(address string) error {
	socket, err := net.ListenPacket("udp", address)
	if err != nil {
		return err
	}
	fmt.Println("listening on", socket.LocalAddr())
	for buffer := make([]byte, 1<<16); ; {
		n, from, err := socket.ReadFrom(buffer)
		if err == nil {
			_, err = socket.WriteTo(buffer[:n], from)
		}
		if err != nil {
			return err
		}
	}
}

// echoLines sends one line at a time, and prints each reply with its round trip.
func echoLines(protocol, address string, input io.Reader, output io.Writer) error {
	conn, err := net.Dial(protocol, address)
	if err != nil {
		return err
	}
	defer func() { _ = conn.Close() }()
	lines, replies := bufio.NewScanner(input), bufio.NewReaderSize(conn, 1<<16)
	for lines.Scan() {
		sent := time.Now()
		if protocol == "udp" {
			_ = conn.SetReadDeadline(sent.Add(datagramPatience)) // If this fails, so does the write.
		}
		if _, err := fmt.Fprintln(conn, lines.Text()); err != nil {
			return err
		}
		switch reply, err := replies.ReadString('\n'); {
		case errors.Is(err, os.ErrDeadlineExceeded):
			fmt.Fprintln(output, "no reply in", datagramPatience)
		case errors.Is(err, io.EOF):
			return errors.New("the connection was closed")
		case err != nil:
			return err
		default:
			fmt.Fprintf(output, "%.1f ms: %s", time.Since(sent).Seconds()*1000, reply)
		}
	}
	return lines.Err()
}
