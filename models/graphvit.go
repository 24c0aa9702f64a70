package models

import "github.com/cgt-go/cgt/layers"

// graphViT is the Graph ViT of He et al., "A Generalization of ViT/MLP-Mixer to
// Graphs" (ICML 2023, arXiv:2212.13350). Its patches are our clusters, and its
// Hadamard attention weights the softmax by their adjacency Aᴾ:
//
//	p[i] = mean of stem(x)[t] over t in cluster i,   plus the cluster's encoding
//	p    = p + attention(LayerNorm(p));   p = p + MLP(LayerNorm(p))      c.Blocks times
//
// The stem runs on the whole graph, as Cluster-GT's does, and not on each patch.
func graphViT(s *layers.Scope, b *layers.Batch, c Config) *layers.Node {
	norm := func(s *layers.Scope, p *layers.Node) *layers.Node { return layers.NewLayerNorm(s, c.Width).Forward(p) }

	h := Stem(s.Sub("stem"), b, c)
	p := s.SpMean(b.Members, h) // (C, d)
	if c.ClusterRWSE > 0 {
		p = s.Add(p, layers.NewLinear(s.Sub("cluster_rwse"), c.ClusterRWSE, c.Width).Forward(b.ClusterWalks()))
	}
	for i := range c.Blocks {
		s := s.Numbered("block", i)
		attention := layers.NewSelfAttention(s.Sub("attention"), c.Width, c.Heads)
		p = s.Add(p, layers.Dropout(s, attention.Softmax(b.ClusterPairs, norm(s.Sub("norm1"), p), b.PairWeights()), c.Dropout))
		feedForward := layers.NewMLP(s.Sub("feed_forward"), c.Width, 2*c.Width, c.Width, c.Dropout)
		p = s.Add(p, feedForward.Forward(norm(s.Sub("norm2"), p)))
	}
	return withNodes(s, b, c, h, layers.NewReadout(s.Sub("readout"), c.Readout, c.Width).Forward(b.GraphClusters, norm(s.Sub("norm"), p)))
}
