package models

import (
	"cmp"
	"math/rand/v2"
	"reflect"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/internal/graphs"
)

// orbits gives two nodes the same number if a symmetry of the graph, with the
// features that the model reads, maps one to the other.
//
// Colour refinement would also join nodes that only look alike, such as those of
// a triangle and a hexagon, which the random-walk encoding tells apart. But two
// numberings with one canonical form differ by a true symmetry, and for a
// shuffled numbering by a random one. So no nodes are joined wrongly, and each
// shuffle finds a pair with a chance of a half.
func (x *explainer) orbits() []int32 {
	const shuffles = 32
	orbit, nodes, random := upTo(x.graph.Nodes), upTo(x.graph.Nodes), rand.New(rand.NewPCG(0, 0))
	root := func(node int32) int32 {
		for orbit[node] != node {
			orbit[node] = orbit[orbit[node]]
			node = orbit[node]
		}
		return node
	}
	featuriser := data.FitFeaturiser([]*data.Structure{x.structure}, x.schema, data.Settings{})
	canonical := featuriser.Encode(x.structure, data.Settings{})
	for range shuffles {
		random.Shuffle(len(nodes), func(i, j int) { nodes[i], nodes[j] = nodes[j], nodes[i] })
		s, err := data.Prepare(subgraph(x.graph, nodes), x.schema, data.Settings{})
		if err != nil {
			x.err = cmp.Or(x.err, err)
			break
		}
		shuffled := featuriser.Encode(s, data.Settings{})
		if reflect.DeepEqual(canonical.Adjacency, shuffled.Adjacency) &&
			reflect.DeepEqual(canonical.Features, shuffled.Features) && reflect.DeepEqual(canonical.EdgeFeatures, shuffled.EdgeFeatures) {
			for node, image := range graphs.Pick(nodes, s.Order) {
				orbit[root(image)] = root(int32(node))
			}
		}
	}
	for node := range int32(len(orbit)) {
		orbit[node] = root(node)
	}
	return orbit
}
