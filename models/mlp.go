package models

import "github.com/cgt-go/cgt/layers"

// mlp is the structure-agnostic baseline of Errica et al., "A Fair Comparison of
// Graph Neural Networks for Graph Classification" (ICLR 2020, arXiv:1912.09893):
// a perceptron on each node, then the readout. It takes none of the random-walk and
// Laplacian encodings, which would bring the structure back in.
func mlp(s *layers.Scope, b *layers.Batch, c Config) *layers.Node {
	return nodeWise(s, b, c, func(s *layers.Scope, in, out int) layers.Layer { return layers.NewNodeWise(s, in, out) })
}

// nodeWise passes the features through a [layers.Stack] of c.Layers layers, and reads out the nodes.
func nodeWise(s *layers.Scope, b *layers.Batch, c Config, newLayer func(s *layers.Scope, in, out int) layers.Layer) *layers.Node {
	x := b.Features()
	h := layers.NewStack(s, b, s.Width(x), c.Width, c.Layers, newLayer).Forward(b, x)
	return layers.NewReadout(s.Sub("readout"), c.Readout, c.Width).Forward(b.GraphNodes, h)
}
