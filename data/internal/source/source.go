// Package source is the contract between package data and the readers of each
// file format.
package source

import (
	"iter"
	"slices"

	"github.com/cgt-go/cgt/data/graph"
)

// Options tell a reader what a file leaves open. Column names match whatever
// their letter case. The zero value infers everything.
type Options struct {
	// Targets names the label columns. Where it is empty, a reader takes the
	// one candidate or, unless Unlabelled is set, fails with a list of them.
	Targets []string
	// Unlabelled makes labels optional, as they are for prediction: a target
	// that the data lacks is missing in every graph.
	Unlabelled bool
	// SMILES, ID, Group and Split name the columns with those roles.
	SMILES, ID, Group, Split string
	// Required lists those of these four names that the data must have, even with Unlabelled.
	Required []string
	// Categorical names feature columns that hold categories, even where they
	// look like numbers. Ignore names feature columns to leave out.
	Categorical, Ignore []string
}

// Demands reports whether the data must have the column that o names for a role.
func (o Options) Demands(name string) bool {
	return name != "" && (!o.Unlabelled || slices.Contains(o.Required, name))
}

// Source is an open file or folder of graphs.
type Source struct {
	// Format names the file format for people, such as "TU" or "SMILES table".
	Format string
	// Targets names the entries of each graph's Targets.
	Targets []string
	// Molecules is set where the graphs have the features of package smiles.
	Molecules bool
	// Continuous is set where the format says that the targets are quantities,
	// and Discrete where it says that they are classes.
	Continuous, Discrete bool
	// Directed is set where an undirected edge would be listed both ways, or
	// the file declares directions, so that an edge listed one way has lost one.
	Directed bool
	// Records yields every graph once, in input order, and can be ranged over
	// once. A non-nil error ends it: the rest of the input cannot be read.
	Records iter.Seq2[Record, error]
	// Close releases the files.
	Close func() error
}

// Record is one graph of the input, or the reason that it cannot be read.
type Record struct {
	// Graph is never nil, and only its ID counts where Err is set. Its edges are
	// as the file lists them, and may be overwritten by the next record's. It may
	// have no nodes.
	Graph *graph.Graph
	// Err names the file, the line and the cause.
	Err error
}
