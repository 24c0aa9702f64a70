// Package readtest holds what the tests of the file formats share.
package readtest

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/data/internal/input"
)

// Opener is a format's Open function.
type Opener func(string, data.Options) (*input.Source, error)

// Result is all that a Source gave.
type Result struct {
	*input.Source
	// Graphs and Errs have one entry for each record.
	Graphs []*graph.Graph
	Errs   []error
}

// Try reads everything, and checks the promises that every record makes.
func Try(t testing.TB, open Opener, path string, o data.Options) (Result, error) {
	t.Helper()
	s, err := open(path, o)
	if err != nil {
		return Result{}, err
	}
	r := Result{Source: s}
	err = s.Each(func(record data.Record) error {
		require.NotNil(t, record.Graph)
		if record.Err == nil {
			require.NoError(t, record.Graph.Validate())
			require.Len(t, record.Graph.Targets, len(s.Targets))
		}
		record.Graph.Edges = slices.Clone(record.Graph.Edges)
		r.Graphs, r.Errs = append(r.Graphs, record.Graph), append(r.Errs, record.Err)
		return nil
	})
	return r, err
}

// Read is Try for input that can be read to its end.
func Read(t testing.TB, open Opener, path string, o data.Options) Result {
	t.Helper()
	r, err := Try(t, open, path, o)
	require.NoError(t, err)
	return r
}

// Fuzz reads path for training and for prediction. Either may fail, but only
// with an error that names the place.
func Fuzz(t testing.TB, open Opener, path string) {
	t.Helper()
	for _, o := range []data.Options{{}, {Unlabelled: true, Targets: []string{"y"}, Categorical: []string{"node.0"}}} {
		r, err := Try(t, open, path, o)
		for _, err := range append(r.Errs, err) {
			if err != nil {
				require.ErrorContains(t, err, path)
			}
		}
	}
}

// Lines writes each record as its id, nodes, edges, features and targets, or
// else as its id and "error".
func (r Result) Lines() []string {
	var lines []string
	for i, g := range r.Graphs {
		if r.Errs[i] != nil {
			lines = append(lines, g.ID+" error")
		} else {
			lines = append(lines, fmt.Sprintf("%s %d %v%s%s %q", g.ID, g.Nodes, g.Edges, describe(g.NodeFeatures), describe(g.EdgeFeatures), g.Targets))
		}
	}
	return lines
}

func describe(columns []graph.Column) string {
	var text strings.Builder
	for _, c := range columns {
		if c.Numbers != nil {
			fmt.Fprintf(&text, " %s=%v", c.Name, c.Numbers)
		} else {
			fmt.Fprintf(&text, " %s=%q", c.Name, c.Categories)
		}
	}
	return text.String()
}
