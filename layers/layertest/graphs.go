package layertest

import (
	"fmt"
	"sync"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/internal/graphs"
)

const edgeWidth = 3

var settings = data.Settings{Features: "paper", Clusters: 4, Partition: "multilevel", ClusterAdjacency: "normalized", ClusterRWSE: 2}

// fixtures are the graphs that every layer is checked on.
type fixtures struct {
	layout data.Layout
	// renumbered is small, with the nodes of each graph in another order.
	small, renumbered, large []specimen
}

var sharedFixtures = sync.OnceValues(func() (*fixtures, error) {
	f := &fixtures{}
	small := []*graph.Graph{
		newGraph("the graph of 17 nodes", 17, 17, 4),
		newGraph("the graph of one node", 1, 0, 0),
		newGraph("the graph without edges", 5, 0, 0),
		newGraph("the graph with isolated nodes", 9, 6, 2),
		newGraph("the graph with fewer nodes than clusters", 3, 3, 0),
		newGraph("the dense graph", 7, 7, 20),
	}
	for _, g := range small {
		original, renumbered, err := f.prepare(g, settings)
		if err != nil {
			return nil, err
		}
		f.small, f.renumbered = append(f.small, original), append(f.renumbered, renumbered)
	}
	// Enough nodes for a Network to compute them in parts.
	for i, nodes := range []int{150, 2, 130, 90, 11, 145, 120, 140} {
		finer := settings
		finer.NodesPerCluster = 20
		original, _, err := f.prepare(newGraph(fmt.Sprintf("graph %d of the large batch", i+1), nodes, nodes, nodes/4), finer)
		if err != nil {
			return nil, err
		}
		f.large = append(f.large, original)
	}
	return f, nil
})

// newGraph joins the first connected nodes by a random tree and some more edges.
func newGraph(name string, nodes, connected, moreEdges int) *graph.Graph {
	g, random := &graph.Graph{ID: name, Nodes: nodes}, randomFor(name)
	for node := int32(1); node < int32(connected); node++ {
		g.Edges = append(g.Edges, graph.Edge{random.Int32N(node), node})
	}
	for range moreEdges {
		g.Edges = append(g.Edges, graph.Edge{random.Int32N(int32(connected)), random.Int32N(int32(connected))})
	}
	for column := range Width {
		g.NodeFeatures = append(g.NodeFeatures, graph.Column{Numbers: noise(fmt.Sprint(name, column), nodes)})
	}
	return g
}

// prepare returns g in two numberings. data.Prepare would put any numbering of
// g into the same order, so the second is made from its result.
func (f *fixtures) prepare(g *graph.Graph, settings data.Settings) (original, renumbered specimen, err error) {
	schema := data.NewSchema([]*graph.Graph{g}, settings)
	s, err := data.Prepare(g, schema, settings)
	if err != nil {
		return original, renumbered, err
	}
	// One long cycle, so that no node keeps its number.
	from, random := make([]int32, g.Nodes), randomFor(g.ID)
	for i := 1; i < g.Nodes; i++ {
		j := random.IntN(i)
		from[i], from[j] = from[j], int32(i)
	}
	shuffled := *s
	shuffled.Order, shuffled.Adjacency = graphs.Pick(s.Order, from), s.Adjacency.Renumber(from)
	if shuffled.Clustering, err = shuffled.Grow(graphs.Pick(s.Clustering.Parts, from), settings); err != nil {
		return original, renumbered, err
	}
	featuriser := data.FitFeaturiser([]*data.Structure{s}, schema, settings)
	f.layout = featuriser.Layout(settings)
	f.layout.EdgeFeatures = edgeWidth
	return newSpecimen(g.ID, featuriser.Encode(s, settings)), newSpecimen(g.ID, featuriser.Encode(&shuffled, settings)), nil
}
