// Package conformance compares nsstar with the reference as a whole: the names
// and parameters of its API, and the behaviour of random networks.
//
// NSSTAR_RANDOM_NETWORKS sets how many networks of each scope are run, and
// NSSTAR_RANDOM_SEED the seed of the first.
package conformance
