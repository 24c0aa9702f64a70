package datasets

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/data/internal/moltable"
	"github.com/cgt-go/cgt/internal/words"
)

// Load reads the whole of what [Open] opens. It leaves out graphs with no nodes
// and the bad rows of a table of molecules, and says so in Warnings. Any other
// unreadable graph is an error, and so is data with no usable graph.
func Load(ctx context.Context, pathOrName string, o data.Options) (*data.Dataset, error) {
	s, err := Open(ctx, pathOrName, o)
	if err != nil {
		return nil, err
	}
	defer s.Close()

	d := &data.Dataset{Info: s.Info}
	var emptyIDs, reasons []string
	for record, err := range s.Records() {
		switch {
		case err != nil:
			return nil, err
		case record.Err == nil:
			d.Graphs = append(d.Graphs, record.Graph)
			continue
		case errors.Is(record.Err, graph.ErrNoNodes):
			emptyIDs = append(emptyIDs, strconv.Quote(record.Graph.ID))
		case s.Format == moltable.Format: // as published, these hold a few SMILES that no toolkit reads
			reasons = append(reasons, record.Err.Error())
		default:
			return nil, record.Err
		}
		d.Skipped = append(d.Skipped, record)
	}
	if len(d.Graphs) == 0 && len(d.Skipped) > 0 {
		return nil, fmt.Errorf("no usable graph among %d, starting with %w", len(d.Skipped), d.Skipped[0].Err)
	} else if len(d.Graphs) == 0 {
		return nil, fmt.Errorf("%s: holds no graphs", s.place.path)
	}

	if len(reasons) > 0 {
		d.Warnings = append(d.Warnings, fmt.Sprintf("left out %s: %s", words.Counted(len(reasons), "unreadable row"), words.FirstFew(reasons, "; ")))
	}
	if len(emptyIDs) > 0 {
		d.Warnings = append(d.Warnings, fmt.Sprintf("left out %s with no nodes: %s", words.Counted(len(emptyIDs), "graph"), words.FirstFew(emptyIDs, ", ")))
	}
	d.Warnings = append(d.Warnings, s.Warnings()...)
	if !slices.ContainsFunc(d.Graphs, func(g *graph.Graph) bool { return len(g.Edges) > 0 }) {
		d.Warnings = append(d.Warnings, "no graph has an edge")
	}
	if err := addTestFolds(ctx, d, s.place); err != nil {
		return nil, err
	}
	return d, nil
}
