package models

import "github.com/cgt-go/cgt/layers"

// gat is the network of Veličković et al., "Graph Attention Networks" (ICLR
// 2018, arXiv:1710.10903), with a readout.
func gat(s *layers.Scope, b *layers.Batch, c Config) *layers.Node {
	return nodeWise(s, b, c, func(s *layers.Scope, in, out int) layers.Layer {
		return layers.NewGAT(s, in, out, b.EdgeWidth(), c.Heads)
	})
}
