package readtest_test

import (
	"path/filepath"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/data/internal/csvfolder"
	"github.com/cgt-go/cgt/data/internal/graphml"
	"github.com/cgt-go/cgt/data/internal/jsonl"
	"github.com/cgt-go/cgt/data/internal/moltable"
	"github.com/cgt-go/cgt/data/internal/nodelink"
	"github.com/cgt-go/cgt/data/internal/readtest"
	"github.com/cgt-go/cgt/data/internal/source"
	"github.com/cgt-go/cgt/internal/testenv"
)

func example(t *testing.T, open readtest.Opener, name string) []*graph.Graph {
	r := readtest.Read(t, open, filepath.Join(testenv.Root(), "examples", "data", name), source.Options{})
	for _, err := range r.Errs {
		require.NoError(t, err)
	}
	return r.Graphs
}

func TestExamplesHoldTheSameGraphs(t *testing.T) {
	want := example(t, csvfolder.Open, "tables")
	require.Len(t, want, 40)
	assert.Equal(t, want, example(t, graphml.Open, "graphs.graphml"))
	assert.Equal(t, want, example(t, nodelink.Open, "graphs.json"))

	// JSON Lines list each edge both ways, and name no node or column.
	listed := example(t, jsonl.Open, "graphs.jsonl")
	require.Len(t, listed, len(want))
	for i, g := range want {
		g.NodeIDs, g.NodeFeatures[0].Name, g.NodeFeatures[1].Name, g.EdgeFeatures[0].Name = nil, "", "", ""
		simple, _ := g.Simple()
		got, _ := listed[i].Simple()
		assert.Equal(t, simple, got)
	}
}

func TestExampleLabelsFollowFromTheStructure(t *testing.T) {
	for _, g := range example(t, csvfolder.Open, "tables") {
		assert.Equal(t, g.Nodes+map[string]int{"tree": -1, "mesh": 3}[g.Targets[0]], len(g.Edges), g.ID)
	}
	molecules := example(t, moltable.Open, "molecules.csv")
	require.Len(t, molecules, 120)
	for _, g := range molecules {
		polar := 0
		for _, element := range g.NodeFeatures[0].Categories {
			if element == "N" || element == "O" {
				polar++
			}
		}
		assert.Equal(t, []string{strconv.Itoa(polar)}, g.Targets, g.ID)
	}
}
