package models

import (
	"fmt"
	"slices"

	"github.com/cgt-go/cgt/internal/registry"
	"github.com/cgt-go/cgt/layers"
)

// Embedder writes a model's expression, from a batch to one vector for each of
// its graphs (G, any width). A [Head] turns that into predictions.
type Embedder func(s *layers.Scope, b *layers.Batch, c Config) *layers.Node

// Definition is an entry of the model zoo.
type Definition struct {
	// Name is what --model takes, and what model files record.
	Name string
	// Summary is one line for cgt models.
	Summary string
	Embed   Embedder
	// Clusters is set where the model needs each graph partitioned.
	Clusters bool
	// NoEncodings is set where the model takes no random-walk or Laplacian encoding.
	NoEncodings bool
	// Options are the settings that only this model has.
	Options []Setting
}

var zoo = registry.New("model", func(d Definition) string { return d.Name }, []Definition{
	{Name: "cgt-l", Summary: "Cluster-GT, convex kernel: α κ_C + (1 − α) κ_N with α learned", Embed: ClusterGT(layers.ConvexKernel), Clusters: true},
	{Name: "cgt-t", Summary: "Cluster-GT, product kernel: κ_C · κ_N", Embed: ClusterGT(layers.ProductKernel), Clusters: true},
	{Name: "cgt-cluster", Summary: "Cluster-GT, cluster-level kernel alone", Embed: ClusterGT(layers.ClusterKernel), Clusters: true},
	{Name: "cgt-node", Summary: "Cluster-GT, node-level kernel alone", Embed: ClusterGT(layers.NodeKernel), Clusters: true},
	{Name: "cgt-mean", Summary: "Cluster-GT with equal weights in place of the attention: its control", Embed: clusterGT(averageNodes), Clusters: true},
	{Name: "mlp", Summary: "a perceptron on each node's own features, with no message passing", Embed: mlp, NoEncodings: true},
	{Name: "gcn", Summary: "graph convolutional network", Embed: gcn},
	{Name: "gin", Summary: "graph isomorphism network; GINE with edge features", Embed: gin},
	{Name: "gat", Summary: "graph attention network", Embed: gat},
	{Name: "gatedgcn", Summary: "residual gated graph convolutional network", Embed: gatedGCN},
	{Name: "transformer", Summary: "attention between all nodes of a graph, softmax or kernelized", Embed: transformer, Options: []Setting{attention}},
	{Name: "gps", Summary: "GraphGPS: message passing and attention side by side", Embed: gps, Options: []Setting{attention}},
	{Name: "coarsen", Summary: "partition, pool each part to its mean, pass messages; in several levels", Embed: coarsen, Clusters: true, Options: []Setting{levels}},
	{Name: "diffpool", Summary: "DiffPool: learned clusters, with link and entropy losses", Embed: diffPool, Options: []Setting{levels}},
	{Name: "mincut", Summary: "MinCutPool: learned clusters, with cut and orthogonality losses", Embed: minCut, Options: []Setting{levels}},
	{Name: "graphvit", Summary: "Graph ViT: a transformer with each cluster as one token", Embed: graphViT, Clusters: true},
}...)

// Register adds a model to the zoo. A program must register a model before it
// trains it or loads a file of it.
func Register(d Definition) error {
	if d.Name == "" || d.Embed == nil {
		return fmt.Errorf("model %q: a Definition needs a Name and an Embed function", d.Name)
	}
	taken := keys()
	for _, option := range d.Options {
		if slices.Contains(taken, option.key()) {
			return fmt.Errorf("model %q: there is already a setting named %q", d.Name, option.key())
		}
		taken = append(taken, option.key())
	}
	return zoo.Add(d)
}

// Definitions returns the models of the zoo.
func Definitions() []Definition { return zoo.All() }

func lookUp(name string) (Definition, error) { return zoo.Find(name) }
