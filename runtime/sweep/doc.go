// Package sweep runs one script over many parameter values and seeds, and
// makes tables of what the runs record.
//
// Three kinds of process share a folder. The sweep ([Plan], [Sweep.Run]) writes
// the manifest, starts workers here or through Slurm, and writes the tables. A
// worker ([Work]) takes one shard of the manifest's runs. Each run is a process
// of its own ([Serve]), so that its limits and its crashes are its own too.
//
// A run is done when its result file exists. Nothing else holds state, so any
// of the three may be killed at any moment.
package sweep
