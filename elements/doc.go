// Package elements holds the parts of a simulated network: sources, sinks,
// ports, wires, schedulers, shapers and switches.
//
// Anything with a Put method is an [Element], and a network is wired by setting
// each element's Out. Elements that take time are state machines on a
// [kernel.Env]. They keep ns.py's order of events, ties included, and allocate
// nothing for a packet that passes through.
//
// Put hands the packet over. The caller must not use it afterwards unless it
// has called [Packet.Pin], because a packet that is delivered or dropped is
// reused.
//
// Sizes are in bytes, rates in bits a second and times in seconds. A fault
// during a run, such as an Out that is not set, ends it with an [*Error].
package elements
