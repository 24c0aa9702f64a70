// Tape trains N2C-Attn between two matrices of plain Gorgonia, with Gorgonia's
// own gradient, machine and solver. It fits the number that labels each graph.
//
//	go run ./examples/tape examples/data/molecules.csv
package main

import (
	"context"
	"fmt"
	"io"
	"log"
	"os"
	"strconv"

	G "gorgonia.org/gorgonia"
	"gorgonia.org/tensor"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/data/datasets"
	"github.com/cgt-go/cgt/layers"
	"github.com/cgt-go/cgt/layers/ops"
)

const width, batchSize, epochs = 16, 20, 30

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: tape DATASET")
	}
	fit(os.Args[1], os.Stdout)
}

func fit(path string, report io.Writer) {
	samples, labels, layout := read(path)
	g := G.NewGraph()
	in := G.NewMatrix(g, G.Float64, G.WithName("in"), G.WithShape(layout.Features, width), G.WithInit(G.GlorotU(1)))
	out := G.NewVector(g, G.Float64, G.WithName("out"), G.WithShape(width), G.WithInit(G.Zeroes()))
	truth := G.NewVector(g, G.Float64, G.WithName("truth"), G.WithShape(batchSize))

	var pooled *G.Node
	tape := must(layers.NewTape(g, layers.NewParameters(ops.Float64, 0), layout, layers.Training, func(s *layers.Scope, b *layers.Batch) {
		h := must(G.Tanh(s.MatMul(b.Features(), in))) // (N, width)
		c := s.SpMean(b.Members, h)                   // (C, width)
		attention := layers.NewN2CAttention(s, layers.ConvexKernel(s), layers.N2CSettings{})
		c = attention.Forward(b, layers.N2CInputs{ClusterQuery: c, ClusterKey: c, NodeQuery: c, NodeKey: h, Value: h})
		pooled = s.Reshape(s.SpMM(b.GraphClusters, c), ops.Fixed(batchSize), ops.Fixed(width)) // now any op applies
	}))
	loss := must(G.Mean(must(G.Square(must(G.Sub(must(G.Mul(pooled, out)), truth))))))
	cost := must(tape.Cost(loss))
	learnables := append(tape.Learnables(cost), in, out)
	must(G.Grad(cost, learnables...))

	machine, solver := G.NewTapeMachine(g, G.BindDualValues(learnables...)), G.NewAdamSolver(G.WithLearnRate(0.02))
	defer machine.Close()
	for epoch := range epochs {
		batches, total := len(samples)/batchSize, 0.0
		for i := range batches {
			check(tape.Load(samples[i*batchSize:][:batchSize], uint64(epoch*batches+i)))
			check(G.Let(truth, tensor.New(tensor.WithBacking(labels[i*batchSize:][:batchSize]))))
			check(machine.RunAll())
			total += cost.Value().Data().(float64)
			check(solver.Step(G.NodesToValueGrads(learnables)))
			machine.Reset()
		}
		fmt.Fprintf(report, "epoch %d: squared error in training %.3f\n", epoch+1, total/float64(batches))
	}
}

func read(path string) (samples []*data.Sample, labels []float64, layout data.Layout) {
	graphs := must(datasets.Load(context.Background(), path, data.Options{})).Graphs
	if len(graphs) < batchSize || len(graphs[0].Targets) != 1 {
		log.Fatalf("%s must have at least %d graphs, and one label for each", path, batchSize)
	}
	settings := data.Settings{Features: "scaled", Clusters: 4, Partition: "multilevel", ClusterAdjacency: "binary"}
	schema := data.NewSchema(graphs, settings)
	var structures []*data.Structure
	for _, g := range graphs {
		structures = append(structures, must(data.Prepare(g, schema, settings)))
		labels = append(labels, must(strconv.ParseFloat(g.Targets[0], 64)))
	}
	featuriser := data.FitFeaturiser(structures, schema, settings)
	for _, s := range structures {
		samples = append(samples, featuriser.Encode(s, settings))
	}
	return samples, labels, featuriser.Layout(settings)
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
