// Motifs measures how well the explanations find the nodes that decide a label.
// It trains on graphs whose class is a planted motif, explains graphs that the
// model has not seen, and prints the table of docs/explain.md.
package main

import (
	"context"
	"fmt"
	"log"
	"strings"

	"gonum.org/v1/gonum/stat"

	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/models"
	"github.com/cgt-go/cgt/train"
	"github.com/cgt-go/cgt/train/metric"
)

const seeds, fittedGraphs, explainedGraphs = 3, 2000, 100

var columns = []string{"accuracy", "occlusion", "attention", "gradient × input", "degree", "clusters"}

var planters = map[string]planter{"shape": plantShape, "colours": plantColours}

type recipe struct{ model, preset string }

func main() {
	fmt.Printf("| motif | model | preset | %s |\n|---|---|---|%s\n", strings.Join(columns, " | "), strings.Repeat("---|", len(columns)))
	for _, motif := range []string{"shape", "colours"} {
		for _, r := range []recipe{{"cgt-l", "tuned"}, {"cgt-l", "paper"}, {"gin", "tuned"}} {
			means := map[string][]float64{}
			for seed := range uint64(seeds) {
				scores, err := measure(r, planters[motif], seed)
				if err != nil {
					log.Fatal(err)
				}
				for column, values := range scores {
					means[column] = append(means[column], stat.Mean(values, nil))
				}
			}
			printRow(motif, r, means)
		}
	}
}

func printRow(task string, r recipe, means map[string][]float64) {
	fmt.Printf("| %s | `%s` | `%s` |", task, r.model, r.preset)
	for _, column := range columns {
		if means[column] == nil {
			fmt.Print(" – |")
			continue
		}
		mean, deviation := stat.MeanStdDev(means[column], nil)
		fmt.Printf(" %.2f ± %.2f |", mean, deviation)
	}
	fmt.Println()
}

func fit(r recipe, plant planter, seed uint64) (*models.Model, error) {
	c, err := models.Preset(r.preset)
	if err != nil {
		return nil, err
	}
	c.Model, c.Width, c.StemLayers, c.Readout, c.Dropout, c.Features = r.model, 32, 3, "mean+sum", 0.1, "scaled"
	c.Folds, c.Epochs, c.BatchSize, c.LR, c.Schedule, c.Averaging = 1, 20, 32, 2e-3, "cosine", 0.99
	dataset, _ := generate(plant, fittedGraphs, 2*seed)
	d, err := train.Prepare(context.Background(), dataset, c, 1)
	if err != nil {
		return nil, err
	}
	trainer, err := train.New(d, d.Folds[0], seed)
	if err != nil {
		return nil, err
	}
	if err := trainer.Run(context.Background()); err != nil {
		return nil, err
	}
	return models.New(d.Blueprint, trainer.Member())
}

// measure returns each column's score on each explained graph.
func measure(r recipe, plant planter, seed uint64) (map[string][]float64, error) {
	model, err := fit(r, plant, seed)
	if err != nil {
		return nil, err
	}
	fresh, motifs := generate(plant, explainedGraphs, 2*seed+1)
	scores := map[string][]float64{}
	for _, g := range fresh.Graphs {
		e, err := model.Explain(g, "")
		if err != nil {
			return nil, err
		}
		right := 0.0
		if e.Outcome.Label == g.Targets[0] {
			right = 1
		}
		scores["accuracy"] = append(scores["accuracy"], right)
		for column, ranking := range rankings(g, e) {
			if ranking != nil {
				scores[column] = append(scores[column], areaUnderROC(ranking, motifs[g.ID]))
			}
		}
	}
	return scores, nil
}

// rankings gives each node a value by each explanation, and by two controls that need no model.
func rankings(g *graph.Graph, e *models.Explanation) map[string][]float64 {
	degree := make([]float64, g.Nodes)
	adjacency := graph.NewAdjacency(g.Nodes, g.Edges)
	for node := range g.Nodes {
		degree[node] = float64(len(adjacency.Of(node)))
	}
	all := map[string][]float64{"occlusion": e.Occlusion, "attention": e.Attention, "gradient × input": e.GradientInput, "degree": degree}
	if e.Clusters != nil {
		all["clusters"] = make([]float64, g.Nodes)
	}
	for _, cluster := range e.Clusters {
		for _, node := range cluster {
			all["clusters"][node]++
		}
	}
	return all
}

// areaUnderROC is the chance that a node of the motif ranks above another node.
func areaUnderROC(ranking []float64, motif []int32) float64 {
	t := metric.Target{Classes: 2, Truth: make([]float64, len(ranking))}
	for _, value := range ranking {
		t.Predicted = append(t.Predicted, -value, value)
	}
	for _, node := range motif {
		t.Truth[node] = 1
	}
	return metric.ROCAUC.Score([]metric.Target{t})
}
