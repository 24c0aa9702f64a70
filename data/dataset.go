package data

import "github.com/cgt-go/cgt/data/graph"

// Dataset is a dataset held in memory.
type Dataset struct {
	Info
	// Graphs are the usable graphs, in input order.
	Graphs []*graph.Graph
	// TestFolds holds the ten published test folds of the paper's TU datasets,
	// as positions in Graphs. It is nil for other data.
	TestFolds [][]int
	// Skipped holds the graphs that were left out, each with its reason.
	Skipped []Record
	// Warnings count whatever was left out or dropped, for the user to read.
	Warnings []string
}

// Options tell a reader what a file leaves open. Column names match whatever
// their letter case. The zero value infers everything.
type Options struct {
	// Targets names the label columns. It may be empty where the data leaves
	// no doubt about them.
	Targets []string
	// Unlabelled makes labels optional, as they are for prediction: a target
	// that the data lacks is missing in every graph. It also lets pass options
	// that do not apply to the format, which are otherwise errors, and keeps
	// going past a graph with a faulty row in the TU and OGB layouts.
	Unlabelled bool
	// SMILES, ID, Group and Split name the columns with those roles.
	SMILES, ID, Group, Split string
	// Required lists those of these four names that the data must have, even with Unlabelled.
	Required []string
	// Categorical names feature columns that hold categories, even where they
	// look like numbers; "all" means every one. Ignore names feature columns to
	// leave out. Columns without a name go by position: "node.0", "edge.1".
	Categorical, Ignore []string
}

// Info describes a dataset.
type Info struct {
	// Name is the dataset's usual name, such as "MUTAG", or else the base name
	// of its file or folder.
	Name string
	// Format names the file format for people, such as "TU".
	Format string
	// Targets names the entries of each graph's Targets.
	Targets []string
	// Molecules is set where the graphs have the features of package smiles.
	Molecules bool
	// Continuous is set where the format says that the targets are quantities,
	// and Discrete where it says that they are classes.
	Continuous, Discrete bool
}

// Record is one graph of the input, or the reason that it cannot be used.
type Record struct {
	// Graph is never nil, and has an ID even where Err is set: the input's own,
	// or else the graph's position in the input, from 0.
	Graph *graph.Graph
	// Err is set where the graph is unreadable or has no nodes.
	Err error
}
