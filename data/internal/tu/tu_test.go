package tu

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/data/internal/input"
	"github.com/cgt-go/cgt/data/internal/readtest"
)

type files = readtest.Files

// toy has three graphs, the second empty, whose nodes and edges are interleaved.
var toy = files{
	"T_graph_indicator.txt": "1\n3\n1\n3\n3\n",
	"T_A.txt":               "2, 5\n1, 3\n5,4\n3, 1\n",
	"T_graph_labels.txt":    "-1\n1\n1\n",
	"T_node_attributes.txt": "  0.5, 1\n1.5, 2\n2.5, 3\n3.5, 4\n4.5, 5\n",
	"T_node_labels.txt":     "7\n8\n9\n07\n8.0\n",
	"T_edge_attributes.txt": "0.1\n0.2\n0.3\n0.4\n",
	"T_edge_labels.txt":     "1\n2\n3\n4\n",
}

func read(t testing.TB, path string, o data.Options) (*input.Source, []*graph.Graph, error) {
	r, err := readtest.Try(t, func(path string, o data.Options) (*input.Source, error) {
		folder, err := input.OpenFolder(path)
		if err != nil {
			return nil, err
		}
		t.Cleanup(func() { folder.Close() })
		return Open(t.Context(), folder, "T", o)
	}, path, o)
	return r.Source, r.Graphs, err
}

func TestReadsAFolderAndAnArchive(t *testing.T) {
	for _, path := range []string{toy.Dir(t), readtest.File(t, "t.zip", toy.Zip(t))} {
		src, graphs, err := read(t, path, data.Options{})
		require.NoError(t, err)
		assert.Equal(t, []string{"label"}, src.Targets)
		assert.True(t, src.Discrete && src.Directed && !src.Continuous)
		require.Len(t, graphs, 3)
		assert.Equal(t, &graph.Graph{
			Nodes: 2, Edges: []graph.Edge{{0, 1}, {1, 0}}, Targets: []string{"-1"},
			NodeFeatures: []graph.Column{{Numbers: []float64{0.5, 2.5}}, {Numbers: []float64{1, 3}}, {Categories: []string{"7", "9"}}},
			EdgeFeatures: []graph.Column{{Numbers: []float64{0.2, 0.4}}, {Categories: []string{"2", "4"}}},
		}, graphs[0])
		assert.Zero(t, graphs[1].Nodes)
		assert.Equal(t, &graph.Graph{
			Nodes: 3, Edges: []graph.Edge{{0, 2}, {2, 1}}, Targets: []string{"1"},
			NodeFeatures: []graph.Column{{Numbers: []float64{1.5, 3.5, 4.5}}, {Numbers: []float64{2, 4, 5}}, {Categories: []string{"8", "7", "8"}}},
			EdgeFeatures: []graph.Column{{Numbers: []float64{0.1, 0.3}}, {Categories: []string{"1", "3"}}},
		}, graphs[2])
	}
}

func TestTargets(t *testing.T) {
	both := toy.With(files{"T_graph_attributes.txt": "0.25, 10\n0.5, 20\nnan, 30\n"})
	none := toy.With(files{"T_graph_labels.txt": readtest.Absent})
	for _, c := range []struct {
		files                files
		options              data.Options
		names, lastGraph     []string
		discrete, continuous bool
	}{
		{both, data.Options{}, []string{"label"}, []string{"1"}, true, false},
		{both, data.Options{Targets: []string{"TARGET.1"}}, []string{"target.1"}, []string{"30"}, false, true},
		{both, data.Options{Targets: []string{"target.1", "label"}}, []string{"target.1", "label"}, []string{"30", "1"}, false, false},
		{both.With(files{"T_graph_labels.txt": readtest.Absent}), data.Options{}, []string{"target.0", "target.1"}, []string{"", "30"}, false, true},
		{both.With(files{"T_graph_labels.txt": "0,\n1,\n2,\n", "T_A.txt": "2,5,\n1,3,\n5,4,\n3,1,\n"}), data.Options{Targets: []string{"label", "target.1"}}, []string{"label", "target.1"}, []string{"2", "30"}, false, false},
		{none, data.Options{Unlabelled: true}, nil, []string{}, false, false},
		{toy, data.Options{Unlabelled: true, Targets: []string{"y"}, ID: "name", Ignore: []string{"age"}}, []string{"y"}, []string{""}, false, false},
	} {
		src, graphs, err := read(t, c.files.Dir(t), c.options)
		require.NoError(t, err)
		assert.Equal(t, c.names, src.Targets)
		assert.Equal(t, c.lastGraph, graphs[2].Targets)
		assert.Equal(t, [2]bool{c.discrete, c.continuous}, [2]bool{src.Discrete, src.Continuous})
	}
}

func TestColumnOptions(t *testing.T) {
	dir := toy.Dir(t)
	_, graphs, err := read(t, dir, data.Options{Categorical: []string{"Node.1"}, Ignore: []string{"node.0", "edge.1"}})
	require.NoError(t, err)
	assert.Equal(t, []graph.Column{{Categories: []string{"1", "3"}}, {Categories: []string{"7", "9"}}}, graphs[0].NodeFeatures)
	assert.Equal(t, []graph.Column{{Numbers: []float64{0.2, 0.4}}}, graphs[0].EdgeFeatures)

	_, graphs, err = read(t, dir, data.Options{Categorical: []string{"all"}})
	require.NoError(t, err)
	assert.Equal(t, []string{"0.2", "0.4"}, graphs[0].EdgeFeatures[0].Categories)

	for want, o := range map[string]data.Options{
		`"node.3", which is not a column; the columns are "node.0"`: {Categorical: []string{"node.3"}},
		`"all", which is not a column`:                              {Ignore: []string{"all"}},
		`no target "y": the data has "label"`:                       {Targets: []string{"y"}},
		`the target "LABEL" is named twice`:                         {Targets: []string{"label", "LABEL"}},
		"TU data has no group column":                               {Group: "site"},
	} {
		_, _, err := read(t, dir, o)
		assert.ErrorContains(t, err, want)
	}
}

func TestBadInputNamesTheFileLineAndCause(t *testing.T) {
	for want, change := range map[string]files{
		"T_A.txt: file does not exist":                          {"T_A.txt": readtest.Absent},
		"T_graph_indicator.txt: file does not exist":            {"T_graph_indicator.txt": readtest.Absent},
		"T_graph_labels.txt: missing or empty":                  {"T_graph_labels.txt": readtest.Absent},
		"T_A.txt:2: node 6 does not exist":                      {"T_A.txt": "1, 3\n1, 6\n"},
		"T_A.txt:1: node 0 does not exist":                      {"T_A.txt": "0, 1\n"},
		"T_A.txt:3: the edge joins two graphs":                  {"T_A.txt": "1, 3\n\n1, 2\n"},
		`T_A.txt:1: "1, 3, 1": expected 2 whole`:                {"T_A.txt": "1, 3, 1\n"},
		`T_A.txt:1: "3.5" is not a whole number`:                {"T_A.txt": "1, 3.5\n"},
		`T_A.txt:1: "4294967299" is not a whole number`:         {"T_A.txt": "1, 4294967299\n"},
		"T_graph_indicator.txt:1: graph 0 does not exist":       {"T_graph_indicator.txt": "0\n"},
		"T_graph_indicator.txt:2: graph 3 does not exist":       {"T_graph_labels.txt": "1\n1\n"},
		`T_graph_labels.txt:1: "class" is not a finite number`:  {"T_graph_labels.txt": "class\n1\n1\n1\n"},
		"T_graph_attributes.txt: 1 graphs, but":                 {"T_graph_attributes.txt": "1\n"},
		`T_node_attributes.txt:2: "NaN" is not a finite number`: {"T_node_attributes.txt": "1\nNaN\n1\n1\n1\n"},
		"T_node_labels.txt:3: the file ends after 2 rows":       {"T_node_labels.txt": "1\n1\n"},
		"T_edge_labels.txt:5: more rows than the 4 edges":       {"T_edge_labels.txt": "1\n1\n1\n1\n1\n"},
	} {
		_, _, err := read(t, toy.With(change).Dir(t), data.Options{})
		assert.ErrorContains(t, err, want)
	}
}

func TestAWildGraphNumberIsRefusedWithoutLabelsToo(t *testing.T) {
	dir := files{"T_graph_indicator.txt": "1\n999999999\n", "T_A.txt": ""}.Dir(t)
	_, _, err := read(t, dir, data.Options{Unlabelled: true})
	assert.ErrorContains(t, err, "T_graph_indicator.txt:2: graph 999999999 among only 2 nodes")
}

func TestADamagedArchiveIsAnError(t *testing.T) {
	archive := toy.Zip(t)
	_, _, err := read(t, readtest.File(t, "t.zip", archive[:len(archive)/2]), data.Options{})
	assert.ErrorContains(t, err, "t.zip: truncated")
	_, _, err = read(t, readtest.File(t, "t.zip", strings.Replace(archive, "0.3", "0.9", 1)), data.Options{})
	assert.ErrorContains(t, err, filepath.Join("t.zip", "T_edge_attributes.txt"))
	assert.ErrorContains(t, err, "checksum")
}

func FuzzOpen(f *testing.F) {
	names := []string{"T_graph_indicator.txt", "T_A.txt", "T_graph_labels.txt", "T_node_attributes.txt", "T_edge_labels.txt"}
	f.Add(toy[names[0]], toy[names[1]], toy[names[2]], toy[names[3]], toy[names[4]], false)
	f.Add("1\r\n2\r\n2", "2;3\r3\t2", readtest.Absent, "1,5;2\n\"3\";4\n5;6", readtest.Absent, true)
	f.Fuzz(func(t *testing.T, indicator, edges, labels, nodeAttributes, edgeLabels string, unlabelled bool) {
		archive := files{}.With(files{names[0]: indicator, names[1]: edges, names[2]: labels, names[3]: nodeAttributes, names[4]: edgeLabels}).Zip(t)
		_, _, err := read(t, readtest.File(t, "t.zip", archive), data.Options{Unlabelled: unlabelled})
		if err != nil {
			require.ErrorContains(t, err, "t.zip")
		}
	})
}
