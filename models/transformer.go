package models

import (
	"fmt"

	"github.com/cgt-go/cgt/layers"
)

// transformer is the encoder of Vaswani et al., "Attention Is All You Need"
// (NeurIPS 2017, arXiv:1706.03762), with a graph's nodes as its tokens:
//
//	h = Linear(x)
//	h = Residual(h, attention(h))      c.Layers times
//
// It knows the edges only through the random-walk and Laplacian encodings in x.
func transformer(s *layers.Scope, b *layers.Batch, c Config) *layers.Node {
	h := embedNodes(s, b, c)
	for i := range c.Layers {
		layer := s.Numbered("layer", i)
		h = layers.NewResidual(layer, c.Width, c.Dropout).Forward(h, globalAttention(layer, c).Forward(b, h))
	}
	return layers.NewReadout(s.Sub("readout"), c.Readout, c.Width).Forward(b.GraphNodes, h)
}

var attention = Option[string]{
	Key: "attention", Default: "softmax", Help: "softmax, whose cost is quadratic in a graph's nodes, or kernel, which is linear",
	Check: func(kind string) error {
		if kind != "softmax" && kind != "kernel" {
			return fmt.Errorf("%q is not one of softmax, kernel", kind)
		}
		return nil
	},
}

func globalAttention(s *layers.Scope, c Config) layers.Layer {
	return layers.NewGlobalAttention(s.Sub("attention"), c.Width, c.Heads, attention.Of(c) == "kernel")
}

func embedNodes(s *layers.Scope, b *layers.Batch, c Config) *layers.Node {
	x := b.Features()
	return layers.NewLinear(s.Sub("embed"), s.Width(x), c.Width).Forward(x)
}
