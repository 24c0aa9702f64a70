package models

import "github.com/cgt-go/cgt/layers"

// gps is the GraphGPS of Rampášek et al., "Recipe for a General, Powerful,
// Scalable Graph Transformer" (NeurIPS 2022, arXiv:2205.12454), with GINE as its
// message passing, or GIN without edge features:
//
//	h = Linear(x)
//	h = GPS(h)      c.Layers times
func gps(s *layers.Scope, b *layers.Batch, c Config) *layers.Node {
	h := embedNodes(s, b, c)
	for i := range c.Layers {
		layer := s.Numbered("layer", i)
		local := layers.NewGIN(layer.Sub("local"), c.Width, c.Width, b.EdgeWidth())
		h = layers.NewGPS(layer, c.Width, local, globalAttention(layer, c), c.Dropout).Forward(b, h)
	}
	return layers.NewReadout(s.Sub("readout"), c.Readout, c.Width).Forward(b.GraphNodes, h)
}
