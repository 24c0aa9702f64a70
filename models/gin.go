package models

import "github.com/cgt-go/cgt/layers"

// gin is the network of Xu et al., "How Powerful are Graph Neural Networks?"
// (ICLR 2019, arXiv:1810.00826). With edge features it is GINE.
func gin(s *layers.Scope, b *layers.Batch, c Config) *layers.Node {
	return nodeWise(s, b, c, func(s *layers.Scope, in, out int) layers.Layer {
		return layers.NewGIN(s, in, out, b.EdgeWidth())
	})
}
