package models

import "github.com/cgt-go/cgt/layers"

// diffPool is the network of Ying et al., "Hierarchical Graph Representation
// Learning with Differentiable Pooling" (NeurIPS 2018, arXiv:1806.08804). After
// the stem, each level learns its clusters and goes on with the pooled graph:
//
//	h, A = DiffPool(h, A, scores: SAGE(h, A))
//	h    = ReLU(BatchNorm(SAGE(h, A)))
func diffPool(s *layers.Scope, b *layers.Batch, c Config) *layers.Node {
	return learnedHierarchy(s, b, c, func(s *layers.Scope, level *layers.Level, h *layers.Node, clusters int) (*layers.Node, *layers.Level) {
		scores := layers.NewSAGE(s.Sub("assign"), c.Width, clusters).Forward(level, h)
		h, level = layers.DiffPool(s, level, h, scores)
		return activate(s, layers.NewSAGE(s.Sub("convolution"), c.Width, c.Width).Forward(level, h)), level
	})
}

// pooling turns a level and its features into a level of that many clusters in each graph.
type pooling func(s *layers.Scope, level *layers.Level, h *layers.Node, clusters int) (*layers.Node, *layers.Level)

// maxLearnedClusters bounds the dense adjacency of a pooled graph: 4 MiB in float32.
const maxLearnedClusters = 1024

// learnedHierarchy pools the stem's output level by level, and returns the
// levels' readouts side by side.
func learnedHierarchy(s *layers.Scope, b *layers.Batch, c Config, pool pooling) *layers.Node {
	if c.Clusters < 1 || c.Clusters > maxLearnedClusters {
		return s.Failf("setting clusters: the model %s learns from 1 to %d, not %d", c.Model, maxLearnedClusters, c.Clusters)
	}
	nodes := Stem(s.Sub("stem"), b, c)
	h, level, clusters := nodes, layers.NodeLevel(s, b), c.Clusters
	var readouts []*layers.Node
	for i := range levels.Of(c) {
		s := s.Numbered("level", i)
		h, level = pool(s, level, h, clusters)
		readouts = append(readouts, layers.NewReadout(s.Sub("readout"), c.Readout, c.Width).Forward(level.Graphs, h))
		clusters = (clusters + 1) / 2
	}
	return withNodes(s, b, c, nodes, readouts...)
}
