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
		switch {
		// Gates cost a vector for each edge, so auto keeps them for edges with features.
		case c.Stem == "gatedgcn", c.Stem == "auto" && b.EdgeWidth() > 0:
			return layers.NewGatedGCN(s, in, out, b.EdgeWidth())
		case c.Stem == "sage", c.Stem == "auto":
			return onNodes{layers.NodeLevel(s, b), layers.NewSAGE(s, in, out)}
		case c.Stem == "gcn":
			return layers.NewGCN(s, in, out)
		case c.Stem == "mlp":
			return layers.NewNodeWise(s, in, out)
		}
		return layers.NewGIN(s, in, out, b.EdgeWidth())
	}).Forward(b, x)
}

// onNodes is a GraphConv on the batch's own nodes.
type onNodes struct {
	level *layers.Level
	conv  *layers.GraphConv
}

func (l onNodes) Forward(_ *layers.Batch, x *layers.Node) *layers.Node {
	return l.conv.Forward(l.level, x)
}

// withNodes joins the readouts of a model that ends in clusters. Their number
// need not follow a graph's size, so a readout with a sum also sums the nodes' h.
// With input_skip, the mean and sum of ReLU(Linear(x)) come too: what a graph is
// made of, however it is wired.
func withNodes(s *layers.Scope, b *layers.Batch, c Config, h *layers.Node, readouts ...*layers.Node) *layers.Node {
	if strings.Contains(c.Readout, "sum") {
		readouts = append(readouts, layers.NewReadout(s, "sum", c.Width).Forward(b.GraphNodes, h))
	}
	if c.InputSkip {
		x := b.Features()
		inputs := layers.NewLinear(s.Sub("skip"), s.Width(x), c.Width).ReLU(x)
		readouts = append(readouts, layers.NewReadout(s, "mean+sum", c.Width).Forward(b.GraphNodes, inputs))
	}
	return s.Concat(readouts[0], readouts[1:]...)
}
