// Package proxy carries the traffic of real programs through a simulated network.
//
// A [Generator] listens on a socket and turns what its clients send into
// packets. A [Sink] takes those packets, sends their payloads to a real server,
// and turns the replies into packets that go back. Each TCP connection or UDP
// client is a flow. While a proxy is open, its network runs in real time.
//
// UDP datagrams that the network loses are lost. A TCP stream arrives whole and
// in order: the two proxies share its state in memory, so they need no
// acknowledgement packets to resend what is lost or to hold a fast sender back.
//
// All state belongs to the goroutine that runs the network. Each blocking
// socket call has a goroutine of its own, which posts its result as an event.
package proxy
