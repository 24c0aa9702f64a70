package data

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strconv"

	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/data/internal/source"
)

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

// Source is an open dataset, read one graph at a time.
type Source struct {
	Info

	ctx    context.Context
	place  place
	reader *source.Source
	// skipsBadRows is set for tables of molecules, which as published hold a
	// few SMILES that no toolkit reads.
	skipsBadRows bool
	started      bool
	dropped      graph.Dropped
}

var errNoNodes = errors.New("the graph has no nodes")

// Open opens the file or folder at a path or, where there is none, the dataset
// of that name: "MUTAG" or any other TU dataset, "ZINC", "ogbg-molhiv",
// "ogbg-molbace" or "ogbg-molesol". A name is looked up in $CGT_DATA, and else
// downloaded once into the user's cache folder. "communities" and the empty
// name are the dataset of [Generate] with seed 0.
//
// Reading stops with an error once ctx is done. The caller closes the Source.
func Open(ctx context.Context, pathOrName string, o Options) (*Source, error) {
	at, err := locate(ctx, pathOrName)
	if err != nil {
		return nil, err
	}
	s := &Source{ctx: ctx, place: at}
	r, err := s.openReader(source.Options(o))
	if err != nil {
		return nil, err
	}
	if at.splitTable != "" {
		if err := addSplits(r, at.splitTable); err != nil {
			r.Close()
			return nil, err
		}
	}
	s.reader = r
	s.Info = Info{
		Name: cmp.Or(at.name, s.Name), Format: r.Format, Targets: r.Targets,
		Molecules: r.Molecules, Continuous: r.Continuous, Discrete: r.Discrete,
	}
	return s, nil
}

// Records yields every graph in input order, valid and with simple edges (see
// [graph.Graph.Simple]). A non-nil error is the last thing yielded: the rest of
// the input cannot be read. A Source can be read once.
func (s *Source) Records() iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		if s.started {
			yield(Record{}, fmt.Errorf("%s has been read already: open it again", s.Name))
			return
		}
		s.started = true
		position := 0
		for raw, err := range s.reader.Records {
			if err = cmp.Or(s.ctx.Err(), err); err != nil {
				yield(Record{}, err)
				return
			}
			if !yield(s.clean(raw, position), nil) {
				return
			}
			position++
		}
	}
}

func (s *Source) clean(raw source.Record, position int) Record {
	g := raw.Graph
	if g.ID == "" {
		g.ID = strconv.Itoa(position)
	}
	if raw.Err != nil {
		return Record{Graph: &graph.Graph{ID: g.ID}, Err: raw.Err}
	}
	err := g.Validate()
	if err == nil && g.Nodes == 0 {
		err = errNoNodes
	}
	if err != nil {
		return Record{Graph: &graph.Graph{ID: g.ID}, Err: fmt.Errorf("%s: graph %q: %w", s.place.path, g.ID, err)}
	}
	simple, dropped := g.Simple()
	if simple == g {
		g.Edges = slices.Clone(g.Edges) // The reader may use its own again.
	}
	s.dropped.SelfLoops += dropped.SelfLoops
	s.dropped.Repeats += dropped.Repeats
	s.dropped.Merged += dropped.Merged
	if s.reader.Directed {
		s.dropped.OneWay += dropped.OneWay
	}
	return Record{Graph: simple}
}

// Warnings says what was lost from the graphs read so far.
func (s *Source) Warnings() []string {
	if warning := droppedWarning(s.dropped); warning != "" {
		return []string{warning}
	}
	return nil
}

// Close releases the files.
func (s *Source) Close() error { return s.reader.Close() }
