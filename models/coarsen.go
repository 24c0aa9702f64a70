package models

import (
	"fmt"

	"github.com/cgt-go/cgt/layers"
)

// coarsen is the pipeline that Huang et al. (arXiv:2410.06746) set Cluster-GT
// against, as in Defferrard et al., "Convolutional Neural Networks on Graphs with
// Fast Localized Spectral Filtering" (NeurIPS 2016, arXiv:1606.09375). After the
// stem, each level partitions the graph and goes on with one vector for each part:
//
//	h[i] = mean of h[t] over t in part i
//	h    = ReLU(BatchNorm(GIN(h))) + h      on the graph of the parts
//
// The readouts of all levels stand side by side.
func coarsen(s *layers.Scope, b *layers.Batch, c Config) *layers.Node {
	nodes := Stem(s.Sub("stem"), b, c)
	h := nodes
	var readouts []*layers.Node
	for i := range levels.Of(c) {
		s, pooled := s.Numbered("level", i), b.Coarsened(i)
		h = s.SpMean(pooled.Parts, h)
		s.Expose("clusters", h)
		h = s.Add(h, activate(s, layers.NewGIN(s.Sub("convolution"), c.Width, c.Width, 0).Forward(pooled.Batch, h)))
		s.Sub("convolution").Expose("clusters", h)
		readouts = append(readouts, layers.NewReadout(s.Sub("readout"), c.Readout, c.Width).Forward(pooled.GraphNodes, h))
	}
	return withNodes(s, b, c, nodes, readouts...)
}

const maxLevels = 16

var levels = Option[int]{
	Key: "levels", Default: 2, Help: "rounds of pooling; the first makes as many nodes as clusters says, and each other halves them",
	Check: func(n int) error {
		if n < 1 || n > maxLevels {
			return fmt.Errorf("%d is not between 1 and %d", n, maxLevels)
		}
		return nil
	},
}

// activate returns ReLU(BatchNorm(x)).
func activate(s *layers.Scope, x *layers.Node) *layers.Node {
	return s.ReLU(layers.NewBatchNorm(s.Sub("norm"), s.Width(x)).Forward(x))
}
