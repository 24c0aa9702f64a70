package ogb

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/data/internal/input"
	"github.com/cgt-go/cgt/data/internal/readtest"
)

type files = readtest.Files

// molecules holds methanol, water and ethane.
var molecules = files{
	nodeCountsFile:             "2\n1\n2\n",
	edgeCountsFile:             "1\n0\n1\n",
	edgesFile:                  "0,1\n1,0\n",
	nodeFeaturesFile:           "5,0,4,5,3,0,2,0,0\n7,0,2,5,1,0,2,0,0\n7,0,2,5,2,0,2,0,0\n5,0,4,5,3,0,2,0,0\n5,0,4,5,3,0,2,0,0\n",
	edgeFeaturesFile:           "0,0,0\n0,0,0\n",
	labelsFile:                 "1,nan\n,\n0,-2.5\n",
	mappingFile:                "toxic,\"heat, in kJ\",smiles,mol_id\n",
	"split/scaffold/train.csv": "2\n",
	"split/scaffold/valid.csv": "0\n",
	"split/scaffold/test.csv":  "1\n",
}

func read(t testing.TB, path string, o data.Options) (*input.Source, []*graph.Graph, error) {
	r, err := readtest.Try(t, func(path string, o data.Options) (*input.Source, error) {
		folder, err := input.OpenFolder(path)
		if err != nil {
			return nil, err
		}
		t.Cleanup(func() { folder.Close() })
		return Open(t.Context(), folder, append(Datasets(folder), "")[0], o)
	}, path, o)
	return r.Source, r.Graphs, err
}

func TestReadsMolecules(t *testing.T) {
	published := files{}
	for name, content := range molecules {
		published["toy/"+name+".gz"] = readtest.Gzip(t, content)
	}
	for _, path := range []string{molecules.Dir(t), readtest.File(t, "toy.zip", published.Zip(t))} {
		src, graphs, err := read(t, path, data.Options{})
		require.NoError(t, err)
		assert.True(t, src.Molecules && !src.Directed)
		assert.Equal(t, []string{"toxic", "heat, in kJ"}, src.Targets)
		require.Len(t, graphs, 3)
		for i, want := range []struct {
			elements, targets []string
			edges             []graph.Edge
			split             graph.Split
		}{
			{[]string{"C", "O"}, []string{"1", ""}, []graph.Edge{{0, 1}}, graph.Validation},
			{[]string{"O"}, []string{"", ""}, nil, graph.Test},
			{[]string{"C", "C"}, []string{"0", "-2.5"}, []graph.Edge{{1, 0}}, graph.Train},
		} {
			assert.NoError(t, graphs[i].Validate())
			assert.Equal(t, graph.Column{Name: "element", Categories: want.elements}, graphs[i].NodeFeatures[0])
			assert.Equal(t, want.targets, graphs[i].Targets)
			assert.Equal(t, want.edges, graphs[i].Edges)
			assert.Equal(t, want.split, graphs[i].Split)
		}
	}
}

func TestOtherGraphsHaveNumericColumns(t *testing.T) {
	dir := molecules.With(files{nodeFeaturesFile: readtest.Absent, mappingFile: readtest.Absent, edgeFeaturesFile: "0.5,1\n1.5,2\n"}).Dir(t)
	src, graphs, err := read(t, dir, data.Options{Targets: []string{"target.1"}, Categorical: []string{"edge.1"}})
	require.NoError(t, err)
	assert.False(t, src.Molecules)
	assert.Len(t, graphs[1].EdgeFeatures, 2, "a graph without edges has the columns too")
	assert.Equal(t, []graph.Column{{Numbers: []float64{1.5}}, {Categories: []string{"2"}}}, graphs[2].EdgeFeatures)
	assert.Equal(t, []string{"-2.5"}, graphs[2].Targets)
}

func TestABlankLineIsAMissingLabelOnlyWhereTheCountSaysSo(t *testing.T) {
	for text, want := range map[string][3]string{
		"1\n\n0\n": {"1", "", "0"}, "1\n\"\"\n0\n": {"1", "", "0"}, "1\n0\n\n": {"1", "0", ""}, "\n1\n\n0\nNaN\n\n": {"1", "0", ""},
		"1\n\n0\n\n\n": {"1", "", "0"}, "1,\n,\n0,\n": {"1", "", "0"},
	} {
		_, graphs, err := read(t, molecules.With(files{labelsFile: text, mappingFile: "y,smiles,mol_id"}).Dir(t), data.Options{})
		require.NoError(t, err, "%q", text)
		assert.Equal(t, want, [3]string{graphs[0].Targets[0], graphs[1].Targets[0], graphs[2].Targets[0]}, "%q", text)
	}
}

func TestOptions(t *testing.T) {
	dir := molecules.With(files{"split/size/train.csv": "0\n1\n", "split/size/valid.csv": "", "split/size/test.csv": "2\n"}).Dir(t)
	src, graphs, err := read(t, dir, data.Options{Split: "Size", Targets: []string{"TOXIC"}, Ignore: []string{"element"}})
	require.NoError(t, err)
	assert.Equal(t, []string{"toxic"}, src.Targets)
	assert.Equal(t, graph.Test, graphs[2].Split)
	assert.Equal(t, "degree", graphs[2].NodeFeatures[0].Name)

	for want, o := range map[string]data.Options{
		`no split "time": the data has ["scaffold" "size"]`:  {Split: "time"},
		`no target "y": the data has "toxic", "heat, in kJ"`: {Targets: []string{"y"}},
		"OGB data has no SMILES column":                      {SMILES: "mol"},
		`"mass", which is not a column`:                      {Ignore: []string{"mass"}},
	} {
		_, _, err := read(t, dir, o)
		assert.ErrorContains(t, err, want)
		o.Unlabelled = true
		_, _, err = read(t, dir, o)
		assert.NoError(t, err)
	}

	_, graphs, err = read(t, molecules.With(files{labelsFile: readtest.Absent}).Dir(t), data.Options{Unlabelled: true, Targets: []string{"toxic"}})
	require.NoError(t, err)
	assert.Equal(t, []string{""}, graphs[0].Targets)
}

func TestBadInputNamesTheFileLineAndCause(t *testing.T) {
	for want, change := range map[string]files{
		"edge.csv: file does not exist":                              {edgesFile: readtest.Absent},
		"graph-label.csv: file does not exist":                       {labelsFile: readtest.Absent},
		"valid.csv: file does not exist":                             {"split/scaffold/valid.csv": readtest.Absent},
		"train.csv: file does not exist":                             {"split/scaffold/train.csv": readtest.Absent},
		"num-node-list.csv:2: -1 nodes":                              {nodeCountsFile: "2\n-1\n2\n"},
		"num-edge-list.csv:1: 999999999 edges":                       {edgeCountsFile: "999999999\n"},
		"num-edge-list.csv: 2 rows, but":                             {edgeCountsFile: "1\n1\n"},
		"graph-label.csv: 2 rows, but":                               {labelsFile: "1,1\n0,0\n"},
		"edge.csv:2: node 2 does not exist: graph 2 has 2 nodes":     {edgesFile: "0,1\n0,2\n"},
		"edge.csv:2: the file ends before":                           {edgesFile: "0,1\n"},
		"edge-feat.csv:3: more rows than":                            {edgeFeaturesFile: "0,0,0\n0,0,0\n0,0,0\n"},
		"edge-feat.csv:2: in the molecule that ends here, bond 0":    {edgeFeaturesFile: "0,0,0\n9,0,0\n"},
		"node-feat.csv:2: in the molecule that ends here, atom 0":    {nodeFeaturesFile: "500,0,4,5,3,0,2,0,0\n5,0,4,5,3,0,2,0,0\n"},
		`node-feat.csv:2: "nan" is not a finite number`:              {nodeFeaturesFile: "1\nnan\n"},
		"mol.csv:1: the header must name the 2 targets":              {mappingFile: "toxic,smiles,mol_id\n"},
		"test.csv:1: graph 3 does not exist among 3 graphs numbered": {"split/scaffold/test.csv": "3\n"},
		"test.csv:2: graph 2 is already in the train part":           {"split/scaffold/test.csv": "1\n2\n"},
	} {
		_, _, err := read(t, molecules.With(change).Dir(t), data.Options{})
		assert.ErrorContains(t, err, string(filepath.Separator)+want)
	}
}

func FuzzOpen(f *testing.F) {
	m, train := molecules, "split/scaffold/train.csv"
	f.Add(m[nodeCountsFile], m[edgeCountsFile], m[edgesFile], m[nodeFeaturesFile], m[edgeFeaturesFile], m[labelsFile], m[mappingFile], m[train], true)
	f.Add("2\r1\r0", "1\n0\n0", "1;0", "1,5;2\n3;4\n5;6", "7", "1\n\n0\n", readtest.Absent, "", false)
	f.Add(m[nodeCountsFile], m[edgeCountsFile], m[edgesFile], m[nodeFeaturesFile], m[edgeFeaturesFile], m[labelsFile], m[mappingFile], m[train], false)
	f.Fuzz(func(t *testing.T, nodeCounts, edgeCounts, edges, nodeFeatures, edgeFeatures, labels, mapping, trained string, unlabelled bool) {
		archive := m.With(files{
			nodeCountsFile: nodeCounts, edgeCountsFile: edgeCounts, edgesFile: edges, nodeFeaturesFile: nodeFeatures,
			edgeFeaturesFile: edgeFeatures, labelsFile: labels, mappingFile: mapping, train: trained,
		}).Zip(t)
		_, _, err := read(t, readtest.File(t, "t.zip", archive), data.Options{Unlabelled: unlabelled})
		if err != nil {
			require.ErrorContains(t, err, "t.zip")
		}
	})
}
