package models

import (
	"fmt"

	"github.com/cgt-go/cgt/internal/registry"
	"github.com/cgt-go/cgt/layers"
)

// Head turns a model's embedding into its outputs.
type Head struct {
	// Name is what the setting head takes, and what model files record.
	Name string
	// Forward returns the given number of outputs for each row of the embedding.
	Forward func(s *layers.Scope, c Config, embedding *layers.Node, outputs int) *layers.Node
}

var heads = registry.New("head", func(h Head) string { return h.Name }, Head{"mlp", mlpHead}, Head{"deep", deepHead})

// RegisterHead adds a head. A program must register a head before it trains
// with it or loads a file that names it.
func RegisterHead(h Head) error {
	if h.Name == "" || h.Forward == nil {
		return fmt.Errorf("head %q: a Head needs a Name and a Forward function", h.Name)
	}
	return heads.Add(h)
}

// mlpHead is Linear(Dropout(ReLU(Linear(embedding)))).
func mlpHead(s *layers.Scope, c Config, embedding *layers.Node, outputs int) *layers.Node {
	return layers.NewMLP(s, s.Width(embedding), c.Width, outputs, c.Dropout).Forward(embedding)
}

// deepHead has two hidden layers of four times the width. Its BatchNorm brings
// out the small differences between the means of large graphs.
func deepHead(s *layers.Scope, c Config, embedding *layers.Node, outputs int) *layers.Node {
	in, hidden := s.Width(embedding), 4*c.Width
	x := layers.NewBatchNorm(s.Sub("norm"), in).Forward(embedding)
	x = layers.Dropout(s, layers.NewLinear(s.Sub("first"), in, hidden).ReLU(x), c.Dropout)
	return layers.NewMLP(s, hidden, hidden, outputs, c.Dropout).Forward(x)
}
