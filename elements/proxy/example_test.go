package proxy_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"

	"nsstar/elements"
	"nsstar/elements/proxy"
	"nsstar/kernel"
	"nsstar/kernel/random"
)

// A web page crosses 10 ms of simulated wire each way.
func Example() {
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "hello") }))
	defer site.Close()

	network := elements.NewNetwork(kernel.NewEnv(kernel.Int(0)), random.New(1))
	client := must(proxy.Listen(network, proxy.TCP, "127.0.0.1:0"))
	defer client.Close()
	server := must(proxy.NewSink(network, proxy.TCP, site.Listener.Addr().String()))
	defer server.Close()
	there, back := elements.NewWire(network, elements.Fixed(0.01)), elements.NewWire(network, elements.Fixed(0.01))
	client.Out, there.Out, server.Out, back.Out = there, server, back, client

	go func() {
		defer network.Visit(network.Stop)
		reply := must(http.Get("http://" + client.Address.String()))
		defer reply.Body.Close()
		fmt.Printf("%s\n", must(io.ReadAll(reply.Body)))
	}()
	if err := network.Run(); err != nil {
		fmt.Println(err)
	}
	// Output: hello
}
