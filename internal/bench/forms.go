package main

import (
	"fmt"
	"math"
	"strconv"
	"time"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/internal/shapes"
	"github.com/cgt-go/cgt/layers"
	"github.com/cgt-go/cgt/layers/ops"
	"github.com/cgt-go/cgt/viz"

	"gonum.org/v1/plot"
)

type formsCommand struct {
	Width           int    `default:"32"`
	NodesPerCluster int    `default:"32"`
	Largest         int    `default:"262144" help:"The most nodes."`
	Out             string `help:"A figure to write."`
}

// maxTimedScores keeps the quadratic methods within a few hundred MiB.
const maxTimedScores = 1 << 26

func (c *formsCommand) Run() error {
	methods := []string{"direct", "message", "auto", "softmax"}
	curves := make([]viz.Curve, len(methods)) // of logarithms
	printHeader("nodes", "clusters", "memberships", "links", "direct, ms", "message, ms", "auto, ms", "softmax, ms")
	for size := 64; size <= c.Largest; size *= 2 {
		sample, layout, err := c.mesh(size)
		if err != nil {
			return err
		}
		nodes, clusters := sample.Adjacency.Nodes(), sample.Clustering
		row := []string{fmt.Sprint(nodes), fmt.Sprint(clusters.Count()), fmt.Sprint(len(clusters.Members)), fmt.Sprint(len(clusters.Links))}
		for i, method := range methods {
			if method == "softmax" && nodes*nodes > maxTimedScores || method == "direct" && nodes*clusters.Count() > maxTimedScores {
				row = append(row, "")
				continue
			}
			ms, err := c.time(method, sample, layout)
			if err != nil {
				return err
			}
			row = append(row, fmt.Sprintf("%.3g", ms))
			curves[i] = viz.Curve{Steps: append(curves[i].Steps, math.Log10(float64(nodes))), Values: append(curves[i].Values, math.Log10(ms))}
		}
		printRow(row...)
	}
	if c.Out == "" {
		return nil
	}
	figure, err := viz.Curves("Nodes in the graph", viz.Panel{YLabel: "Forward and backward (ms)", Series: []viz.Series{
		{Label: "Softmax attention", Folds: curves[3:]}, {Label: "N2C-Attn, direct form", Folds: curves[:1]}, {Label: "N2C-Attn, message form", Folds: curves[1:2]},
	}})
	if err != nil {
		return err
	}
	var powers plot.ConstantTicks
	for power := -3; power < 6; power++ {
		powers = append(powers, plot.Tick{Value: float64(power), Label: strconv.FormatFloat(math.Pow10(power), 'f', -1, 64)})
	}
	p := figure.Plots[0]
	p.X.Min, p.X.Tick.Marker, p.Y.Tick.Marker = math.Log10(50), powers, powers
	return figure.Save(c.Out)
}

func (c *formsCommand) mesh(nodes int) (*data.Sample, data.Layout, error) {
	settings := data.Settings{Features: "paper", NodesPerCluster: c.NodesPerCluster}
	s, err := data.Prepare(shapes.GraphOf(shapes.Mesh(nodes)), data.Schema{}, settings)
	if err != nil {
		return nil, data.Layout{}, err
	}
	featuriser := data.FitFeaturiser([]*data.Structure{s}, data.Schema{}, settings)
	return featuriser.Encode(s, settings), featuriser.Layout(settings), nil
}

// time returns the fastest of several runs of the attention and its gradient, in milliseconds.
func (c *formsCommand) time(method string, sample *data.Sample, layout data.Layout) (float64, error) {
	network, err := layers.NewNetwork(layers.NewParameters(ops.Float32, 0), layout, layers.Training, func(s *layers.Scope, b *layers.Batch) {
		input := func(name string, rows *ops.Dim) *layers.Node {
			return s.Repeat(s.Param(name, 1, c.Width, layers.FanIn(c.Width)), rows, ops.Fixed(c.Width))
		}
		k, v := input("k", b.Nodes), input("v", b.Nodes)
		if method == "softmax" {
			s.Minimise(s.Sum(s.PairSpread(b.NodePairs, s.PairSoftmax(b.NodePairs, s.PairScores(b.NodePairs, input("q", b.Nodes), k)), v)))
			return
		}
		s.Minimise(s.Sum(layers.NewN2CAttention(s, layers.ProductKernel(s), layers.N2CSettings{Form: method}).Forward(b, layers.N2CInputs{
			ClusterQuery: input("Q", b.Clusters), ClusterKey: input("K", b.Clusters), NodeQuery: input("q", b.Clusters), NodeKey: k, Value: v,
		})))
	})
	fastest := math.Inf(1)
	for runs, begin := 0, time.Now(); err == nil && (runs < 3 || time.Since(begin) < 50*time.Millisecond); runs++ {
		start := time.Now()
		err = network.Run([]*data.Sample{sample}, ops.RunOptions{})
		fastest = min(fastest, time.Since(start).Seconds()*1e3)
	}
	return fastest, err
}
