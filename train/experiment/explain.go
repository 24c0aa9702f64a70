package experiment

import (
	"context"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/models"
)

// Explanation is one graph with its clusters and, if a model has seen it, with
// what that makes of each node. It can be drawn, or written as a table.
type Explanation struct {
	Graph *graph.Graph
	// Model is the model's name, and empty from [InspectGraph].
	Model string
	// Label is the graph's own label for the explained target, if it has one.
	Label string
	models.Explanation
}

// Explain explains a model's prediction for a graph. The empty target stands for the first.
func Explain(m *models.Model, g *graph.Graph, target string) (*Explanation, error) {
	explained, err := m.Explain(g, target)
	if err != nil {
		return nil, err
	}
	e, targets := &Explanation{Graph: g, Model: m.Blueprint().Config.Model, Explanation: *explained}, m.Blueprint().Task.Targets
	if i := slices.IndexFunc(targets, func(t models.Target) bool { return t.Name == e.Outcome.Target }); i < len(g.Targets) {
		e.Label = strings.TrimSpace(g.Targets[i])
	}
	return e, nil
}

// InspectGraph partitions one graph of the data as training would.
func InspectGraph(ctx context.Context, r Request, id string) (*Explanation, error) {
	dataset, c, err := r.load(ctx, len(r.Targets) == 0)
	if err != nil {
		return nil, err
	}
	records := slices.Clone(dataset.Skipped)
	for _, g := range dataset.Graphs {
		records = append(records, data.Record{Graph: g})
	}
	g, warnings, err := FindGraph(func(yield func(data.Record, error) bool) {
		for _, record := range records {
			if !yield(record, nil) {
				return
			}
		}
	}, id)
	if err != nil {
		return nil, err
	}
	c.RWSE, c.LapPE, c.ClusterRWSE = 0, 0, 0 // the clusters do not depend on them
	s, err := data.Prepare(g, data.NewSchema(dataset.Graphs, c.Settings), c.Settings)
	if err != nil {
		return nil, fmt.Errorf("graph %q: %w", id, err)
	}
	return &Explanation{Graph: g, Explanation: models.Explanation{Clusters: s.Clusters(), Warnings: warnings}}, nil
}

// FindGraph returns the first readable graph with an id among records, such as
// those of a [datasets.Source]. It warns if others have the same id.
func FindGraph(records iter.Seq2[data.Record, error], id string) (g *graph.Graph, warnings []string, err error) {
	const examples = 3
	var others []string
	var fault error
	count := 0
	for record, err := range records {
		switch {
		case err != nil:
			return nil, nil, err
		case record.Graph.ID != id:
			others = append(others[:min(len(others), examples-1)], record.Graph.ID)
			continue
		case record.Err != nil:
			fault = record.Err
		case g == nil:
			g = record.Graph
		}
		count++
	}
	switch {
	case count == 0:
		return nil, nil, fmt.Errorf("no graph has the id %q: the data has ids such as %q", id, others)
	case g == nil:
		return nil, nil, fault
	case count > 1:
		warnings = []string{fmt.Sprintf("%d graphs have the id %q, and this is the first that can be read", count, id)}
	}
	return g, warnings, nil
}
