package layers

import (
	"slices"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/layers/ops"
)

// Mode says whether dropout acts, and BatchNorm uses the batch's statistics.
type Mode int

// The two modes.
const (
	Evaluation Mode = iota
	Training
)

// Network runs one expression on batches of graphs. It serves one goroutine at
// a time, but Networks in Evaluation mode may share their Parameters.
type Network struct {
	parameters *Parameters
	mode       Mode
	build      func(*Scope, *Batch)
	batch      *Batch
	programs   []*ops.Program // one for each way that the graph's When conditions have fallen
	tracked    []*tracked
}

type tracked struct {
	name  string
	value ops.Matrix[float64]
}

// Scalar is the value of something that a layer tracks.
type Scalar struct {
	Name  string
	Value float64
}

// NewNetwork compiles the expression that build writes, and creates its
// parameters. Build says with Keep or Minimise what each run computes. It is
// called again whenever a batch calls for another form of the expression.
func NewNetwork(parameters *Parameters, layout data.Layout, mode Mode, build func(*Scope, *Batch)) (*Network, error) {
	n := &Network{parameters: parameters, mode: mode, build: build, batch: newBatch(layout)}
	_, err := n.program()
	return n, err
}

// Run computes the expression on one batch.
func (n *Network) Run(samples []*data.Sample, options ops.RunOptions) error {
	n.batch.load(samples)
	program, err := n.program()
	if err != nil {
		return err
	}
	return program.Run(options)
}

// Tracked returns the tracked values as of the last run in Evaluation mode.
func (n *Network) Tracked() []Scalar {
	var scalars []Scalar
	for _, t := range n.tracked {
		if len(t.value.Data) == 1 {
			scalars = append(scalars, Scalar{t.name, t.value.Data[0]})
		}
	}
	return scalars
}

func (n *Network) program() (*ops.Program, error) {
	if i := slices.IndexFunc(n.programs, (*ops.Program).Applies); i >= 0 {
		return n.programs[i], nil
	}
	program, err := ops.Compile(n.parameters.precision, func(g *ops.Graph) {
		s := &Scope{g, &trace{network: n, names: map[string]bool{}}}
		n.batch.begin(s)
		n.build(s, n.batch)
	})
	if err != nil {
		return nil, err
	}
	n.programs = append(n.programs, program)
	return program, nil
}
