package train

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/layers"
	"github.com/cgt-go/cgt/models"
)

func prepare(t *testing.T, dataset *data.Dataset, settings string) *Data {
	d, err := Prepare(t.Context(), dataset, configure(t, settings), 0)
	require.NoError(t, err)
	return d
}

func fit(t *testing.T, task Task, d *Data) (*Trainer, *models.Model) {
	trainer, err := task.Trainer(d, d.Folds[0], 3)
	require.NoError(t, err)
	require.NoError(t, trainer.Run(t.Context()))
	model, err := trainer.Model()
	require.NoError(t, err)
	return trainer, model
}

func reopened(t *testing.T, model *models.Model) *models.Model {
	content, err := model.MarshalBinary()
	require.NoError(t, err)
	model, err = models.Load(content)
	require.NoError(t, err)
	return model
}

func TestALossIsTheMeanOfItsCosts(t *testing.T) {
	focal := func(s *layers.Scope, logits, truth *layers.Node) *layers.Node {
		doubt := s.Minus(truth, s.Softmax(logits))
		return s.Mul(s.Mul(doubt, doubt), crossEntropy(s, logits, truth))
	}
	d := prepare(t, generated(200), "batch_size=7")
	trainer, _ := fit(t, Task{Loss: focal}, d)
	validation, want := d.Folds[0].Validation, 0.0
	predictions, err := trainer.Predict(t.Context(), validation)
	require.NoError(t, err)
	for i, example := range validation {
		p := predictions[i].Outcomes[0].Probabilities[int(d.Examples[example].Truth[0])]
		want -= (1 - p) * (1 - p) * math.Log(p) / float64(len(validation))
	}
	assert.InEpsilon(t, want, trainer.Best().ValidationLoss, 1e-4)
}

func TestALossMustBeKnownAndApply(t *testing.T) {
	_ = RegisterLoss(Loss{Name: "quantities-only", Quantities: squaredError}) // it fails where the test is repeated
	for loss, message := range map[string]string{"focal": `no loss "focal"`, "Quantities-Only": "does not apply"} {
		_, err := Prepare(t.Context(), generated(20), configure(t, "loss="+loss), 1)
		assert.ErrorContains(t, err, message)
	}
	assert.ErrorContains(t, RegisterLoss(Loss{Name: "MAE", Classes: crossEntropy}), "already")
	assert.ErrorContains(t, RegisterLoss(Loss{Name: "empty"}), "needs")
}

func TestTheModelFileNamesItsHead(t *testing.T) {
	_ = models.RegisterHead(models.Head{Name: "linear", Forward: func(s *layers.Scope, _ models.Config, x *layers.Node, outputs int) *layers.Node {
		return layers.NewLinear(s, s.Width(x), outputs).Forward(x)
	}})
	dataset := generated(40)
	d := prepare(t, dataset, "")
	for _, head := range []string{"linear", "deep"} {
		trainer, model := fit(t, Task{Head: head}, d)
		want, err := trainer.Predict(t.Context(), []int{0})
		require.NoError(t, err)
		model = reopened(t, model)
		assert.Equal(t, head, model.Blueprint().Config.Head)
		got, err := model.Predict(dataset.Graphs[0])
		require.NoError(t, err)
		assert.InDeltaSlice(t, want[0].Outcomes[0].Probabilities, got.Outcomes[0].Probabilities, 1e-6)

		_, err = models.New(d.Blueprint, trainer.Member())
		assert.Error(t, err, "the data's blueprint has another head")
	}
}

func TestATaskDrawsItsOwnBatches(t *testing.T) {
	d := prepare(t, generated(40), "")
	pairs := func(training []int, _ *rand.Rand) [][]int { return slices.Collect(slices.Chunk(training[:10], 2)) }
	trainer, _ := fit(t, Task{Batches: pairs}, d)
	assert.Equal(t, 4*5, trainer.History()[3].Step)

	for message, batches := range map[string][][]int{"not in the training part": {d.Folds[0].Test}, "no example": {{}}} {
		trainer, err := Task{Batches: func([]int, *rand.Rand) [][]int { return batches }}.Trainer(d, d.Folds[0], 0)
		require.NoError(t, err)
		assert.ErrorContains(t, trainer.Run(t.Context()), message)
	}
}

func TestAFrozenStemStaysAsItStarted(t *testing.T) {
	const settings = "features=scaled dropout=0.2 averaging=0.9 weight_decay=0.1 decay=decoupled"
	_, start := fit(t, Task{}, prepare(t, generated(60), settings))
	_, tuned := fit(t, Task{Start: reopened(t, start), Frozen: []string{"stem"}}, prepare(t, generated(30), settings))
	before, after := start.Members()[0], tuned.Members()[0]
	require.NotNil(t, before.Parameters.Find("stem/layer1/norm/mean"))
	for _, p := range before.Parameters.All() {
		assert.Equal(t, layers.Within(p.Name, "stem"), slices.Equal(p.Value.F32, after.Parameters.Find(p.Name).Value.F32), p.Name)
	}
	stored := func(m models.Member) string {
		text, err := m.Featuriser.MarshalJSON()
		require.NoError(t, err)
		return string(text)
	}
	assert.Equal(t, stored(before), stored(after), "the stem's inputs mean what they meant")
}

func TestOtherTargetsGetANewHead(t *testing.T) {
	_, start := fit(t, Task{}, prepare(t, generated(40), ""))
	for settings, kept := range map[string]bool{"lr=0": true, "lr=0 task=regression": false} {
		dataset := generated(40)
		for i, g := range dataset.Graphs {
			if !kept {
				g.Targets = []string{strconv.Itoa(i)}
			}
		}
		_, tuned := fit(t, Task{Start: start}, prepare(t, dataset, settings))
		same := func(name string) bool {
			return slices.Equal(start.Members()[0].Parameters.Find(name).Value.F32, tuned.Members()[0].Parameters.Find(name).Value.F32)
		}
		assert.True(t, same("block1/value/weight"))
		assert.Equal(t, kept, same("head/hidden/weight"))
	}
}

func TestTasksThatCannotWork(t *testing.T) {
	_, start := fit(t, Task{}, prepare(t, generated(30), "stem_layers=2"))
	ensemble, err := models.New(start.Blueprint(), start.Members()[0], start.Members()[0])
	require.NoError(t, err)
	summed := func(s *layers.Scope, outputs, _ *layers.Node) *layers.Node { return s.Sum(outputs) }
	for _, c := range []struct {
		task              Task
		settings, message string
	}{
		{Task{Frozen: []string{"ste"}}, "", `nothing to freeze in "ste"`},
		{Task{Head: "tall"}, "", `no head "tall"`},
		{Task{Loss: summed}, "", "a row for each label"},
		{Task{Start: start}, "", "differs in the parameter stem/layer2"},
		{Task{Start: start}, "stem_layers=2 width=16", "differs in the parameter"},
		{Task{Start: start}, "stem_layers=2 rwse=4", "prepared otherwise"},
		{Task{Start: ensemble}, "stem_layers=2", "2 members"},
	} {
		d := prepare(t, generated(30), c.settings)
		_, err := c.task.Trainer(d, d.Folds[0], 0)
		assert.ErrorContains(t, err, c.message)
	}
}

func TestRestoreRefusesOtherSettingsAndFolds(t *testing.T) {
	trainer := newTestTrainer(t, generated(30), "")
	require.NoError(t, trainer.Run(t.Context()))
	state, err := trainer.Checkpoint()
	require.NoError(t, err)
	require.NoError(t, newTestTrainer(t, generated(30), "seeds=2").Restore(state))
	for _, settings := range []string{"lr=0.02", "feature_map=relu", "clusters=4", "split_seed=1"} {
		assert.ErrorIs(t, newTestTrainer(t, generated(30), settings).Restore(state), ErrOtherData, settings)
	}
}
