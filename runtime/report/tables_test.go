package report

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"nsstar/tests/reference"
)

func TestPandasAndDuckDBReadTheTraceAndTheFlows(t *testing.T) {
	// The port takes 1.5 s for a packet and holds one, so the second is lost.
	path := script(t, `
chain(source(1, "a, b", finish = 2), Port(env, 1000 / 1.5, qlimit = 1, element_id = "uplink"), PacketSink(env))
env.run()
`)
	csv := observe(t, Options{Script: path, FlowsPath: "flows.csv", TracePath: "trace.csv"}, io.Discard)
	parquet := observe(t, Options{Script: path, FlowsPath: "flows.parquet", TracePath: "trace.parquet"}, io.Discard)
	lines := strings.Split(reference.ReadTables(t, csv.TracePath, parquet.TracePath, csv.FlowsPath, parquet.FlowsPath), "\n")
	trace := []string{
		"time_s:DOUBLE event:VARCHAR place:VARCHAR flow_id:%s flow_name:VARCHAR packet_id:BIGINT kind:VARCHAR size_bytes:DOUBLE reason:VARCHAR environment:BIGINT",
		"(0.0, 'send', 'source', None, 'a, b', 0, 'data', 125.0, None, 1)",
		"(0.0, 'enqueue', 'uplink', None, 'a, b', 0, 'data', 125.0, None, 1)",
		"(0.0, 'dequeue', 'uplink', None, 'a, b', 0, 'data', 125.0, None, 1)",
		"(1.0, 'send', 'source', None, 'a, b', 1, 'data', 125.0, None, 1)",
		"(1.0, 'drop', 'uplink', None, 'a, b', 1, 'data', 125.0, 'queue_overflow', 1)",
		"(1.5, 'deliver', 'PacketSink 0', None, 'a, b', 0, 'data', 125.0, None, 1)",
	}
	want := slices.Concat(trace, trace)
	want[0], want[len(trace)] = fmt.Sprintf(trace[0], "VARCHAR"), fmt.Sprintf(trace[0], "BIGINT") // CSV has no number to go by.
	if diff := cmp.Diff(want, lines[:2*len(trace)]); diff != "" {
		t.Errorf("the traces differ (-want +got):\n%s", diff)
	}
	flows := lines[2*len(trace):]
	if got, want := strings.Replace(flows[3], "125.0", "125", 1), flows[1]; got != want || !strings.HasPrefix(got, "('a, b', 2, 1, 1, 0, 125, ") {
		t.Errorf("got the flow %s from Parquet and %s from CSV, want 2 sent, 1 delivered and 1 dropped in both", got, want)
	}
	for _, column := range []string{"packets_sent:BIGINT", "goodput_bps:DOUBLE", "retransmissions:BIGINT", "partial:BOOLEAN"} {
		if !strings.Contains(flows[2], column) {
			t.Errorf("got the columns %s, want %s among them", flows[2], column)
		}
	}
}

func TestANameThatComesLateDoesNotUpsetAReaderOfCSV(t *testing.T) {
	const numbered = 21000
	path := script(t, fmt.Sprintf(`
load("ns", "Packet")
early, late = Port(env, 0, element_id = 7), Port(env, 0, element_id = "late")
early.out, late.out = PacketSink(env), PacketSink(env)
for n in range(%d):
    early.put(Packet(0, 100, 0, src = 1, flow_id = n))
env.run(until = 1)
late.put(Packet(1, 99.5, 0, src = "client", flow_id = "web"))
env.run()
`, numbered))
	files := observe(t, Options{Script: path, FlowsPath: "flows.csv", TracePath: "trace.csv", TracePlaces: []string{"7,late"}}, io.Discard)
	read := reference.ReadTables(t, files.TracePath, files.FlowsPath)
	for _, want := range []string{
		`(0.0, 'enqueue', 'Port "7"', 20999, None, 0,`, "(1.0, 'dequeue', 'late', None, 'web', 0,", "('web', 1, 1, 0, 0, 99.5,", "('20999', 1, 1, 0, 0, 100.0,",
	} {
		if !strings.Contains(read, want) {
			t.Errorf("the tables have no row that begins %s", want)
		}
	}
	if got, want := strings.Count(read, "\n("), 3*(numbered+1); got != want {
		t.Errorf("got %d rows, want %d", got, want)
	}
}
