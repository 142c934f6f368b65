package report_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"nsstar/runtime"
	"nsstar/runtime/report"
	"nsstar/stdlib/object"
)

// A program has a script's run write its flow table.
func Example() {
	const script = `
load("ns", "DistPacketGenerator", "PacketSink")
load("simpy", "Environment")

env = Environment()
source = DistPacketGenerator(env, "host", lambda: 1, lambda: 1000, finish = 12)
source.out = PacketSink(env)
env.run()
`
	dir, _ := os.MkdirTemp("", "example")
	defer func() { _ = os.RemoveAll(dir) }()
	path := filepath.Join(dir, "flows.csv")

	files, _ := report.New(report.Options{FlowsPath: path})
	cause := runtime.Run(context.Background(), runtime.Options{Path: "source.star", Source: []byte(script), Setup: func(in *object.Interp) error {
		files.Attach(in)
		return nil
	}})
	if err := files.Write(cause); err != nil {
		fmt.Println(err)
	}

	table, _ := os.ReadFile(path)
	for row := range strings.Lines(string(table)) {
		fmt.Println(strings.Split(row, ",")[:3])
	}
	// Output:
	// [flow_id packets_sent packets_delivered]
	// [0 12 12]
}
