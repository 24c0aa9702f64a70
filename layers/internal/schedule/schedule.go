// Package schedule is how package layers runs what package ops has built.
package schedule

import "gorgonia.org/gorgonia"

// Program is a graph on our own schedule. It serves one goroutine at a time.
type Program interface {
	// Applies reports whether every When has the value that it had at compile time.
	Applies() bool
	// Run computes the program on data that falls into independent parts, with a
	// thread for each lane. The first lane holds this Program, and the others the
	// same expression. Results depend on the parts through rounding and random
	// masks, but not on the lanes.
	Run(lanes []Lane, parts int, seed uint64) error
}

// Whole is the part that stands for all the data.
const Whole = -1

// Lane is what one thread works with.
type Lane struct {
	Program Program
	// Load makes the live Dims, Feeds and Patterns describe one part of the
	// data, counted from 0, or the Whole.
	Load func(part int)
}

// Guest is an expression in a user's graph, which the user's machine runs.
type Guest interface {
	// Learnables returns the nodes of the learned parameters that cost depends on.
	Learnables(cost *gorgonia.Node) gorgonia.Nodes
	// Ready prepares a run on the current data.
	Ready(seed uint64) error
}
