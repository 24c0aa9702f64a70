package models

import "github.com/cgt-go/cgt/layers"

// minCut is the network of Bianchi et al., "Spectral Clustering with Graph Neural
// Networks for Graph Pooling" (ICML 2020, arXiv:1907.00481). After the stem, each
// level learns its clusters and goes on with the pooled graph:
//
//	h, A = MinCutPool(h, A, scores: Linear(h))
//	h    = ReLU(BatchNorm(GraphConv(h, A)))
func minCut(s *layers.Scope, b *layers.Batch, c Config) *layers.Node {
	return learnedHierarchy(s, b, c, func(s *layers.Scope, level *layers.Level, h *layers.Node, clusters int) (*layers.Node, *layers.Level) {
		scores := layers.NewLinear(s.Sub("assign"), c.Width, clusters).Forward(h)
		h, level = layers.MinCutPool(s, level, h, scores)
		return activate(s, layers.NewGraphConv(s.Sub("convolution"), c.Width, c.Width).Forward(level, h)), level
	})
}
