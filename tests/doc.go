// Package tests checks nsstar as a whole.
//
// Every script under scripts/ and tests/scripts/ that has a NAME.golden beside
// it must print that file: under nsstar (TestGolden) and, if it keeps to the
// API of ns.py and Python, under the reference too (TestConformance). A script
// is nsstar's alone if it loads an nsstar module or has the comment line
//
//	# nsstar only: REASON
//
// To record golden files, from the reference wherever it applies:
//
//	go test ./tests -run Record -record scripts/tcp.star,tests/scripts/simpy
//
// A folder stands for the scripts below it that already have golden files.
//
// A script runs in a temporary folder, with a copy of the data files and the
// folder named data that lie beside it.
package tests
