// Nspeer provides small real programs to put at the two ends of an emulated network.
//
//	nspeer echo-server PORT [tcp|udp]
//	nspeer echo-client PORT [tcp|udp]
//	nspeer https-server PORT
//
// All of them use the loopback address. A server at port 0 picks a free port.
package main

import (
	"errors"
	"fmt"
	"net"
	"os"
	"strconv"
)

const usage = `usage: nspeer echo-server PORT [tcp|udp]   sends back what it receives
       nspeer echo-client PORT [tcp|udp]   sends each line of its input, and times the reply
       nspeer https-server PORT            serves a page, and /bytes/N, with a self-signed certificate`

var errUsage = errors.New(usage)

func main() {
	switch err := run(os.Args[1:]); {
	case errors.Is(err, errUsage):
		fmt.Fprintln(os.Stderr, err)
		os.Exit(2)
	case err != nil:
		fmt.Fprintln(os.Stderr, "nspeer:", err)
		os.Exit(1)
	}
}

func run(args []string) error {
	if len(args) == 2 {
		args = append(args, "tcp")
	}
	if len(args) != 3 || args[2] != "tcp" && args[2] != "udp" {
		return errUsage
	}
	if _, err := strconv.ParseUint(args[1], 10, 16); err != nil {
		return fmt.Errorf("the port is %q, want a number up to 65535\n%w", args[1], errUsage)
	}
	command, address, protocol := args[0], net.JoinHostPort("127.0.0.1", args[1]), args[2]
	switch {
	case command == "echo-client":
		return echoLines(protocol, address, os.Stdin, os.Stdout)
	case command == "echo-server" && protocol == "udp":
		return serveDatagrams(address)
	case command == "echo-server":
		return listen(address, serveEcho)
	case command == "https-server" && protocol == "tcp":
		return listen(address, serveHTTPS)
	}
	return errUsage
}

func listen(address string, serve func(net.Listener) error) error {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return err
	}
	fmt.Println("listening on", listener.Addr())
	return serve(listener)
}
