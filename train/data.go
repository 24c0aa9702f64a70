package train

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/internal/graphs"
	"github.com/cgt-go/cgt/internal/parallel"
	"github.com/cgt-go/cgt/models"
	"github.com/cgt-go/cgt/train/metric"
)

// Data is a dataset made ready for training. Any number of Trainers may share it.
type Data struct {
	data.Info
	// Blueprint has the settings with every "auto" resolved.
	Blueprint models.Blueprint
	Examples  []Example
	// Folds are the splits that the settings ask for, as positions in Examples.
	Folds []Fold
	// Skipped holds the graphs that were left out, each with its reason.
	Skipped []data.Record
	// Warnings count whatever was left out or ignored, for the user to read.
	Warnings []string

	fingerprint uint64
	// paperInputs serves every fold where features are encoded as in the paper.
	paperInputs func() inputs
}

// Example is one labelled graph.
type Example struct {
	ID string
	// Labels are as the user typed them. Truth is their [models.Task.Encode].
	Labels    []string
	Truth     []float64
	Structure *data.Structure
}

// inputs are all examples, encoded by one featuriser.
type inputs struct {
	featuriser *data.Featuriser
	samples    []*data.Sample
}

var errNoLabel = errors.New("the graph has no label")

// Prepare infers the task, splits the dataset, and orders, encodes and
// partitions its graphs, on the given number of threads (0 for all cores).
func Prepare(ctx context.Context, dataset *data.Dataset, c models.Config, threads int) (*Data, error) {
	d, graphs, err := outline(dataset, c)
	if err != nil {
		return nil, err
	}
	settings := c.Preparation()
	d.Blueprint.Schema = data.NewSchema(graphs, settings)
	d.paperInputs = sync.OnceValue(func() inputs { return d.encode(d.fitFeaturiser(d.Examples)) })
	err = parallel.For(ctx, len(graphs), threads, func(i int) (err error) {
		if d.Examples[i].Structure, err = data.Prepare(graphs[i], d.Blueprint.Schema, settings); err != nil {
			return fmt.Errorf("graph %q: %w", graphs[i].ID, err)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return d, nil
}

// outline does all that needs no work on single graphs. It also returns the
// graph of each example.
func outline(dataset *data.Dataset, c models.Config) (*Data, []*graph.Graph, error) {
	if err := c.Validate(); err != nil {
		return nil, nil, err
	}
	task, err := models.InferTask(dataset, c.Task)
	if err != nil {
		return nil, nil, err
	}
	d := &Data{
		Info: dataset.Info, Blueprint: models.Blueprint{Config: c, Task: task},
		Skipped: slices.Clone(dataset.Skipped), Warnings: slices.Clone(dataset.Warnings),
	}
	graphs, testFolds := d.takeLabelled(dataset)
	d.fingerprint = fingerprint(graphs)
	d.warnOfLoneClasses()
	_, unfitLoss := CostFor(d.Blueprint)
	return d, graphs, cmp.Or(unfitLoss, d.resolveMetric(), d.split(graphs, testFolds))
}

// takeLabelled makes an Example of each graph that has a label. It returns
// those graphs, and the published folds as positions among them.
func (d *Data) takeLabelled(dataset *data.Dataset) (graphs []*graph.Graph, testFolds [][]int) {
	position := map[int]int{}
	for i, g := range dataset.Graphs {
		truth, _ := d.Blueprint.Task.Encode(g.Targets) // the task was made from these labels
		if !slices.ContainsFunc(truth, present) {
			d.Skipped = append(d.Skipped, data.Record{Graph: g, Err: errNoLabel})
			continue
		}
		position[i], graphs = len(graphs), append(graphs, g)
		d.Examples = append(d.Examples, Example{ID: g.ID, Labels: g.Targets, Truth: truth})
	}
	if missing := len(dataset.Graphs) - len(graphs); missing > 0 {
		first := d.Skipped[len(dataset.Skipped)].Graph.ID
		d.Warnings = append(d.Warnings, fmt.Sprintf("left out %d of the graphs for having no label, starting with %q", missing, first))
	}
	for _, fold := range dataset.TestFolds {
		var kept []int
		for _, i := range fold {
			if at, ok := position[i]; ok {
				kept = append(kept, at)
			}
		}
		testFolds = append(testFolds, kept)
	}
	return graphs, testFolds
}

// warnOfLoneClasses points to the classes of one graph, which are often typing mistakes.
func (d *Data) warnOfLoneClasses() {
	all := make([]int, len(d.Examples))
	for i := range all {
		all[i] = i
	}
	var lone []string
	for i, target := range d.Blueprint.Task.Targets {
		if len(target.Classes) == 0 {
			continue
		}
		for class, count := range classCounts(d.labels(all, i), len(target.Classes)) {
			if count == 1 {
				lone = append(lone, fmt.Sprintf("%q of %q", target.Classes[class], target.Name))
			}
		}
	}
	if len(lone) > 0 {
		d.Warnings = append(d.Warnings, fmt.Sprintf("a class needs two graphs to be both learned and tested, and %d had just one, starting with %s", len(lone), lone[0]))
	}
}

func (d *Data) resolveMetric() error {
	c, task := &d.Blueprint.Config, d.Blueprint.Task
	if c.Task = "classification"; task.Regression() {
		c.Task = "regression"
	}
	switch {
	case c.Metric != "auto":
	case task.Regression() && strings.HasPrefix(strings.ToUpper(d.Name), "ZINC"):
		c.Metric = string(metric.MAE)
	case task.Regression():
		c.Metric = string(metric.RMSE)
	case d.Molecules && task.Slots() == 2:
		c.Metric = string(metric.ROCAUC)
	default:
		c.Metric = string(metric.Accuracy)
	}
	if !slices.Contains(Metrics(task), d.Metric()) {
		return fmt.Errorf("setting metric: %s does not apply to the %s; choose from %v", c.Metric, task, Metrics(task))
	}
	return nil
}

// Metric returns the headline metric.
func (d *Data) Metric() metric.Name { return metric.Name(d.Blueprint.Config.Metric) }

// inputsFor fits a featuriser to the training graphs. The paper's encoding fits
// nothing but the list of categories, which it takes from the whole dataset.
func (d *Data) inputsFor(training []int) inputs {
	if d.Blueprint.Config.Features == "paper" {
		return d.paperInputs()
	}
	return d.encode(d.fitFeaturiser(graphs.Pick(d.Examples, training)))
}

func (d *Data) fitFeaturiser(examples []Example) *data.Featuriser {
	structures := make([]*data.Structure, len(examples))
	for i, e := range examples {
		structures[i] = e.Structure
	}
	return data.FitFeaturiser(structures, d.Blueprint.Schema, d.Blueprint.Config.Preparation())
}

func (d *Data) encode(featuriser *data.Featuriser) inputs {
	in, settings := inputs{featuriser: featuriser}, d.Blueprint.Config.Preparation()
	for _, e := range d.Examples {
		in.samples = append(in.samples, in.featuriser.Encode(e.Structure, settings))
	}
	return in
}
