// Package sweep runs one script over many parameter values and seeds, and
// makes tables of what the runs record.
//
// Three kinds of process share a folder. The sweep ([Plan], [Sweep.Run]) writes
// the manifest, starts workers here or through Slurm, and writes the tables. A
// worker ([Work]) takes one shard of the manifest's runs. Its runs happen one
// at a time in a child process ([Serve]), so that a run's limits and crashes
// touch no other run.
//
// A run is done when its result file exists. Nothing else holds state, so any
// of the three may be killed at any moment.
package sweep
