// Package bindings is the script's view of the simulator: the modules simpy,
// ns.* and nsstar.*.
package bindings

import (
	"slices"
	"strings"

	"nsstar/bindings/internal/datacenter"
	"nsstar/bindings/internal/graphs"
	"nsstar/bindings/internal/nsbind"
	"nsstar/bindings/internal/proxybind"
	"nsstar/bindings/internal/queuebind"
	"nsstar/bindings/internal/results"
	"nsstar/bindings/internal/rocebind"
	"nsstar/bindings/internal/routebind"
	"nsstar/bindings/internal/simpy"
	"nsstar/bindings/internal/study"
	"nsstar/bindings/internal/tcpbind"
	"nsstar/bindings/internal/transportbind"
	"nsstar/bindings/internal/view"
	"nsstar/stdlib/object"
)

// Modules returns the declarations of the simulator's modules. Declarations of
// one name add up.
func Modules() []*object.Module {
	modules := slices.Concat(
		simpy.Modules(),
		study.Modules(),
		nsbind.Modules(),
		graphs.Modules(),
		[]*object.Module{view.Module(), results.Module(), queuebind.Module(), routebind.Module(), transportbind.Module(), rocebind.Module(), datacenter.Module()},
		tcpbind.Modules(),
		proxybind.Modules(),
	)
	for _, m := range modules {
		if strings.HasPrefix(m.Name, "ns.") {
			m.Sealed = "the module is built in, and its code would not use that; extend one of its classes instead"
		}
	}
	return append(modules, flat(modules))
}

// UseThreads has routed networks run on so many threads, or for 0 on as many as
// pay. With describe, the run ends with a line on each network's windows. Call
// ended if the script runs to its end, which may warn that it had no use for threads.
func UseThreads(in *object.Interp, count int, describe bool) (ended func()) {
	return routebind.UseThreads(in, count, describe)
}

// flat returns the module ns, which has the members of ns.py's modules side by side.
func flat(modules []*object.Module) *object.Module {
	ns := &object.Module{Name: "ns", Doc: "The classes and functions of all ns.* modules but ns.topos, in one place."}
	for _, m := range modules {
		if strings.HasPrefix(m.Name, "ns.") && !strings.HasPrefix(m.Name, "ns.topos") {
			ns.Members = append(ns.Members, m.Members...)
		}
	}
	return ns
}
