package layers

import (
	"slices"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/layers/internal/schedule"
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
	layout     data.Layout
	threads    []*thread
	lanes      []schedule.Lane
	samples    []*data.Sample
	cuts       []int // where each part of the samples begins, and the last ends
	tracked    []*tracked
}

// thread is one thread's copy of the expression.
type thread struct {
	batch    *Batch
	programs []schedule.Program // one for each way that the graph's When conditions have fallen
	load     func(part int)
}

// partNodes is about the size of the parts in which a batch is computed. Their
// matrices should fit a core's own cache.
const partNodes = 256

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
// called again for each further thread, and whenever a batch calls for another
// form of the expression.
func NewNetwork(parameters *Parameters, layout data.Layout, mode Mode, build func(*Scope, *Batch)) (*Network, error) {
	n := &Network{parameters: parameters, mode: mode, build: build, layout: layout}
	_, err := n.lane(0)
	return n, err
}

// Run computes the expression on one batch.
func (n *Network) Run(samples []*data.Sample, options ops.RunOptions) error {
	n.samples, n.lanes = samples, n.lanes[:0]
	n.cut()
	parts := len(n.cuts) - 1
	for i := range max(min(options.Threads, parts), 1) {
		lane, err := n.lane(i)
		if err != nil {
			return err
		}
		n.lanes = append(n.lanes, lane)
	}
	return n.lanes[0].Program.Run(n.lanes, parts, options.Seed)
}

// cut divides the samples into parts of about equal size, whatever the threads.
func (n *Network) cut() {
	total := 0
	for _, s := range n.samples {
		total += s.Adjacency.Nodes()
	}
	parts, before := max((total+partNodes/2)/partNodes, 1), 0
	if parts > 1 {
		parts += parts % 2 // so that two threads end together
	}
	n.cuts = n.cuts[:0]
	last := -1
	for i, s := range n.samples {
		nodes := s.Adjacency.Nodes()
		part := (before + nodes/2) * parts / total // the one that holds the graph's middle
		if part != last {
			n.cuts = append(n.cuts, i)
		}
		last, before = part, before+nodes
	}
	n.cuts = append(n.cuts, len(n.samples))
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

// lane returns what the i-th thread needs for the current samples.
func (n *Network) lane(i int) (schedule.Lane, error) {
	if i == len(n.threads) {
		b := newBatch(n.layout)
		n.threads = append(n.threads, &thread{batch: b, load: func(part int) {
			first, end := 0, len(n.samples)
			if part != schedule.Whole {
				first, end = n.cuts[part], n.cuts[part+1]
			}
			b.load(n.samples[first:end], first)
		}})
	}
	t := n.threads[i]
	t.load(schedule.Whole)
	if at := slices.IndexFunc(t.programs, schedule.Program.Applies); at >= 0 {
		return schedule.Lane{Program: t.programs[at], Load: t.load}, nil
	}
	program, err := ops.Compile(n.parameters.precision, n.writer(t.batch))
	if err == nil {
		t.programs = append(t.programs, program)
	}
	return schedule.Lane{Program: program, Load: t.load}, err
}

// writer returns the function that writes the expression of b into a graph.
func (n *Network) writer(b *Batch) func(*ops.Graph) {
	return func(g *ops.Graph) {
		s := &Scope{g, &trace{network: n, names: map[string]bool{}}}
		b.begin(s)
		n.build(s, b)
	}
}
