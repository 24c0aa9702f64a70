package datasets_test

import (
	"context"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/data/datasets"
	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/data/internal/readtest"
	"github.com/cgt-go/cgt/internal/testenv"
)

// untidyTU has an edge listed one way, a repeat, a self loop and an empty graph.
var untidyTU = readtest.Files{
	"T_graph_indicator.txt": "1\n1\n1\n3\n3\n",
	"T_A.txt":               "3, 2\n1, 2\n2, 1\n2, 1\n4, 4\n4, 5\n5, 4\n",
	"T_graph_labels.txt":    "0\n1\n1\n",
}

const untidyWarning = "graphs are read as undirected and simple: dropped the direction of 1 edge; dropped 1 repeated edge; dropped 1 self loop"

func TestOpenYieldsARecordForEveryGraph(t *testing.T) {
	s, err := datasets.Open(t.Context(), untidyTU.Dir(t), data.Options{})
	require.NoError(t, err)
	defer s.Close()
	assert.Equal(t, data.Info{Name: "T", Format: "TU", Targets: []string{"label"}, Discrete: true}, s.Info)
	var records []data.Record
	for record, err := range s.Records() {
		require.NoError(t, err)
		records = append(records, record)
	}
	require.Len(t, records, 3)
	assert.Equal(t, data.Record{Graph: &graph.Graph{ID: "0", Nodes: 3, Edges: []graph.Edge{{0, 1}, {1, 2}}, Targets: []string{"0"}}}, records[0])
	assert.ErrorContains(t, records[1].Err, `graph "1": the graph has no nodes`)
	assert.Equal(t, "1", records[1].Graph.ID)
	assert.Equal(t, []string{untidyWarning}, s.Warnings())

	for _, err = range s.Records() {
	}
	assert.ErrorContains(t, err, "read already")
}

func TestLoadCountsWhatItLeavesOut(t *testing.T) {
	d, err := datasets.Load(t.Context(), untidyTU.Dir(t), data.Options{})
	require.NoError(t, err)
	require.Len(t, d.Graphs, 2)
	assert.Equal(t, "2", d.Graphs[1].ID)
	assert.Len(t, d.Skipped, 1)
	assert.Equal(t, []string{`left out 1 graph with no nodes: "1"`, untidyWarning}, d.Warnings)
	assert.Nil(t, d.TestFolds)

	d, err = datasets.Load(t.Context(), untidyTU.With(readtest.Files{"T_A.txt": ""}).Dir(t), data.Options{})
	require.NoError(t, err)
	assert.Contains(t, d.Warnings, "no graph has an edge")
}

func TestGraphsKeepTheirOwnEdges(t *testing.T) {
	d, err := datasets.Load(t.Context(), untidyTU.With(readtest.Files{"T_A.txt": "2, 3\n4, 5\n"}).Dir(t), data.Options{})
	require.NoError(t, err)
	assert.Equal(t, []graph.Edge{{1, 2}}, d.Graphs[0].Edges)
	assert.Equal(t, []graph.Edge{{0, 1}}, d.Graphs[1].Edges)
}

func TestLoadSkipsBadRowsOfMoleculesOnly(t *testing.T) {
	table := readtest.File(t, "m.CSV.gz", readtest.Gzip(t, "smiles,y\nCCO,1\nC1CC,0\nCCN,0\nc1ccccc1,1\n"))
	d, err := datasets.Load(t.Context(), table, data.Options{})
	require.NoError(t, err)
	assert.Equal(t, "m.CSV.gz", d.Name)
	assert.Len(t, d.Graphs, 3)
	require.Len(t, d.Skipped, 1)
	assert.Equal(t, []string{"left out 1 unreadable row: " + d.Skipped[0].Err.Error()}, d.Warnings)

	lines := readtest.File(t, "g.jsonl", `{"edge_index":[[0],[1]],"y":1}`+"\n"+`{"edge_index":[[0],[5]],"num_nodes":2,"y":0}`)
	_, err = datasets.Load(t.Context(), lines, data.Options{})
	assert.ErrorContains(t, err, "g.jsonl:2")
}

func TestAnAccentHasOneSpelling(t *testing.T) {
	d, err := datasets.Load(t.Context(), readtest.File(t, "g.jsonl", `{"edge_index":[[0],[1]],"x":["caf\u00e9","cafe\u0301"],"y":"e\u0301"}`), data.Options{})
	require.NoError(t, err)
	assert.Equal(t, []string{"caf\u00e9", "caf\u00e9"}, d.Graphs[0].NodeFeatures[0].Categories)
	assert.Equal(t, []string{"\u00e9"}, d.Graphs[0].Targets)
}

func TestATruncatedGzipIsCalledSo(t *testing.T) {
	for _, name := range []string{"molecules.csv", "graphs.jsonl", "graphs.json", "graphs.graphml"} {
		text, err := os.ReadFile(filepath.Join(testenv.Root(), "examples", "data", name))
		require.NoError(t, err)
		packed := readtest.Gzip(t, string(text))
		_, err = datasets.Load(t.Context(), readtest.File(t, name+".gz", packed[:len(packed)/2]), data.Options{})
		assert.Regexp(t, name+`.gz:\d+: the file is truncated`, err)
	}
}

func TestLoadExplainsWhatItCannotOpen(t *testing.T) {
	empty := untidyTU.With(readtest.Files{"T_graph_indicator.txt": "", "T_A.txt": ""})
	tables := readtest.Files{"nodes.csv": "graph,node,element\n1,1,C\n", "edges.csv": "source,target\n"}
	for path, want := range map[string]string{
		readtest.File(t, "graphs.xlsx", "PK"):                              "graphs.xlsx: unknown format: the formats are",
		readtest.Files{"notes.md": ""}.Dir(t):                              "holds no dataset: the formats are",
		filepath.Join(untidyTU.Dir(t), "T_A.txt"):                          "is one file of a TU dataset: give its folder",
		readtest.File(t, "t.zip", empty.Zip(t)[:100]):                      "t.zip: truncated",
		untidyTU.With(readtest.Files{"a.graphml": ""}).Dir(t):              "holds a TU dataset (T) and GraphML files",
		untidyTU.With(readtest.Files{"U_graph_indicator.txt": "1"}).Dir(t): "holds a TU dataset (T) and a TU dataset (U)",
		filepath.Join(tables.Dir(t), "nodes.csv"):                          "is one of the tables of nodes, edges and graphs: give its folder",
		readtest.File(t, "t.zip", tables.Zip(t)):                           "unpack any other",
		empty.Dir(t):                                                       "no usable graph among 3",
	} {
		_, err := datasets.Load(t.Context(), path, data.Options{})
		assert.ErrorContains(t, err, want)
	}
}

func TestLoadStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, path := range []string{"", untidyTU.Dir(t)} {
		_, err := datasets.Load(ctx, path, data.Options{})
		assert.ErrorIs(t, err, context.Canceled)
	}
}

// The counts and mean sizes are those that TUDataset and OGB publish.
func TestPublishedDatasetsHaveTheirPublishedSizes(t *testing.T) {
	t.Setenv("CGT_DATA", testenv.Data(t))
	for _, want := range []struct {
		file                     string
		graphs                   int
		nodes, edges             float64
		nodeColumns, edgeColumns int
		folds                    int
		heavy                    bool
	}{
		{"tu/MUTAG.zip", 188, 17.93, 19.79, 1, 1, 10, false},
		{"tu/PROTEINS.zip", 1113, 39.06, 72.82, 2, 0, 10, false},
		{"tu/IMDB-BINARY.zip", 1000, 19.77, 96.53, 0, 0, 10, true},
		{"tu/IMDB-MULTI.zip", 1500, 13.00, 65.94, 0, 0, 10, true},
		{"tu/DD.zip", 1178, 284.32, 715.66, 1, 0, 10, true},
		{"tu/COLLAB.zip", 5000, 74.49, 2457.78 - 2837.0/5000, 0, 0, 10, true}, // without its self loops
		{"tu/ENZYMES.zip", 600, 32.63, 62.14, 19, 0, 0, false},
		{"tu/NCI1.zip", 4110, 29.87, 32.30, 1, 0, 0, true},
		{"tu/PTC_MR.zip", 344, 14.29, 14.69, 1, 1, 0, false},
		{"tu/Fingerprint.zip", 2800, 5.42, 4.42, 2, 2, 0, false},
		{"tu/Cuneiform.zip", 267, 21.27, 44.80, 5, 3, 0, false},
		{"tu/ZINC12k.zip", 12000, 23.16, 24.92, 1, 1, 0, true},
		{"ogb/esol.zip", 1128, 13.29, 13.68, 8, 3, 0, false},
		{"ogb/bace.zip", 1513, 34.09, 36.86, 8, 3, 0, false},
	} {
		t.Run(want.file, func(t *testing.T) {
			if want.heavy && testing.Short() {
				t.Skip("large")
			}
			d, err := datasets.Load(t.Context(), testenv.Data(t, want.file), data.Options{})
			require.NoError(t, err)
			require.Equal(t, want.graphs, len(d.Graphs)+len(d.Skipped))
			var nodes, edges float64
			for _, g := range d.Graphs {
				nodes, edges = nodes+float64(g.Nodes), edges+float64(len(g.Edges))
			}
			assert.InDelta(t, want.nodes, nodes/float64(want.graphs), 0.006)
			assert.InDelta(t, want.edges, edges/float64(want.graphs), 0.006)
			assert.Len(t, d.Graphs[0].NodeFeatures, want.nodeColumns)
			assert.Len(t, d.Graphs[0].EdgeFeatures, want.edgeColumns)
			assert.Len(t, d.TestFolds, want.folds)
		})
	}
}

func TestNamedDatasetsBringTheirSplits(t *testing.T) {
	if testing.Short() {
		t.Skip("large")
	}
	published := testenv.Data(t)
	serveMirror(t, nil)
	t.Setenv("CGT_DATA", published)
	for _, want := range []struct {
		typed, name, target     string
		train, validation, test int
	}{
		{"zinc", "ZINC", "target", 10000, 1000, 1000},
		{"OGBG-MolHIV", "ogbg-molhiv", "HIV_active", 32901, 4113, 4113},
		{"molbace", "ogbg-molbace", "Class", 1210, 151, 152},
		{"ogbg-molesol", "ogbg-molesol", "measured log solubility in mols per litre", 902, 113, 113},
	} {
		d, err := datasets.Load(t.Context(), want.typed, data.Options{Targets: []string{want.target}})
		require.NoError(t, err)
		assert.Equal(t, want.name, d.Name)
		assert.Empty(t, d.Warnings)
		sizes := map[graph.Split]int{}
		for _, g := range d.Graphs {
			sizes[g.Split]++
		}
		assert.Equal(t, map[graph.Split]int{graph.Train: want.train, graph.Validation: want.validation, graph.Test: want.test}, sizes)
	}
}

func BenchmarkLoad(b *testing.B) {
	for _, file := range []string{"tu/COLLAB.zip", "tu/DD.zip", "ogb/hiv.zip"} {
		b.Run(file, func(b *testing.B) {
			path := testenv.Data(b, file)
			for b.Loop() {
				_, err := datasets.Load(b.Context(), path, data.Options{})
				require.NoError(b, err)
			}
		})
	}
}
