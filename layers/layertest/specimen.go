package layertest

import (
	"fmt"

	"github.com/cgt-go/cgt/data"
)

// specimen is a graph as a layer sees it. Its rows have names that survive
// renumbering.
type specimen struct {
	*data.Sample
	name string
}

// newSpecimen gives the sample edge features that follow from each edge's ends.
func newSpecimen(name string, sample *data.Sample) specimen {
	g, features := specimen{sample, name}, data.Rows{Offsets: []int32{0}}
	for _, e := range g.edges() {
		for column, v := range noise(fmt.Sprint(name, min(e[0], e[1]), max(e[0], e[1])), edgeWidth) {
			features.Columns, features.Values = append(features.Columns, int32(column)), append(features.Values, v)
		}
		features.Offsets = append(features.Offsets, int32(len(features.Columns)))
	}
	sample.EdgeFeatures = features
	return g
}

// edges returns the source and the target of each entry of the adjacency.
func (g specimen) edges() (edges [][2]int32) {
	for i, target := range g.Order {
		for _, j := range g.Adjacency.Of(i) {
			edges = append(edges, [2]int32{g.Order[j], target})
		}
	}
	return edges
}

func (g specimen) graphName() []string { return []string{g.name} }

func (g specimen) nodeNames() (names []string) {
	for _, node := range g.Order {
		names = append(names, fmt.Sprintf("node %d of %s", node, g.name))
	}
	return names
}

func (g specimen) edgeNames() (names []string) {
	for _, e := range g.edges() {
		names = append(names, fmt.Sprintf("edge %d → %d of %s", e[0], e[1], g.name))
	}
	return names
}

func (g specimen) clusterNames() (names []string) {
	for cluster := range g.Clustering.Count() {
		names = append(names, fmt.Sprintf("cluster %d of %s", cluster, g.name))
	}
	return names
}

func describe(batch []specimen) string {
	if len(batch) == 1 {
		return batch[0].name
	}
	nodes := 0
	for _, g := range batch {
		nodes += len(g.Order)
	}
	return fmt.Sprintf("a batch of %d graphs and %d nodes", len(batch), nodes)
}
