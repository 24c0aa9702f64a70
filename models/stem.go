package models

import (
	"strings"

	"github.com/cgt-go/cgt/layers"
)

// Stem embeds the nodes' input features (N, c.Width) with the network that the
// settings stem and stem_layers describe.
func Stem(s *layers.Scope, b *layers.Batch, c Config) *layers.Node {
	x := b.Features()
	return layers.NewStack(s, b, s.Width(x), c.Width, c.StemLayers, func(s *layers.Scope, in, out int) layers.Layer {
		switch c.Stem {
		case "gcn":
			return layers.NewGCN(s, in, out)
		case "mlp":
			return layers.NewNodeWise(s, in, out)
		}
		return layers.NewGIN(s, in, out, b.EdgeWidth())
	}).Forward(b, x)
}

// withNodeSum joins the readouts of a model that ends in clusters. Their number
// need not follow a graph's size, so a readout with a sum also sums the nodes' h.
func withNodeSum(s *layers.Scope, b *layers.Batch, c Config, h *layers.Node, readouts ...*layers.Node) *layers.Node {
	if strings.Contains(c.Readout, "sum") {
		readouts = append(readouts, layers.NewReadout(s, "sum", c.Width).Forward(b.GraphNodes, h))
	}
	return s.Concat(readouts[0], readouts[1:]...)
}
