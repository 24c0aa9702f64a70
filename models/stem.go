package models

import "github.com/cgt-go/cgt/layers"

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
