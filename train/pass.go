package train

import (
	"context"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/layers"
	"github.com/cgt-go/cgt/layers/ops"
	"github.com/cgt-go/cgt/models"
)

// pass runs a network over a list of examples, one batch at a time.
type pass struct {
	data      *Data
	objective *objective
	network   *layers.Network
	attends   bool

	batch                   []*data.Sample
	batchOutputs, batchLoss ops.Matrix[float64]

	// What has been seen since the pass began.
	examples     []int
	outputs      ops.Matrix[float64]
	loss, weight float64
}

func (t *Trainer) newPass(parameters *layers.Parameters, mode layers.Mode, knockout layers.Knockout) (p *pass, err error) {
	p = &pass{data: t.data, objective: t.objective}
	layout := t.inputs.featuriser.Layout(t.blueprint.Config.Preparation())
	p.network, err = layers.NewNetwork(parameters, layout, mode, func(s *layers.Scope, b *layers.Batch) {
		s.KnockOut(knockout)
		outputs, _ := t.blueprint.Forward(s, b)
		p.attends = s.Attends()
		loss := t.objective.loss(s.Sub("loss"), b, outputs)
		s.Keep(outputs, &p.batchOutputs)
		s.Keep(loss, &p.batchLoss)
		if s.Training() {
			s.Minimise(loss)
		}
	})
	return p, err
}

// over calls step for each batch. Step calls run.
func (p *pass) over(ctx context.Context, batches [][]int, step func(batch []int) error) error {
	p.examples, p.outputs.Data, p.loss, p.weight = p.examples[:0], p.outputs.Data[:0], 0, 0
	for _, batch := range batches {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := step(batch); err != nil {
			return err
		}
	}
	return nil
}

func (p *pass) run(samples []*data.Sample, batch []int, options ops.RunOptions) error {
	p.batch = p.batch[:0]
	for _, i := range batch {
		p.batch = append(p.batch, samples[i])
	}
	p.objective.load(p.data.Examples, batch)
	if err := p.network.Run(p.batch, options); err != nil {
		return err
	}
	p.examples = append(p.examples, batch...)
	p.outputs.Cols, p.outputs.Data = p.batchOutputs.Cols, append(p.outputs.Data, p.batchOutputs.Data...)
	p.loss, p.weight = p.loss+p.objective.weight*p.batchLoss.Data[0], p.weight+p.objective.weight
	return nil
}

// outcomes returns the predictions for the i-th example of the pass.
func (p *pass) outcomes(i int) []models.Outcome {
	return p.data.Blueprint.Decode(p.outputs, i, p.objective.scalings)
}

// result returns the mean loss and the headline score of the pass.
func (p *pass) result() (loss, score float64) {
	tally := NewTally(p.data.Blueprint.Task)
	for i, example := range p.examples {
		tally.Add(p.data.Examples[example].Truth, p.outcomes(i))
	}
	return p.loss / p.weight, p.data.Metric().Score(tally)
}
