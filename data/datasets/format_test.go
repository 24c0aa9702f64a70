package datasets_test

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/graph/simple"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/data/datasets"
	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/data/internal/readtest"
	"github.com/cgt-go/cgt/internal/testenv"
)

// bare returns copies of graphs without what some formats cannot hold: names and splits.
func bare(graphs []*graph.Graph) []graph.Graph {
	unnamed := func(columns []graph.Column) []graph.Column {
		columns = slices.Clone(columns)
		for i := range columns {
			columns[i].Name = ""
		}
		return columns
	}
	copies := make([]graph.Graph, len(graphs))
	for i, g := range graphs {
		copies[i] = graph.Graph{Nodes: g.Nodes, Edges: g.Edges, NodeFeatures: unnamed(g.NodeFeatures), EdgeFeatures: unnamed(g.EdgeFeatures), Targets: g.Targets}
	}
	return copies
}

func load(t *testing.T, path string) []*graph.Graph {
	t.Helper()
	d, err := datasets.Load(t.Context(), path, data.Options{})
	require.NoError(t, err)
	require.Empty(t, d.Warnings)
	return d.Graphs
}

// weightedGraphs returns connected graphs with a number on each node and edge.
func weightedGraphs(count int) []*graph.Graph {
	random := rand.New(rand.NewPCG(1, 2))
	graphs := make([]*graph.Graph, count)
	for i := range graphs {
		g := &graph.Graph{Nodes: 2 + random.IntN(12), Targets: []string{strconv.Itoa(i % 3)}}
		var sizes, weights []float64
		for from := range int32(g.Nodes) {
			sizes = append(sizes, random.NormFloat64())
			for to := from + 1; to < int32(g.Nodes); to++ {
				if to == from+1 || random.IntN(4) == 0 {
					g.Edges, weights = append(g.Edges, graph.Edge{from, to}), append(weights, random.Float64())
				}
			}
		}
		g.NodeFeatures, g.EdgeFeatures = []graph.Column{{Numbers: sizes}}, []graph.Column{{Numbers: weights}}
		graphs[i] = g
	}
	return graphs
}

// everyFormat writes weightedGraphs in each format, and returns the paths.
func everyFormat(t *testing.T, graphs []*graph.Graph) []string {
	files := readtest.Files{
		"tables/graphs.csv": "graph_id,y\n", "tables/nodes.csv": "graph_id,node_id,size\n", "tables/edges.csv": "graph_id,source,target,weight\n",
		"g.graphml": `<graphml><key id="y" for="graph"/><key id="size" for="node"/><key id="weight" for="edge"/>`,
	}
	add := func(name, format string, args ...any) { files[name] += fmt.Sprintf(format, args...) + "\n" }
	first := int32(1)
	for i, g := range graphs {
		y := g.Targets[0]
		add("tu/T_graph_labels.txt", "%s", y)
		add("ogb/raw/graph-label.csv", "%s", y)
		add("ogb/raw/num-node-list.csv", "%d", g.Nodes)
		add("ogb/raw/num-edge-list.csv", "%d", len(g.Edges))
		add("tables/graphs.csv", "g%d,%s", i, y)
		add("g.graphml", `<graph edgedefault="undirected"><data key="y">%s</data>`, y)
		var sizes, nodes, sources, targets, weights, links []string
		for node, size := range g.NodeFeatures[0].Numbers {
			add("tu/T_graph_indicator.txt", "%d", i+1)
			add("tu/T_node_attributes.txt", "%v", size)
			add("ogb/raw/node-feat.csv", "%v", size)
			add("tables/nodes.csv", "g%d,n%d,%v", i, node, size)
			add("g.graphml", `<node id="n%d"><data key="size">%v</data></node>`, node, size)
			sizes, nodes = append(sizes, fmt.Sprintf("[%v]", size)), append(nodes, fmt.Sprintf(`{"id":%d,"size":%v}`, node, size))
		}
		for k, e := range g.Edges {
			weight := g.EdgeFeatures[0].Numbers[k]
			add("ogb/raw/edge.csv", "%d,%d", e[0], e[1])
			add("ogb/raw/edge-feat.csv", "%v", weight)
			add("g.graphml", `<edge source="n%d" target="n%d"><data key="weight">%v</data></edge>`, e[1], e[0], weight)
			links = append(links, fmt.Sprintf(`{"source":%d,"target":%d,"weight":%v}`, e[0], e[1], weight))
			for _, e := range []graph.Edge{e, {e[1], e[0]}} {
				add("tu/T_A.txt", "%d, %d", first+e[0], first+e[1])
				add("tu/T_edge_attributes.txt", "%v", weight)
				add("tables/edges.csv", "g%d,n%d,n%d,%v", i, e[0], e[1], weight)
				sources, targets, weights = append(sources, fmt.Sprint(e[0])), append(targets, fmt.Sprint(e[1])), append(weights, fmt.Sprintf("[%v]", weight))
			}
		}
		list := func(items []string) string { return "[" + strings.Join(items, ",") + "]" }
		add("g.graphml", "</graph>")
		add("g.jsonl", `{"y":[%s],"edge_index":[%s,%s],"node_feat":%s,"edge_attr":%s}`, y, list(sources), list(targets), list(sizes), list(weights))
		add("g.json", `{"graph":{"y":%s},"nodes":%s,"edges":%s}`, y, list(nodes), list(links))
		first += int32(g.Nodes)
	}
	add("g.graphml", "</graphml>")
	dir := files.Dir(t)
	paths := []string{"tu", "ogb", "tables", "g.graphml", "g.jsonl", "g.json"}
	for i, name := range paths {
		paths[i] = filepath.Join(dir, name)
	}
	return paths
}

func TestEveryFormatGivesTheSameGraphs(t *testing.T) {
	graphs := weightedGraphs(12)
	for _, path := range everyFormat(t, graphs) {
		assert.Equal(t, bare(graphs), bare(load(t, path)), path)
	}
	for _, want := range graphs {
		built := simple.NewWeightedUndirectedGraph(0, 0)
		for k, e := range want.Edges {
			built.SetWeightedEdge(built.NewWeightedEdge(simple.Node(10*e[1]), simple.Node(10*e[0]), want.EdgeFeatures[0].Numbers[k]))
		}
		got := graph.FromGonum(built)
		got.NodeFeatures, got.Targets = want.NodeFeatures, want.Targets
		assert.Equal(t, bare([]*graph.Graph{want}), bare([]*graph.Graph{got}))
	}
}

func TestEveryFormatStopsWhenItsReaderDoes(t *testing.T) {
	for _, path := range everyFormat(t, weightedGraphs(3)) {
		s, err := datasets.Open(t.Context(), path, data.Options{Unlabelled: true})
		require.NoError(t, err)
		for record, err := range s.Records() {
			require.NoError(t, err)
			require.NoError(t, record.Err)
			break
		}
		assert.NoError(t, s.Close())
	}
}

func TestInPredictionAFaultCostsItsGraphAlone(t *testing.T) {
	threePairs := readtest.Files{
		"tu/T_graph_indicator.txt": "1\n1\n2\n2\n3\n3\n", "tu/T_A.txt": "1,2\n3,4\n5,6\n", "tu/T_graph_labels.txt": "0\n1\n0\n",
		"tu/T_node_attributes.txt": "1\n2\n3\n4\n5\n6\n", "tu/T_edge_labels.txt": "7\n8\n9\n",
		"ogb/raw/num-node-list.csv": "2\n2\n2\n", "ogb/raw/num-edge-list.csv": "1\n1\n1\n", "ogb/raw/graph-label.csv": "0\n1\n0\n",
		"ogb/raw/edge.csv": "0,1\n0,1\n0,1\n", "ogb/raw/node-feat.csv": "1\n2\n3\n4\n5\n6\n",
	}
	for _, c := range []struct {
		file, text, want string
		spoiled          []int
	}{
		{"tu/T_A.txt", "1,2\n9,4\n5,6\n", "T_A.txt:2: node 9 does not exist", []int{1}},
		{"tu/T_A.txt", "1,2\n2,3\n5,6\n", "T_A.txt:2: the edge joins two graphs", []int{0, 1}},
		{"tu/T_node_attributes.txt", "1\n2\nnan\n4\n5\n6\n", `T_node_attributes.txt:3: "nan" is not a finite number`, []int{1}},
		{"tu/T_edge_labels.txt", "7\n8,8\n9\n", "T_edge_labels.txt:2: 2 values", []int{1}},
		{"ogb/raw/edge.csv", "0,1\n1,2\n0,1\n", "edge.csv:2: node 2 does not exist", []int{1}},
		{"ogb/raw/node-feat.csv", "nan\n2\n3\n4\n5\n6\n", `node-feat.csv:1: "nan" is not a finite number`, []int{0}},
	} {
		layout, _, _ := strings.Cut(c.file, "/")
		clean, err := datasets.Load(t.Context(), filepath.Join(threePairs.Dir(t), layout), data.Options{})
		require.NoError(t, err)
		path := filepath.Join(threePairs.With(readtest.Files{c.file: c.text}).Dir(t), layout)
		_, err = datasets.Load(t.Context(), path, data.Options{})
		assert.ErrorContains(t, err, c.want)

		s, err := datasets.Open(t.Context(), path, data.Options{Unlabelled: true})
		require.NoError(t, err)
		i := 0
		for record, err := range s.Records() {
			require.NoError(t, err)
			if slices.Contains(c.spoiled, i) {
				assert.ErrorContains(t, record.Err, c.want)
			} else {
				assert.Equal(t, data.Record{Graph: clean.Graphs[i]}, record)
			}
			i++
		}
		assert.Equal(t, 3, i)
		assert.NoError(t, s.Close())
	}
}

func TestNodesNumberedFromTheWrongStartAreRefused(t *testing.T) {
	for path, want := range map[string]string{
		untidyTU.With(readtest.Files{"T_A.txt": "0,1\n"}).Dir(t):                           "T_A.txt:1: node 0 does not exist",
		readtest.File(t, "g.jsonl", `{"edge_index":[[1,2],[2,3]]}`):                        "g.jsonl:1: no edge in the file has node 0",
		readtest.File(t, "g.jsonl", `{"edge_index":[[1,2],[2,3]],"num_nodes":3}`):          "g.jsonl:1: edge 2-3: node 3 does not exist",
		readtest.File(t, "g.jsonl", `{"edge_index":[[1],[2]],"node_feat":[[0.5],[0.25]]}`): "g.jsonl:1: edge 1-2: node 2 does not exist",
	} {
		_, err := datasets.Load(t.Context(), path, data.Options{Unlabelled: true})
		assert.ErrorContains(t, err, want)
	}
}

func example(t *testing.T, name string) []*graph.Graph {
	t.Helper()
	d, err := datasets.Load(t.Context(), filepath.Join(testenv.Root(), "examples", "data", name), data.Options{})
	require.NoError(t, err)
	return d.Graphs
}

func TestExamplesHoldTheSameGraphs(t *testing.T) {
	networks := example(t, "tables")
	require.Len(t, networks, 40)
	assert.Equal(t, networks, example(t, "graphs.graphml"))
	assert.Equal(t, networks, example(t, "graphs.json"))
	assert.Equal(t, bare(networks), bare(example(t, "graphs.jsonl")))

	shapes := example(t, "shapes-tu")
	require.Len(t, shapes, 20)
	assert.Equal(t, shapes, example(t, "shapes.jsonl"))
	assert.Equal(t, bare(shapes), bare(example(t, "shapes-ogb")))
}

func TestExampleLabelsFollowFromTheStructure(t *testing.T) {
	for _, g := range example(t, "tables") {
		assert.Equal(t, g.Nodes+map[string]int{"tree": -1, "mesh": 3}[g.Targets[0]], len(g.Edges), g.ID)
	}
	molecules := example(t, "molecules.csv")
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
