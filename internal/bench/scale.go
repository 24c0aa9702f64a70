package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/internal/partition"
	"github.com/cgt-go/cgt/internal/shapes"
	"github.com/cgt-go/cgt/models"
	"github.com/cgt-go/cgt/train"
)

var generators = map[string]func(nodes int) graph.Adjacency{"mesh": shapes.Mesh, "star": shapes.Star, "power-law": shapes.PowerLaw}

type scaleCommand struct {
	Shapes   []string `default:"mesh,star,power-law" enum:"mesh,star,power-law"`
	Clusters []string `default:"nodes_per_cluster=32,clusters=16" help:"Settings that decide the clusters."`
	Nodes    []int    `default:"1000,10000,100000,1000000"`
}

func (c *scaleCommand) Run() error {
	printHeader("graph", "setting", "nodes", "prepare and 3 steps, s", "growth", "a step, s", "peak MiB", "growth")
	for _, shape := range c.Shapes {
		for _, clusters := range c.Clusters {
			var previous usage
			for _, nodes := range c.Nodes {
				u, err := runChild("", "one-graph", shape, fmt.Sprint(nodes), clusters)
				if err != nil {
					return err
				}
				if u.Refusal != "" {
					printRow(shape, clusters, fmt.Sprint(nodes), fmt.Sprintf("refused after %.2g", u.Seconds), "", "", fmt.Sprint(u.PeakMiB), "")
					continue
				}
				printRow(shape, clusters, fmt.Sprint(nodes), fmt.Sprintf("%.3g", u.Seconds), growth(previous.Seconds, u.Seconds),
					fmt.Sprintf("%.3g", u.StepSeconds), fmt.Sprint(u.PeakMiB), growth(previous.PeakMiB, u.PeakMiB))
				previous = u
			}
		}
	}
	return nil
}

func growth(from, to float64) string {
	if from == 0 {
		return ""
	}
	return fmt.Sprintf("%.1f×", to/from)
}

// oneGraphCommand trains the paper's model on one graph, in a child process.
type oneGraphCommand struct {
	Shape   string            `arg:""`
	Nodes   int               `arg:""`
	Setting map[string]string `arg:""`
}

func (c *oneGraphCommand) Run(ctx context.Context) error {
	config, err := models.Preset("paper")
	config.Folds, config.Epochs = 1, 3
	for key, value := range c.Setting {
		err = errors.Join(err, config.Set(key, value))
	}
	if err != nil {
		return err
	}
	dataset := &data.Dataset{Info: data.Info{Targets: []string{"label"}}}
	for i, part := range []graph.Split{graph.Train, graph.Validation, graph.Test} {
		g := shapes.GraphOf(generators[c.Shape]([]int{c.Nodes, 9, 9}[i]))
		g.Targets, g.Split = []string{fmt.Sprint(i % 2)}, part
		dataset.Graphs = append(dataset.Graphs, g)
	}

	start := time.Now()
	d, err := train.Prepare(ctx, dataset, config, 1)
	if errors.Is(err, partition.ErrTooDense) {
		return usage{Seconds: time.Since(start).Seconds(), Refusal: err.Error()}.report()
	} else if err != nil {
		return err
	}
	t, err := train.New(d, d.Folds[0], 0)
	if err != nil {
		return err
	}
	if err := t.Run(ctx); err != nil {
		return err
	}
	return usage{Seconds: time.Since(start).Seconds(), StepSeconds: t.History()[2].Seconds}.report()
}
