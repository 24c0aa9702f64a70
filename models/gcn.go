package models

import "github.com/cgt-go/cgt/layers"

// gcn is the network of Kipf and Welling, "Semi-Supervised Classification with
// Graph Convolutional Networks" (ICLR 2017, arXiv:1609.02907), with a readout.
func gcn(s *layers.Scope, b *layers.Batch, c Config) *layers.Node {
	return nodeWise(s, b, c, func(s *layers.Scope, in, out int) layers.Layer {
		return layers.NewGCN(s, in, out)
	})
}
