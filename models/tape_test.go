package models_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"gorgonia.org/gorgonia"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/internal/golden"
	"github.com/cgt-go/cgt/layers"
	"github.com/cgt-go/cgt/layers/ops"
	"github.com/cgt-go/cgt/models"
	"github.com/cgt-go/cgt/train"
)

func TestEveryModelIsTheSameOnGorgoniasMachine(t *testing.T) {
	for i, d := range models.Definitions() {
		t.Run(d.Name, func(t *testing.T) { compareMachines(t, zooTasks[i%len(zooTasks)], "model="+d.Name) })
	}
	for _, settings := range []string{
		"model=cgt-t form=message cluster_kernel=exp", "model=cgt-l heads=4 blocks=2 readout=attention",
		"model=gps attention=kernel", "model=gat heads=2", "model=cgt-l dropout=0.3 lappe=2",
	} {
		t.Run(settings, func(t *testing.T) { compareMachines(t, zooTasks[1], settings) })
	}
}

// compareMachines holds the loss, the gradients and the running statistics on a
// TapeMachine to those of a Network, batch after batch.
func compareMachines(t *testing.T, task zooTask, settings string) {
	c, err := models.Preset("paper")
	require.NoError(t, err)
	for setting := range strings.FieldsSeq("folds=1 features=scaled edge_features=true rwse=3 clusters=4 width=8 layers=2 " + settings) {
		key, value, _ := strings.Cut(setting, "=")
		require.NoError(t, c.Set(key, value))
	}
	d, err := train.Prepare(t.Context(), task.dataset(), c, 1)
	require.NoError(t, err)
	var structures []*data.Structure
	for _, e := range d.Examples {
		structures = append(structures, e.Structure)
	}
	featuriser := data.FitFeaturiser(structures, d.Blueprint.Schema, c.Preparation())
	var samples []*data.Sample
	for _, s := range structures {
		samples = append(samples, featuriser.Encode(s, c.Preparation()))
	}
	layout := featuriser.Layout(c.Preparation())
	lossOf := func(s *layers.Scope, b *layers.Batch) *layers.Node {
		outputs, _ := d.Blueprint.Forward(s, b)
		return s.Mean(s.Tanh(s.Shift(outputs, 0.3)))
	}

	ours, want := layers.NewParameters(ops.Float64, 1), ops.Matrix[float64]{}
	network, err := layers.NewNetwork(ours, layout, layers.Training, func(s *layers.Scope, b *layers.Batch) {
		s.Keep(s.Minimise(lossOf(s, b)), &want)
	})
	require.NoError(t, err)

	g, theirs := gorgonia.NewGraph(), ours.Clone()
	var loss *gorgonia.Node
	tape, err := layers.NewTape(g, theirs, layout, layers.Training, func(s *layers.Scope, b *layers.Batch) { loss = lossOf(s, b) })
	require.NoError(t, err)
	cost, err := tape.Cost(loss)
	require.NoError(t, err)
	learnables := tape.Learnables(cost)
	gradients, err := gorgonia.Grad(cost, learnables...)
	require.NoError(t, err)
	machine := gorgonia.NewTapeMachine(g)

	// The second batch is one node, and the third has no edges.
	batches := [][]*data.Sample{samples[3:8], samples[:1], samples[:2], samples, samples[5:7]}
	if c.Dropout == 0 { // a Network computes this one in parts, each with random masks of its own
		batches = slices.Insert(batches, 4, slices.Repeat(samples, 3))
	}
	for i, batch := range batches {
		require.NoError(t, network.Run(batch, ops.RunOptions{Seed: uint64(i)}))
		require.NoError(t, tape.Load(batch, uint64(i)))
		machine.Reset()
		require.NoError(t, machine.RunAll())

		golden.Near(t, want.Data, []float64{cost.Value().Data().(float64)}, 1e-9, "the loss")
		for _, p := range ours.All() {
			golden.Near(t, p.Value.F64, theirs.Find(p.Name).Value.F64, 1e-9, p.Name)
			got := make([]float64, len(p.Gradient.F64)) // zeros, where the loss does not depend on p
			if at := slices.IndexFunc(learnables, func(n *gorgonia.Node) bool { return strings.HasPrefix(n.Name(), p.Name+"#") }); at >= 0 {
				got = gradients[at].Value().Data().([]float64)
			}
			golden.Near(t, p.Gradient.F64, got, 1e-9, "the gradient of "+p.Name)
		}
	}
}
