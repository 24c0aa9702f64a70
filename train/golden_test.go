package train

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/internal/golden"
	"github.com/cgt-go/cgt/layers"
	"github.com/cgt-go/cgt/layers/ops"
	"github.com/cgt-go/cgt/models"
)

type modelFile struct {
	ClusterAdjacency      string `json:"cluster_adjacency"`
	Parameters, Gradients tensors
	ParametersAfter       tensors       `json:"parameters_after"`
	EvalLogits            golden.Matrix `json:"eval_logits"`
	EvalAttention         golden.Matrix `json:"eval_attention"`
	TrainLogits           golden.Matrix `json:"train_logits"`
	GradientNorm          float64       `json:"gradient_norm"`
	LR                    float64
	WeightDecay           float64 `json:"weight_decay"`
	Losses                []float64
}

// tensors go by PyTorch's names, and hold weights as outputs × inputs.
type tensors map[string]golden.Matrix

var torchNames = strings.NewReplacer(
	"stem/layer1/", "gin_", "block1/", "", "head/", "head_", "/element", "_pre", "/set", "_post",
	"/scale", ".weight", "/shift", ".bias", "/mean", ".running_mean", "/variance", ".running_var", "/", ".",
)

func (ts tensors) of(t *testing.T, p *ops.Parameter) []float64 {
	name := torchNames.Replace(p.Name)
	require.Contains(t, ts, name)
	return ts[name].T().Flat()
}

func goldenTrainer(t *testing.T, file modelFile, model, form string, precision ops.Precision) *Trainer {
	c, err := models.Preset("paper")
	require.NoError(t, err)
	c.Model, c.Form, c.Width, c.RWSE, c.Folds = model, form, 6, 4, 1
	c.ClusterAdjacency, c.LR, c.WeightDecay = file.ClusterAdjacency, file.LR, file.WeightDecay

	graphs, dataset := golden.Read[[]golden.Graph](t, "graphs"), &data.Dataset{Info: data.Info{Targets: []string{"label"}}}
	for _, g := range graphs {
		dataset.Graphs = append(dataset.Graphs, g.Graph())
	}
	d, err := Prepare(t.Context(), dataset, c, 1)
	require.NoError(t, err)
	for i, g := range graphs {
		g.Partition(t, d.Examples[i].Structure, c.Settings)
	}
	all := []int{0, 1, 2, 3, 4}
	trainer, err := newTrainer(Task{}, d, Fold{Train: all, Validation: all}, 0, precision)
	require.NoError(t, err)
	require.Len(t, trainer.live.All(), len(file.Parameters))
	for _, p := range trainer.live.All() {
		p.Value.Set(file.Parameters.of(t, p))
	}
	return trainer
}

func TestModelMatchesPyTorch(t *testing.T) {
	for model, name := range map[string]string{"cgt-t": "model-product", "cgt-l": "model-convex"} {
		file := golden.Read[modelFile](t, name)
		for _, form := range []string{"direct", "message"} {
			for precision, tolerance := range golden.Tolerances {
				t.Run(fmt.Sprint(model, "/", form, "/", tolerance), func(t *testing.T) {
					trainer := goldenTrainer(t, file, model, form, precision)
					checkEvaluation(t, trainer, file, tolerance)
					checkFourSteps(t, trainer, file, tolerance)
				})
			}
		}
	}
}

func checkEvaluation(t *testing.T, trainer *Trainer, file modelFile, tolerance float64) {
	var logits, attention ops.Matrix[float64]
	bp := trainer.data.Blueprint
	network, err := layers.NewNetwork(trainer.live, trainer.inputs.featuriser.Layout(bp.Config.Settings), layers.Evaluation,
		func(s *layers.Scope, b *layers.Batch) {
			outputs, _ := bp.Forward(s, b)
			s.Keep(outputs, &logits)
			for _, e := range s.Exposed() {
				if e.Name == "block1/clusters" {
					s.Keep(e.Node, &attention)
				}
			}
		})
	require.NoError(t, err)
	require.NoError(t, network.Run(trainer.inputs.samples, ops.RunOptions{}))
	golden.Near(t, file.EvalLogits.Flat(), logits.Data, tolerance, "evaluation logits")
	golden.Near(t, file.EvalAttention.Flat(), attention.Data, tolerance, "attention output")
}

func checkFourSteps(t *testing.T, trainer *Trainer, file modelFile, tolerance float64) {
	for step, loss := range file.Losses {
		require.NoError(t, trainer.learn(trainer.inputs.samples, trainer.fold.Train, learningRate(trainer.settings, step, 0), 0))
		golden.Near(t, []float64{loss}, trainer.training.batchLoss.Data, tolerance, fmt.Sprint("loss of step ", step))
		if step > 0 {
			continue
		}
		golden.Near(t, file.TrainLogits.Flat(), trainer.training.batchOutputs.Data, tolerance, "training logits")
		golden.Near(t, []float64{file.GradientNorm}, []float64{trainer.optimiser.gradientNorm()}, tolerance, "gradient norm")
		require.Len(t, trainer.optimiser.parameters, len(file.Gradients))
		for _, p := range trainer.optimiser.parameters {
			golden.Near(t, file.Gradients.of(t, p), p.Gradient.Values(), tolerance, "gradient of "+p.Name)
		}
	}
	for _, p := range trainer.live.All() {
		golden.Near(t, file.ParametersAfter.of(t, p), p.Value.Values(), tolerance, p.Name+" after four steps")
	}
}
