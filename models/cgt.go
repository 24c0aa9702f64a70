package models

import (
	"github.com/cgt-go/cgt/layers"
	"github.com/cgt-go/cgt/layers/ops"
)

// ClusterGT returns the Cluster-wise Graph Transformer of Huang, Song, Zhou and
// Lin (NeurIPS 2024, arXiv:2410.06746), with the kernel combination that
// newKernel makes for each attention head. With one block and one head, and the
// paper's settings, it is:
//
//	h[t] = LayerNorm(stem(x))
//	Q[i] = DeepSets of h[t] over t in cluster i;   q[i] = another DeepSets
//	k[t] = Linear(h[t]);   K[j] = mean of k[t] over t in j;   v[t] = Linear(h[t])
//	c[i] = [ N2CAttention(Q, q, K, k, v)[i] ‖ mean of h[t] over t in i ]
//	y    = mean of c[i] over the graph's clusters
//
// In a deeper model, every block but the last returns its cluster outputs to
// their nodes, so that the next block again has both granularities.
func ClusterGT(newKernel func(*layers.Scope) layers.Kernel) Embedder {
	return clusterGT(func(s *layers.Scope, b *layers.Batch, c Config, h *layers.Node) *layers.Node {
		return attendToNodes(s, b, c, h, newKernel)
	})
}

// clusterGT is the model around attend, which gives each cluster's output (C, d) from the nodes' h.
func clusterGT(attend func(s *layers.Scope, b *layers.Batch, c Config, h *layers.Node) *layers.Node) Embedder {
	return func(s *layers.Scope, b *layers.Batch, c Config) *layers.Node {
		h := layers.NewLayerNorm(s.Sub("norm"), c.Width).Forward(Stem(s.Sub("stem"), b, c)) // (N, d)

		for i := range c.Blocks - 1 {
			block := s.Numbered("block", i)
			out := withWalks(block, b, c, attend(block, b, c, h))
			out = layers.NewLinear(block.Sub("return"), c.Width, c.Width).Forward(out)
			h = layers.NewResidual(block, c.Width, c.Dropout).Forward(h, s.SpMean(b.Members.T(), out))
		}

		last := s.Numbered("block", c.Blocks-1)
		clusters := withWalks(last, b, c, attend(last, b, c, h)) // (C, d)
		switch c.Residual {
		case "cat":
			clusters = s.Concat(clusters, s.SpMean(b.Members, h))
		case "sum":
			clusters = s.Add(clusters, s.SpMean(b.Members, h))
		}
		s.Sub("residual").Expose("clusters", clusters)
		return withNodes(s, b, c, h, layers.NewReadout(s.Sub("readout"), c.Readout, s.Width(clusters)).Forward(b.GraphClusters, clusters))
	}
}

func attendToNodes(s *layers.Scope, b *layers.Batch, c Config, h *layers.Node, newKernel func(*layers.Scope) layers.Kernel) *layers.Node {
	in := queriesAndKeys(s, b, c, h)
	v := layers.NewLinear(s.Sub("value"), c.Width, c.Width).Forward(h)

	return layers.Heads(s, c.Heads, c.Width, func(s *layers.Scope, slice func(*layers.Node) *layers.Node) *layers.Node {
		return layers.NewN2CAttention(s, newKernel(s), c.N2CSettings).Forward(b, layers.N2CInputs{
			ClusterQuery: slice(in.ClusterQuery), ClusterKey: slice(in.ClusterKey),
			NodeQuery: slice(in.NodeQuery), NodeKey: slice(in.NodeKey), Value: slice(v),
		})
	})
}

// averageNodes is the control for attendToNodes: the same nodes, with equal weights.
func averageNodes(s *layers.Scope, b *layers.Batch, c Config, h *layers.Node) *layers.Node {
	clusters, nodes := s.Fill(b.Clusters, ops.Fixed(1), 0), s.Fill(b.Nodes, ops.Fixed(1), 0)
	return layers.NewN2CAttention(s, layers.ConstantKernel(s), c.N2CSettings).Forward(b, layers.N2CInputs{
		ClusterQuery: clusters, ClusterKey: clusters, NodeQuery: clusters, NodeKey: nodes,
		Value: layers.NewLinear(s.Sub("value"), c.Width, c.Width).Forward(h),
	})
}

// withWalks adds the clusters' random-walk encoding to their outputs.
func withWalks(s *layers.Scope, b *layers.Batch, c Config, out *layers.Node) *layers.Node {
	s.Expose("clusters", out)
	if c.ClusterRWSE > 0 {
		out = s.Add(out, layers.NewLinear(s.Sub("cluster_rwse"), c.ClusterRWSE, c.Width).Forward(b.ClusterWalks()))
	}
	return out
}

// queriesAndKeys returns the attention's inputs but for the values.
func queriesAndKeys(s *layers.Scope, b *layers.Batch, c Config, h *layers.Node) layers.N2CInputs {
	Q := query(s.Spared("cluster_query"), b, c, h)
	q := Q
	if !c.SharedQuery {
		q = query(s.Spared("node_query"), b, c, h)
	}
	k := layers.NewLinear(s.Spared("key"), c.Width, c.Width).Forward(h)
	if c.KeyNorm == 0 {
		return layers.N2CInputs{ClusterQuery: Q, ClusterKey: s.SpMean(b.Members, k), NodeQuery: q, NodeKey: k}
	}
	K := layers.NewLinear(s.Spared("cluster_key"), c.Width, c.Width).Forward(s.SpMean(b.Members, h))
	norm := func(name string, x *layers.Node) *layers.Node {
		return s.Scale(layers.NewLayerNorm(s.Sub(name+"/norm"), c.Width).Forward(x), c.KeyNorm)
	}
	return layers.N2CInputs{
		ClusterQuery: norm("cluster_query", Q), ClusterKey: norm("cluster_key", K),
		NodeQuery: norm("node_query", q), NodeKey: norm("key", k),
	}
}

// query sums up each cluster's nodes in one vector (C, d).
func query(s *layers.Scope, b *layers.Batch, c Config, h *layers.Node) *layers.Node {
	switch c.Queries {
	case "mean":
		return layers.NewLinear(s, c.Width, c.Width).Forward(s.SpMean(b.Members, h))
	case "sum":
		return layers.NewLinear(s, c.Width, c.Width).Forward(s.SpMM(b.Members, h))
	}
	return layers.NewDeepSets(s, c.Width, c.Dropout).Forward(b.Members, h)
}
