package layers_test

import (
	"fmt"
	"log"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/layers"
	"github.com/cgt-go/cgt/layers/ops"
)

// A network of two layers gives each graph of a batch one vector.
func Example() {
	graphs := []*graph.Graph{
		{Nodes: 3, Edges: []graph.Edge{{0, 1}, {1, 2}}},
		{Nodes: 4, Edges: []graph.Edge{{0, 1}, {1, 2}, {2, 3}, {3, 0}}},
	}
	settings := data.Settings{Features: "scaled"}
	schema := data.NewSchema(graphs, settings)
	var structures []*data.Structure
	for _, g := range graphs {
		structure, err := data.Prepare(g, schema, settings)
		if err != nil {
			log.Fatal(err)
		}
		structures = append(structures, structure)
	}
	featuriser := data.FitFeaturiser(structures, schema, settings)

	var vectors ops.Matrix[float64]
	parameters := layers.NewParameters(ops.Float32, 0)
	network, err := layers.NewNetwork(parameters, featuriser.Layout(settings), layers.Evaluation, func(s *layers.Scope, b *layers.Batch) {
		x := b.Features()
		h := layers.NewGCN(s.Sub("gcn"), s.Width(x), 16).Forward(b, x)
		s.Keep(layers.NewReadout(s.Sub("readout"), "attention", 16).Forward(b.GraphNodes, h), &vectors)
	})
	if err != nil {
		log.Fatal(err)
	}
	batch := []*data.Sample{featuriser.Encode(structures[0], settings), featuriser.Encode(structures[1], settings)}
	if err := network.Run(batch, ops.RunOptions{}); err != nil {
		log.Fatal(err)
	}

	fmt.Println(vectors.Rows, "vectors of", vectors.Cols)
	for _, p := range parameters.All() {
		fmt.Println(p.Name)
	}
	// Output:
	// 2 vectors of 16
	// gcn/weight
	// gcn/bias
	// readout/query
}
