package layers

import (
	"errors"

	"gorgonia.org/gorgonia"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/layers/internal/schedule"
	"github.com/cgt-go/cgt/layers/ops"
)

// Tape is layers in an expression graph of your own, for gorgonia.Grad, a
// TapeMachine and a Solver. It computes what a [Network] does, more slowly:
// see docs/gorgonia.md.
type Tape struct {
	batch *Batch
	guest schedule.Guest
}

// NewTape adds to g the expression that build writes, once. Build may mix in any
// node of g. Scope.Reshape takes a matrix from a fixed size to the batch's, or back.
func NewTape(g *gorgonia.ExprGraph, parameters *Parameters, layout data.Layout, mode Mode, build func(*Scope, *Batch)) (*Tape, error) {
	n, b := &Network{parameters: parameters, mode: mode, build: build}, newBatch(layout)
	guest, err := ops.Attach(g, parameters.precision, n.writer(b))
	if err != nil {
		return nil, err
	}
	return &Tape{b, guest}, nil
}

// Cost returns the scalar to give to gorgonia.Grad: loss, which is a scalar or
// 1 × 1, plus the terms that the layers gave to AddLoss.
func (t *Tape) Cost(loss *Node) (*Node, error) {
	if loss == nil || !loss.Shape().IsScalarEquiv() {
		return nil, errors.New("the loss must be a scalar or 1 × 1: take its Mean or Sum")
	}
	sum, err := gorgonia.ReduceAdd(append(gorgonia.Nodes{loss}, t.batch.scope.losses...))
	if err != nil {
		return nil, err
	}
	return gorgonia.Sum(sum)
}

// Learnables returns the layers' parameters that cost depends on. They share
// their memory with the Parameters, so a Solver's steps change those.
func (t *Tape) Learnables(cost *Node) gorgonia.Nodes { return t.guest.Learnables(cost) }

// Load sets the batch of the machine's next run. The seed decides its dropout.
func (t *Tape) Load(samples []*data.Sample, seed uint64) error {
	t.batch.load(samples, 0)
	return t.guest.Ready(seed)
}
