package train

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/internal/golden"
	"github.com/cgt-go/cgt/layers"
	"github.com/cgt-go/cgt/layers/ops"
	"github.com/cgt-go/cgt/models"
)

// generated returns the first graphs of the generated dataset.
func generated(graphs int) *data.Dataset {
	dataset := data.Generate(0)
	dataset.Graphs = dataset.Graphs[:graphs]
	return dataset
}

func configure(t *testing.T, settings string) models.Config {
	c, err := models.Preset("paper")
	require.NoError(t, err)
	for setting := range strings.FieldsSeq("folds=1 width=8 epochs=4 batch_size=32 lr=0.01 " + settings) {
		key, value, _ := strings.Cut(setting, "=")
		require.NoError(t, c.Set(key, value))
	}
	return c
}

func newTestTrainer(t *testing.T, dataset *data.Dataset, settings string) *Trainer {
	d := prepare(t, dataset, settings)
	trainer, err := New(d, d.Folds[0], 7)
	require.NoError(t, err)
	return trainer
}

// outcome trains to the end, and returns all numbers that do not depend on the clock.
func outcome(t *testing.T, trainer *Trainer) (history []Epoch, state []ops.Buffer) {
	require.NoError(t, trainer.Run(t.Context()))
	for _, e := range trainer.History() {
		e.Seconds = 0
		history = append(history, e)
	}
	return history, trainer.buffers()
}

// everyRandomChoice turns on all that draws random numbers or keeps state.
const everyRandomChoice = "dropout=0.3 repartition=true edge_drop=0.3 lappe=2 averaging=0.9 features=scaled stem_layers=2 blocks=2 heads=2"

func TestResultsDoNotDependOnTheThreads(t *testing.T) {
	wantHistory, wantState := outcome(t, newTestTrainer(t, generated(60), everyRandomChoice))
	for _, threads := range []int{2, 5} {
		trainer := newTestTrainer(t, generated(60), everyRandomChoice)
		trainer.Threads = threads
		history, state := outcome(t, trainer)
		assert.Equal(t, wantHistory, history)
		assert.Equal(t, wantState, state)
	}
}

func TestARestoredTrainerEndsAsAnUnbrokenOne(t *testing.T) {
	wantHistory, wantState := outcome(t, newTestTrainer(t, generated(60), everyRandomChoice))
	var saved []byte
	broken := errors.New("broken off")
	require.ErrorIs(t, newTestTrainer(t, generated(60), everyRandomChoice).Run(t.Context(), func(trainer *Trainer, e Epoch) (err error) {
		if e.Number == 3 {
			return broken
		}
		saved, err = trainer.Checkpoint()
		return err
	}), broken)

	resumed := newTestTrainer(t, generated(60), everyRandomChoice)
	assert.ErrorIs(t, resumed.Restore(saved[:len(saved)/2]), ErrDamagedCheckpoint)
	assert.ErrorIs(t, newTestTrainer(t, generated(61), everyRandomChoice).Restore(saved), ErrOtherData)
	require.NoError(t, resumed.Restore(saved))
	require.Len(t, resumed.History(), 2)
	history, state := outcome(t, resumed)
	assert.Equal(t, wantHistory, history)
	assert.Equal(t, wantState, state)
}

func TestTheTestPartCannotSwayTheTraining(t *testing.T) {
	trainer := newTestTrainer(t, generated(60), "features=scaled")
	wantHistory, wantState := outcome(t, trainer)

	changed := generated(60)
	for i, g := range changed.Graphs {
		if g.Split = graph.Train; slices.Contains(trainer.fold.Validation, i) {
			g.Split = graph.Validation
		} else if slices.Contains(trainer.fold.Test, i) {
			g.Split, g.Edges, g.Targets = graph.Test, nil, changed.Graphs[0].Targets
		}
	}
	history, state := outcome(t, newTestTrainer(t, changed, "features=scaled"))
	assert.Equal(t, wantHistory, history)
	assert.Equal(t, wantState, state)
}

func TestEarlyStoppingKeepsTheBestEpoch(t *testing.T) {
	trainer := newTestTrainer(t, generated(40), "epochs=300 lr=0.05")
	var log strings.Builder
	require.NoError(t, trainer.Run(t.Context(), Log(&log, 2), EarlyStopping(3)))
	best := trainer.Best()
	assert.Equal(t, len(trainer.History())/2, strings.Count(log.String(), "validation loss"))
	assert.Len(t, trainer.History(), best.Number+4)
	for _, e := range trainer.History() {
		assert.GreaterOrEqual(t, e.ValidationLoss, best.ValidationLoss)
	}
	predictions, err := trainer.Predict(t.Context(), trainer.fold.Validation)
	require.NoError(t, err)
	loss := 0.0
	for i, example := range trainer.fold.Validation {
		loss -= math.Log(predictions[i].Outcomes[0].Probabilities[int(trainer.data.Examples[example].Truth[0])]) / float64(len(predictions))
	}
	assert.InDelta(t, best.ValidationLoss, loss, 1e-5)
}

func TestTheLossIsAWeightedMeanOverTheLabelsPresent(t *testing.T) {
	for _, settings := range []string{"class_weights=balanced", "task=regression loss=mse", "task=regression loss=mae"} {
		dataset := generated(80)
		dataset.Targets = []string{"a", "b"}
		for i, g := range dataset.Graphs {
			g.Targets = []string{fmt.Sprint(min(i%5, 1)), []string{"", "3", "7", "20"}[i%4]}
		}
		trainer := newTestTrainer(t, dataset, settings)
		require.NoError(t, trainer.evaluate(t.Context(), trainer.validation, trainer.fold.Train))
		var sum, total float64
		for i, example := range trainer.fold.Train {
			for target, o := range trainer.validation.outcomes(i) {
				truth, labels := trainer.data.Examples[example].Truth[target], trainer.data.labels(trainer.fold.Train, target)
				switch miss := math.Abs(o.Value-truth) / fitScaling(labels).Scale; {
				case math.IsNaN(truth):
				case o.Probabilities != nil:
					weight := float64(len(labels)) / float64(len(o.Probabilities)) / classCounts(labels, 3)[int(truth)]
					sum, total = sum-weight*math.Log(o.Probabilities[int(truth)]), total+weight
				case strings.HasSuffix(settings, "mae"):
					sum, total = sum+miss, total+1
				default:
					sum, total = sum+miss*miss, total+1
				}
			}
		}
		loss, _ := trainer.validation.result()
		assert.InDelta(t, sum/total, loss, 1e-5, settings)
	}
}

func TestANaNLossStopsTheRun(t *testing.T) {
	dataset := generated(30)
	for _, g := range dataset.Graphs {
		g.NodeFeatures = []graph.Column{{Numbers: slices.Repeat([]float64{1e300}, g.Nodes)}}
	}
	assert.ErrorContains(t, newTestTrainer(t, dataset, "").Run(t.Context()), "the loss became NaN in epoch 1")
}

func TestBatchesAreCappedByGraphsAndByNodes(t *testing.T) {
	trainer := newTestTrainer(t, generated(60), "batch_size=3 batch_nodes=110")
	var seen, sizes []int
	require.NoError(t, trainer.training.over(t.Context(), trainer.data.Batches(trainer.fold.Train), func(batch []int) error {
		nodes := 0
		for _, i := range batch {
			nodes += len(trainer.data.Examples[i].Structure.Order)
		}
		assert.True(t, len(batch) == 1 || nodes <= 110)
		seen, sizes = append(seen, batch...), append(sizes, len(batch))
		return nil
	}))
	assert.Equal(t, trainer.fold.Train, seen)
	assert.Equal(t, 3, slices.Max(sizes))
	assert.Contains(t, sizes[:len(sizes)-1], 2)
}

func TestAWarmStepAllocatesNothingForTheBatch(t *testing.T) {
	trainer := newTestTrainer(t, generated(300), "dropout=0.1")
	allocations := func(graphs int) float64 {
		return testing.AllocsPerRun(5, func() {
			batch := trainer.fold.Train[:graphs]
			trainer.training.over(t.Context(), nil, nil)
			require.NoError(t, trainer.learn(trainer.inputs.samples, batch, 1e-3, 0))
		})
	}
	assert.Equal(t, allocations(4), allocations(200))
}

func TestSchedules(t *testing.T) {
	rates := func(schedule string) (rates []float64) {
		for _, step := range []int{0, 15, 30, 165, 300, 570} {
			rates = append(rates, learningRate(models.Training{LR: 2, Schedule: schedule}, step, 0.5))
		}
		return rates
	}
	golden.Near(t, []float64{0, 1, 2, 1, 0, 2}, rates("cyclic"), 1e-12, "cyclic")
	golden.Near(t, []float64{0, 0.5, 1, 1, 1, 1}, rates("cosine"), 1e-12, "cosine, half way")
	golden.Near(t, []float64{0, 1, 2, 2, 2, 2}, rates("constant"), 1e-12, "constant")
}

func TestParametersOfTrainingAloneAreRefused(t *testing.T) {
	// Registering fails only where the test is repeated.
	_ = models.Register(models.Definition{Name: "two-faced", Embed: func(s *layers.Scope, b *layers.Batch, _ models.Config) *layers.Node {
		x := b.Features()
		if s.Training() {
			x = s.Mul(x, s.Param("gain", 1, 1, layers.Ones))
		}
		return s.SpMean(b.GraphNodes, x)
	}})
	d, err := Prepare(t.Context(), generated(20), configure(t, "model=two-faced"), 1)
	require.NoError(t, err)
	_, err = New(d, d.Folds[0], 0)
	assert.ErrorContains(t, err, "other parameters in training than in evaluation")
}

func TestAutoSelectsByScoreWhereTheLossMisleads(t *testing.T) {
	two := generated(60)
	two.Graphs = slices.DeleteFunc(two.Graphs, func(g *graph.Graph) bool { return g.Targets[0] == "mixed" })
	byScore := func(dataset *data.Dataset, settings string) bool {
		return newTestTrainer(t, dataset, settings).beats(Epoch{ValidationLoss: 2, ValidationScore: 0.4}, Epoch{ValidationLoss: 1, ValidationScore: 0.2})
	}
	assert.True(t, byScore(generated(60), "select=auto"))
	assert.True(t, byScore(two, "select=auto metric=macro_f1"))
	assert.False(t, byScore(two, "select=auto"))
	assert.False(t, byScore(generated(60), "select=loss"))
}
