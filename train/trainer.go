package train

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/internal/parallel"
	"github.com/cgt-go/cgt/layers"
	"github.com/cgt-go/cgt/layers/ops"
	"github.com/cgt-go/cgt/models"
	"github.com/cgt-go/cgt/train/metric"
)

// Trainer fits one model to one fold. It never reads the fold's test part.
type Trainer struct {
	// Threads share the work of each step. A hook may change it.
	Threads int

	task      Task
	data      *Data
	blueprint models.Blueprint // the data's, with the task's head
	settings  models.Training
	fold      Fold
	seed      uint64
	inputs    inputs
	objective *objective
	optimiser *adam

	// Training changes live. Validation judges judged, which is live or its
	// moving average. best is a copy of judged as of the best epoch.
	live, judged, best          *layers.Parameters
	training, validation, final *pass

	step, bestEpoch int
	history         []Epoch
	finished        bool
}

// Epoch is the record of one pass over the training graphs.
type Epoch struct {
	// Number counts from 1, and Step is the number of updates so far.
	Number, Step int
	// The training figures are taken during the pass, with dropout.
	TrainLoss, TrainScore           float64
	ValidationLoss, ValidationScore float64
	// Rate is the learning rate of the last step.
	Rate float64
	// Seconds is the time of the pass, without the validation.
	Seconds float64
	// Tracked holds α and whatever else the layers track.
	Tracked []layers.Scalar
}

func newTrainer(task Task, d *Data, fold Fold, seed uint64, precision ops.Precision) (t *Trainer, err error) {
	if len(fold.Train) == 0 || len(fold.Validation) == 0 {
		return nil, errors.New("a fold needs training and validation graphs")
	}
	if err := d.checkPositions(slices.Concat(fold.Train, fold.Validation)); err != nil {
		return nil, err
	}
	if task, err = task.withDefaults(d); err != nil {
		return nil, err
	}
	t = &Trainer{
		Threads: 1, task: task, data: d, blueprint: d.Blueprint, fold: fold, seed: seed, objective: newObjective(d, task.Loss, fold.Train),
		live: layers.NewParameters(precision, seed), best: layers.NewParameters(precision, seed),
	}
	t.blueprint.Config = d.Blueprint.Config.Migrated(len(fold.Train))
	t.blueprint.Config.Head = task.Head
	t.settings = t.blueprint.Config.Training
	if t.inputs, err = task.inputs(d, fold.Train); err != nil {
		return nil, err
	}
	if err := t.build(); err != nil {
		return nil, err
	}
	return t, nil
}

// build makes the parameters, the passes over them and the optimiser.
func (t *Trainer) build() (err error) {
	t.live.Freeze(t.task.Frozen...)
	if t.training, err = t.newPass(t.live, layers.Training, layers.Knockout{}); err != nil {
		return err
	}
	if t.final, err = t.newPass(t.best, layers.Evaluation, layers.Knockout{}); err != nil {
		return err
	}
	if !slices.EqualFunc(t.live.All(), t.best.All(), func(a, b *ops.Parameter) bool { return a.Name == b.Name }) {
		return errors.New("the model has other parameters in training than in evaluation: create them all, whatever the mode")
	}
	if err := t.checkFrozen(); err != nil {
		return err
	}
	if t.task.Start != nil {
		if err := t.takeStart(); err != nil {
			return err
		}
		blend(t.best, t.live, 0)
	}
	t.optimiser, t.judged = newAdam(t.live.All(), t.settings), t.live
	if t.settings.Averaging > 0 {
		t.judged = t.live.Clone()
	}
	t.validation, err = t.newPass(t.judged, layers.Evaluation, layers.Knockout{})
	return err
}

func (d *Data) checkPositions(examples []int) error {
	if i := slices.IndexFunc(examples, func(i int) bool { return i < 0 || i >= len(d.Examples) }); i >= 0 {
		return fmt.Errorf("there is no example %d among %d", examples[i], len(d.Examples))
	}
	return nil
}

// Run trains until the last epoch, or until a hook returns [ErrStop]. The hooks
// are called in their order after each epoch.
func (t *Trainer) Run(ctx context.Context, hooks ...Hook) error {
	for !t.finished && len(t.history) < t.settings.Epochs {
		e, err := t.epoch(ctx)
		if err != nil {
			return err
		}
		t.history = append(t.history, e)
		if e.Number == 1 || t.beats(e, t.Best()) {
			t.bestEpoch = e.Number
			blend(t.best, t.judged, 0)
		}
		for _, hook := range hooks {
			if err := hook(t, e); errors.Is(err, ErrStop) {
				t.finished = true
				break
			} else if err != nil {
				return err
			}
		}
	}
	t.finished = true
	return nil
}

// beats compares losses where the scores are equal or undefined.
func (t *Trainer) beats(e, best Epoch) bool {
	if gain := e.ValidationScore - best.ValidationScore; t.selectsByScore() && gain != 0 && !math.IsNaN(gain) {
		return gain > 0 == t.data.Metric().HigherIsBetter()
	}
	return e.ValidationLoss < best.ValidationLoss
}

// selectsByScore lets auto prefer the loss, which is steadier than a score. But
// overconfidence raises the loss long before rare classes are learned.
func (t *Trainer) selectsByScore() bool {
	if t.settings.Select != "auto" {
		return t.settings.Select == "score"
	}
	return t.data.Metric() == metric.MacroF1 || t.data.Metric() == metric.AveragePrecision || t.blueprint.Task.Slots() > 2
}

func (t *Trainer) epoch(ctx context.Context) (Epoch, error) {
	e, start := Epoch{Number: len(t.history) + 1}, time.Now()
	random := rand.New(rand.NewPCG(t.seed, uint64(e.Number)))
	batches, examples, err := t.draw(random)
	if err != nil {
		return e, err
	}
	samples, err := t.trainingSamples(ctx, random.Uint64())
	if err != nil {
		return e, err
	}
	err = t.training.over(ctx, batches, func(batch []int) error {
		epochs := float64(e.Number-1) + float64(len(t.training.examples))/float64(examples)
		e.Rate = learningRate(t.settings, t.step, epochs/float64(t.settings.Epochs))
		return t.learn(samples, batch, e.Rate, random.Uint64())
	})
	if err != nil {
		return e, err
	}
	e.Step, e.Seconds = t.step, time.Since(start).Seconds()

	if err := t.evaluate(ctx, t.validation, t.fold.Validation); err != nil {
		return e, err
	}
	e.TrainLoss, e.TrainScore = t.training.result()
	e.ValidationLoss, e.ValidationScore = t.validation.result()
	e.Tracked = t.validation.network.Tracked()
	return e, t.checkFinite("validation loss", e.ValidationLoss)
}

// learn is one training step.
func (t *Trainer) learn(samples []*data.Sample, batch []int, rate float64, seed uint64) error {
	if err := t.training.run(samples, batch, ops.RunOptions{Threads: t.Threads, Seed: seed}); err != nil {
		return err
	}
	if err := t.checkFinite("loss", t.training.loss); err != nil {
		return err
	}
	norm := t.optimiser.gradientNorm()
	if err := t.checkFinite("norm of the loss's gradient", norm); err != nil {
		return err
	}
	t.optimiser.update(t.step, rate, norm, float64(len(batch))/float64(len(t.fold.Train)))
	t.step++
	if t.judged != t.live {
		// The average forgets faster at first, or the random start would linger.
		blend(t.judged, t.live, min(t.settings.Averaging, float64(t.step)/float64(t.step+9)))
	}
	return nil
}

func finite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }

func (t *Trainer) checkFinite(what string, x float64) error {
	if !finite(x) {
		return fmt.Errorf("the %s became %v in epoch %d: lower lr or, if some features are huge, set features=log", what, x, len(t.history)+1)
	}
	return nil
}

// trainingSamples partitions the training graphs afresh, if the settings say so.
func (t *Trainer) trainingSamples(ctx context.Context, seed uint64) ([]*data.Sample, error) {
	if !t.settings.Repartition || t.inputs.samples[0].Clustering == nil {
		return t.inputs.samples, nil
	}
	samples, preparation := slices.Clone(t.inputs.samples), t.data.Blueprint.Config.Preparation()
	return samples, parallel.For(ctx, len(t.fold.Train), t.Threads, func(k int) (err error) {
		i := t.fold.Train[k]
		fresh := *samples[i]
		fresh.Clustering, err = fresh.Cluster(preparation, seed+uint64(i), t.settings.EdgeDrop)
		samples[i] = &fresh
		return err
	})
}

func (t *Trainer) evaluate(ctx context.Context, p *pass, examples []int) error {
	return p.over(ctx, t.data.Batches(examples), func(batch []int) error {
		return p.run(t.inputs.samples, batch, ops.RunOptions{Threads: t.Threads})
	})
}

// Start returns what the layers track, before the first step. Call it before Run or Restore.
func (t *Trainer) Start(ctx context.Context) ([]layers.Scalar, error) {
	err := t.evaluate(ctx, t.validation, t.fold.Validation[:1])
	return t.validation.network.Tracked(), err
}

// History returns the epochs so far. The caller must not change them.
func (t *Trainer) History() []Epoch { return t.history }

// Best returns the epoch that did best on the validation part, or the zero
// Epoch before the first.
func (t *Trainer) Best() Epoch {
	if t.bestEpoch == 0 {
		return Epoch{}
	}
	return t.history[t.bestEpoch-1]
}

// Model returns the model as of the best epoch. Further training leaves it alone.
func (t *Trainer) Model() (*models.Model, error) { return models.New(t.blueprint, t.Member()) }

// Member returns a copy of the best epoch's weights, for [models.New]: changing
// them does not change the training. [Task.Start] sets the first weights.
func (t *Trainer) Member() models.Member {
	return models.Member{Featuriser: t.inputs.featuriser, Scalings: t.objective.scalings, Parameters: t.best.Clone()}
}

// Predict applies the model of the best epoch to some of the Data's examples.
// The predictions have no embeddings.
func (t *Trainer) Predict(ctx context.Context, examples []int) ([]models.Prediction, error) {
	if err := t.data.checkPositions(examples); err != nil {
		return nil, err
	}
	if err := t.evaluate(ctx, t.final, examples); err != nil {
		return nil, err
	}
	predictions := make([]models.Prediction, len(examples))
	for i, example := range examples {
		predictions[i] = models.Prediction{Outcomes: t.final.outcomes(i), Unseen: t.inputs.samples[example].Unseen}
		if slices.ContainsFunc(predictions[i].Outcomes, func(o models.Outcome) bool { return !finite(o.Value) }) {
			return nil, fmt.Errorf("graph %q: the prediction is not finite: a feature is far outside the range of the training data; correct it, or set features=log", t.data.Examples[example].ID)
		}
	}
	return predictions, nil
}

// Attends reports whether the model has Node-to-Cluster Attention.
func (t *Trainer) Attends() bool { return t.final.attends }

// ScoreWithout returns the headline score of the best epoch's model on some of
// the Data's examples, with the given kernels of its attention made constant.
func (t *Trainer) ScoreWithout(ctx context.Context, kernels layers.Knockout, examples []int) (float64, error) {
	if err := t.data.checkPositions(examples); err != nil {
		return 0, err
	}
	p, err := t.newPass(t.best, layers.Evaluation, kernels)
	if err != nil {
		return 0, err
	}
	if err := t.evaluate(ctx, p, examples); err != nil {
		return 0, err
	}
	_, score := p.result()
	return score, nil
}
