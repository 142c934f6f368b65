package bindings

import (
	"nsstar/bindings/internal/convert"
	"nsstar/bindings/internal/results"
	"nsstar/bindings/internal/routebind"
	"nsstar/elements"
	"nsstar/elements/routed"
	"nsstar/stdlib/object"
	"nsstar/transport/flows"
	"nsstar/transport/flowtable"
)

// OnNetwork has f called with the network of each simpy.Environment that the script makes from now on.
func OnNetwork(in *object.Interp, f func(net *elements.Network)) {
	run := convert.RunOf(in)
	run.OnWorld = append(run.OnWorld, func(w *convert.World) { f(w.Network) })
}

// AfterRuns has f called after each run or step of a network that the script made. It replaces any earlier f.
func AfterRuns(net *elements.Network, f func()) { net.Script.(*convert.World).OnRan = f }

// IsScripted reports whether a node is an element that the script wrote from nothing.
func IsScripted(node *elements.Node) bool {
	_, scripted := node.Component.(*convert.Scripted)
	return scripted
}

// RoutedFlows returns the flows of a routed network that a script has made.
func RoutedFlows(n *routed.Network) []*flows.Flow { return routebind.Flows(n).All }

// FlowStats is the name of the function that gives a script the flow table.
const FlowStats = results.FlowStats

// KeepFlowTables has the newest network and all later ones keep a flow table.
func KeepFlowTables(in *object.Interp) {
	keep := func(net *elements.Network) { _, _ = flowtable.Of(net) } // If it is too late, flow_stats says so.
	if w := convert.RunOf(in).Newest(); w != nil {
		keep(w.Network)
	}
	OnNetwork(in, keep)
}
