package models

import "github.com/cgt-go/cgt/layers"

// gatedGCN is the network of Bresson and Laurent, "Residual Gated Graph ConvNets"
// (arXiv:1711.07553), with a readout.
func gatedGCN(s *layers.Scope, b *layers.Batch, c Config) *layers.Node {
	return nodeWise(s, b, c, func(s *layers.Scope, in, out int) layers.Layer {
		return layers.NewGatedGCN(s, in, out, b.EdgeWidth())
	})
}
