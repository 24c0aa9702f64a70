package ops

import (
	"cmp"
	"slices"
)

// Gorgonia's tape machine computes each op on the whole batch, which streams
// every matrix through memory. A plan takes a few graphs at a time through as
// many ops as it can, so that their matrices stay in the cache. Only a sum over
// the whole batch, such as BatchNorm's mean, has to wait for all parts.
//
// The phases of a plan alternate: even ones run once, and odd ones for each part.
type plan struct {
	steps  []*step   // in the order in which they run
	phases [][]*step // the same, divided
	// rowDims and dims list the tags in use: as rows, and as either side.
	rowDims, dims []int
	buffers       int
	divisible     bool
}

// place says when a step runs, and where its result lies.
type place int

const (
	once    place = iota // for the whole batch
	passing              // for each part, and read only in the same phase
	carried              // for each part, into its rows of a matrix of the whole batch
	summed               // for each part, and added up in the order of the parts
)

// step is one node of the graph.
type step struct {
	node   *Node
	op     *op // nil for an input or an op of Gorgonia's
	inputs []*step
	shape  []int // sizes and tags

	place             place
	phase, id, buffer int
}

func (b *builder) plan() *plan {
	p := &plan{steps: b.stepsFor(b.roots)}
	p.divisible = !slices.ContainsFunc(p.steps, (*step).needsWholeBatch)
	if p.divisible {
		p.schedule()
	}
	slices.SortStableFunc(p.steps, func(a, b *step) int { return cmp.Compare(a.phase, b.phase) })
	p.phases = make([][]*step, p.steps[len(p.steps)-1].phase+1)
	for id, s := range p.steps {
		s.id = id
		p.phases[s.phase] = append(p.phases[s.phase], s)
		for side, tag := range s.shape {
			if tag >= firstTag && !slices.Contains(p.dims, tag) {
				p.dims = append(p.dims, tag)
			}
			if tag >= firstTag && side == 0 && !slices.Contains(p.rowDims, tag) {
				p.rowDims = append(p.rowDims, tag)
			}
		}
	}
	p.assignBuffers()
	return p
}

// stepsFor lists what the roots need, in the order in which it was built.
func (b *builder) stepsFor(roots []*Node) []*step {
	var steps []*step
	known := map[*Node]*step{}
	var visit func(n *Node) *step
	visit = func(n *Node) *step {
		if known[n] == nil {
			s := &step{node: n, shape: n.Shape()}
			s.op, _ = n.Op().(*op)
			if s.op == nil || len(s.op.Inputs) > 0 {
				for _, child := range b.children(n) {
					s.inputs = append(s.inputs, visit(child))
				}
			}
			known[n] = s
			steps = append(steps, s)
		}
		return known[n]
	}
	for _, root := range roots {
		visit(root)
	}
	slices.SortFunc(steps, func(a, b *step) int { return cmp.Compare(a.node.ID(), b.node.ID()) })
	return steps
}

// local reports whether the result has rows that belong to graphs.
func (s *step) local() bool { return len(s.shape) == 2 && s.shape[0] >= firstTag }

// needsWholeBatch reports whether the step cannot be pieced together from parts.
func (s *step) needsWholeBatch() bool {
	switch {
	case s.local():
		return false
	case isLive(s.node):
		return true
	case !slices.ContainsFunc(s.inputs, (*step).local):
		return false
	case s.op != nil && s.op.sink:
		return s.inputs[0].shape[1] >= firstTag // each part has columns of its own
	}
	return s.op == nil || !s.op.additive
}

// schedule starts each sum as early as it can, and all else that runs in parts
// as late as it can, so that little is carried from one phase to another.
func (p *plan) schedule() {
	for _, s := range p.steps {
		if s.local() {
			s.place = passing
		} else if slices.ContainsFunc(s.inputs, (*step).local) && !s.op.sink {
			s.place = summed
		}
		for _, in := range s.inputs {
			s.phase = max(s.phase, in.phase)
			if in.place == summed {
				s.phase = max(s.phase, in.phase+1)
			}
		}
		if runsOnce := s.phase%2 == 0; runsOnce != (s.place == once) {
			s.phase++
		}
	}
	firstRead := map[*step]int{}
	for _, s := range slices.Backward(p.steps) {
		if s.place == passing {
			s.phase = (firstRead[s] - 1) | 1 // the last odd phase up to that one
		}
		for _, in := range s.inputs {
			if first, read := firstRead[in]; !read || s.phase < first {
				firstRead[in] = s.phase
			}
		}
	}
	for _, s := range p.steps {
		for _, in := range s.inputs {
			if in.place == passing && in.phase != s.phase {
				in.place = carried
			}
		}
	}
}
