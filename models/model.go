package models

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/layers"
	"github.com/cgt-go/cgt/layers/ops"
)

// Model is a trained model. With several members it predicts their mean. All
// its methods are safe for concurrent use.
type Model struct {
	blueprint Blueprint
	settings  data.Settings
	members   []Member

	// A compiled network serves one goroutine, so there is a pool of them. More
	// than one for each core would only take memory.
	turns chan struct{}
	lock  sync.Mutex
	idle  []*predictor
}

// predictor holds one compiled network for each member.
type predictor struct {
	networks           []*layers.Network
	outputs, embedding ops.Matrix[float64]
}

// New returns the model of the given members. It goes on reading their parameters.
func New(blueprint Blueprint, members ...Member) (*Model, error) {
	if len(members) == 0 || len(blueprint.Task.Targets) == 0 {
		return nil, errors.New("a model needs at least one member and one target")
	}
	if err := blueprint.Config.Validate(); err != nil {
		return nil, err
	}
	for _, member := range members {
		if blueprint.Task.Regression() && len(member.Scalings) != len(blueprint.Task.Targets) {
			return nil, errors.New("a regression needs a scaling for each target")
		}
	}
	m := &Model{
		blueprint: blueprint, settings: blueprint.Config.Preparation(), members: members,
		turns: make(chan struct{}, runtime.GOMAXPROCS(0)),
	}
	p, err := m.newPredictor()
	if err != nil {
		return nil, err
	}
	m.idle = append(m.idle, p)
	return m, nil
}

// Blueprint returns the model's settings, columns and task.
func (m *Model) Blueprint() Blueprint { return m.blueprint }

// Members returns what each training run fitted. The caller must not change them.
func (m *Model) Members() []Member { return m.members }

// ReadOptions returns the options with which data is read for this model.
func (m *Model) ReadOptions() data.Options {
	o := m.blueprint.Config.ReadOptions()
	// The settings' own list stays: the schema's positions skip the ignored columns.
	o.Unlabelled, o.Targets, o.Categorical = true, nil, slices.Concat(o.Categorical, m.blueprint.Schema.Categorical())
	for _, target := range m.blueprint.Task.Targets {
		o.Targets = append(o.Targets, target.Name)
	}
	return o
}

// Predict applies the model to a graph.
func (m *Model) Predict(g *graph.Graph) (Prediction, error) {
	predictions, errs := m.PredictBatch([]*graph.Graph{g})
	return predictions[0], errs[0]
}

// PredictBatch is Predict for several graphs at once, which is faster. It
// returns a prediction and an error for each. A few dozen graphs make a good batch.
func (m *Model) PredictBatch(graphs []*graph.Graph) ([]Prediction, []error) {
	predictions, errs := make([]Prediction, len(graphs)), make([]error, len(graphs))
	var structures []*data.Structure
	var positions []int
	for i, g := range graphs {
		if g == nil {
			errs[i] = errors.New("the graph is nil")
			continue
		}
		var s *data.Structure
		if s, errs[i] = data.Prepare(g, m.blueprint.Schema, m.settings); errs[i] == nil {
			structures, positions = append(structures, s), append(positions, i)
		}
	}
	results, err := m.run(structures)
	for j, i := range positions {
		switch {
		case err != nil && len(structures) > 1: // the batch, or one graph in it, may be too large
			predictions[i], errs[i] = m.Predict(graphs[i])
		case err != nil:
			errs[i] = err
		case !results[j].finite():
			errs[i] = errors.New("the prediction is not finite: a feature is far outside the range of the training data")
		default:
			predictions[i] = results[j]
		}
	}
	return predictions, errs
}

func (m *Model) run(structures []*data.Structure) ([]Prediction, error) {
	if len(structures) == 0 {
		return nil, nil
	}
	m.turns <- struct{}{}
	defer func() { <-m.turns }()
	p, err := m.take()
	if err != nil {
		return nil, err
	}
	defer m.give(p)

	predictions, samples := make([]Prediction, len(structures)), make([]*data.Sample, len(structures))
	for i, member := range m.members {
		for j, s := range structures {
			samples[j] = member.Featuriser.Encode(s, m.settings)
		}
		if err := p.networks[i].Run(samples, ops.RunOptions{}); err != nil {
			return nil, err
		}
		for j, sample := range samples {
			predictions[j].include(m.blueprint.Decode(p.outputs, j, member.Scalings), p.embedding.Row(j), sample.Unseen)
		}
	}
	for j := range predictions {
		predictions[j].average(m.blueprint.Task, len(m.members))
	}
	return predictions, nil
}

func (m *Model) take() (*predictor, error) {
	m.lock.Lock()
	last := len(m.idle) - 1
	if last < 0 {
		m.lock.Unlock()
		return m.newPredictor()
	}
	defer m.lock.Unlock()
	p := m.idle[last]
	m.idle = m.idle[:last]
	return p, nil
}

func (m *Model) give(p *predictor) {
	m.lock.Lock()
	defer m.lock.Unlock()
	m.idle = append(m.idle, p)
}

func (m *Model) newPredictor() (*predictor, error) {
	p := &predictor{}
	for _, member := range m.members {
		fitted := len(member.Parameters.All())
		network, err := layers.NewNetwork(member.Parameters, member.Featuriser.Layout(m.settings), layers.Evaluation,
			func(s *layers.Scope, b *layers.Batch) {
				outputs, embedding := m.blueprint.Forward(s, b)
				s.Keep(outputs, &p.outputs)
				s.Keep(embedding, &p.embedding)
			})
		if err != nil {
			return nil, err
		}
		if all := member.Parameters.All(); fitted > 0 && len(all) > fitted {
			return nil, fmt.Errorf("a member lacks the parameter %s: it was trained with another blueprint", all[fitted].Name)
		}
		p.networks = append(p.networks, network)
	}
	return p, nil
}
