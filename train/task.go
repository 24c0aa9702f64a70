package train

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"

	"github.com/cgt-go/cgt/layers"
	"github.com/cgt-go/cgt/layers/ops"
	"github.com/cgt-go/cgt/models"
)

// Task says what a [Trainer] fits, and how. A field that is left empty is as
// the settings say.
type Task struct {
	// Head is the name of a built-in or a registered [models.Head].
	Head string
	// Loss is what the predictions cost.
	Loss Cost
	// Batches draws the batches of one epoch from the training examples, which
	// it may reorder. By default it shuffles them and calls [Data.Batches].
	Batches func(training []int, random *rand.Rand) [][]int
	// Start is a trained model, of one member, whose weights and encoding of
	// features the training starts from. Its head is taken too, unless the
	// targets or the head's name differ.
	Start *models.Model
	// Frozen names the scopes, such as "stem" or "block1/key", that stay as they
	// start, with their running statistics and without dropout.
	Frozen []string
}

// New returns a Trainer for the Task that the settings describe.
func New(d *Data, fold Fold, seed uint64) (*Trainer, error) { return Task{}.Trainer(d, fold, seed) }

// Trainer returns a Trainer for the task, on one fold of the data.
func (task Task) Trainer(d *Data, fold Fold, seed uint64) (*Trainer, error) {
	return newTrainer(task, d, fold, seed, ops.Float32)
}

// withDefaults fills in what the task leaves to the settings.
func (task Task) withDefaults(d *Data) (_ Task, err error) {
	task.Head = cmp.Or(task.Head, d.Blueprint.Config.Head)
	if task.Batches == nil {
		task.Batches = func(training []int, random *rand.Rand) [][]int {
			random.Shuffle(len(training), reflect.Swapper(training))
			return d.Batches(training)
		}
	}
	if task.Loss == nil {
		task.Loss, err = CostFor(d.Blueprint)
	}
	return task, err
}

// Batches cuts a list of examples into batches within batch_size and batch_nodes.
func (d *Data) Batches(examples []int) (batches [][]int) {
	c, first, nodes := &d.Blueprint.Config, 0, 0
	for i, example := range examples {
		size := len(d.Examples[example].Structure.Order)
		if i > first && (i-first == c.BatchSize || c.BatchNodes > 0 && nodes+size > c.BatchNodes) {
			batches, first, nodes = append(batches, examples[first:i]), i, 0
		}
		nodes += size
	}
	if first < len(examples) {
		batches = append(batches, examples[first:])
	}
	return batches
}

// draw returns an epoch's batches, and how many examples they hold.
func (t *Trainer) draw(random *rand.Rand) (batches [][]int, examples int, err error) {
	allowed := make([]bool, len(t.data.Examples))
	for _, i := range t.fold.Train {
		allowed[i] = true
	}
	batches = t.task.Batches(slices.Clone(t.fold.Train), random)
	batches = slices.DeleteFunc(slices.Clone(batches), func(batch []int) bool { return len(batch) == 0 })
	for _, i := range slices.Concat(batches...) {
		if i < 0 || i >= len(allowed) || !allowed[i] {
			return nil, 0, fmt.Errorf("a batch holds example %d, which is not in the training part", i)
		}
		examples++
	}
	if examples == 0 {
		return nil, 0, errors.New("the task's Batches drew no example")
	}
	return batches, examples, nil
}

// inputs encodes the examples as the task's first weights expect them.
func (task Task) inputs(d *Data, training []int) (inputs, error) {
	if task.Start == nil {
		return d.inputsFor(training), nil
	}
	from, members := task.Start.Blueprint(), task.Start.Members()
	switch {
	case len(members) > 1:
		return inputs{}, fmt.Errorf("the model to start from has %d members: choose one, with models.New", len(members))
	case !slices.Equal(from.Schema.Nodes, d.Blueprint.Schema.Nodes) || !slices.Equal(from.Schema.Edges, d.Blueprint.Schema.Edges):
		return inputs{}, errors.New("the model to start from reads other feature columns than the data has")
	case from.Config.Preparation() != d.Blueprint.Config.Preparation():
		return inputs{}, errors.New("the model to start from has its graphs prepared otherwise: begin with the settings of its Blueprint")
	}
	return d.encode(members[0].Featuriser), nil
}

// takeStart gives the live parameters the values of the model to start from.
func (t *Trainer) takeStart() error {
	from, member := t.task.Start.Blueprint(), t.task.Start.Members()[0]
	sameHead := from.Config.Head == t.task.Head && reflect.DeepEqual(from.Task, t.blueprint.Task)
	if sameHead {
		t.objective.scalings = member.Scalings
	}
	for _, p := range slices.Concat(t.live.All(), member.Parameters.All()) {
		if layers.Within(p.Name, "head") && !sameHead {
			continue
		}
		ours, theirs := t.live.Find(p.Name), member.Parameters.Find(p.Name)
		if ours == nil || theirs == nil || ours.Rows != theirs.Rows || ours.Cols != theirs.Cols {
			return fmt.Errorf("the model to start from differs in the parameter %s: begin with the settings of its Blueprint", p.Name)
		}
		ours.Value.Set(theirs.Value.Values())
	}
	return nil
}

func (t *Trainer) checkFrozen() error {
	for _, scope := range t.task.Frozen {
		if !slices.ContainsFunc(t.live.All(), func(p *ops.Parameter) bool { return layers.Within(p.Name, scope) }) {
			return fmt.Errorf("there is nothing to freeze in %q: the model's parameters have names such as %s", scope, t.live.All()[0].Name)
		}
	}
	return nil
}
