package ops

import (
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/cgt-go/cgt/internal/kernel"
	"github.com/cgt-go/cgt/layers/internal/schedule"
)

// machine carries out a plan on one thread. Where several share a run, the
// first leads: it holds all that outlasts a part.
type machine[T Float] struct {
	*plan
	program *program
	compute []Compute[T] // by step
	values  []Matrix[T]  // by step
	memory  [][]T        // by buffer
	inputs  []Matrix[T]
	term    []T // a part's term of a sum

	load   func(part int)
	loaded int

	// Only the lead uses these.
	team   []*machine[T]
	parts  int
	sizes  []int   // of each live Dim: for the whole batch, then for each part
	starts [][]int // where each part begins in a carried step's buffer
	terms  [][]T   // of each sum, where several threads must keep their order
}

// noPart is what a machine has loaded before its run begins.
const noPart = schedule.Whole - 1

func newMachine[T Float](p *plan, owner *program) *machine[T] {
	steps := len(p.steps)
	m := &machine[T]{
		plan: p, program: owner, compute: make([]Compute[T], steps), values: make([]Matrix[T], steps),
		memory: make([][]T, p.buffers), starts: make([][]int, steps), terms: make([][]T, steps),
	}
	for _, s := range p.steps {
		switch {
		case s.op != nil:
			m.compute[s.id] = computeOf[T](s.op)
		case s.node.Op() != nil:
			m.compute[s.id] = stockCompute[T](s)
		default:
			m.memory[s.buffer] = elementsOf[T](s.node.Value())
			m.compute[s.id] = func(Matrix[T], []Matrix[T]) {}
		}
	}
	return m
}

func (m *machine[T]) run(lanes []schedule.Lane, parts int, seed uint64) error {
	m.team = m.team[:0]
	for _, lane := range lanes {
		member, ok := lane.Program.(*program).machine.(*machine[T])
		if !ok || len(member.steps) != len(m.steps) {
			return fmt.Errorf("the graph came out differently when it was built again")
		}
		member.load, member.program.seed = lane.Load, seed
		member.loaded = noPart
		m.team = append(m.team, member)
	}
	if !m.divisible || !m.measure(parts) {
		m.measure(1)
	}
	m.team = m.team[:min(len(m.team), m.parts)]
	defer m.choose(m, schedule.Whole)
	for i, phase := range m.phases {
		var err error
		if i%2 == 0 {
			err = m.runSteps(m, phase, schedule.Whole)
		} else {
			err = m.runParts(phase)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// choose makes the live Dims, Feeds and Patterns describe a part.
func (m *machine[T]) choose(lead *machine[T], part int) {
	if lead.parts == 1 {
		part = schedule.Whole
	}
	if part != m.loaded {
		m.load(part)
		m.loaded = part
		m.program.part, m.program.stamp = max(part, 0), stamps.Add(1)
	}
}

// measure notes all sizes, and reports whether the parts' rows add up to the whole.
func (m *machine[T]) measure(parts int) bool {
	m.parts = parts
	resize(&m.sizes, (parts+1)*len(m.program.live))
	for part := schedule.Whole; part < parts; part++ {
		m.choose(m, part)
		for _, tag := range m.dims {
			m.sizes[(part+1)*len(m.program.live)+tag-firstTag] = m.program.live[tag-firstTag].Size()
		}
	}
	for _, tag := range m.rowDims {
		left := m.size(tag, schedule.Whole)
		for part := range parts {
			left -= m.size(tag, part)
		}
		if left != 0 {
			return false
		}
	}
	return true
}

func (m *machine[T]) size(tag, part int) int {
	if tag < firstTag {
		return tag
	}
	return m.sizes[(part+1)*len(m.program.live)+tag-firstTag]
}

// sides takes a value of Gorgonia's that is no matrix as one row.
func (m *machine[T]) sides(s *step, part int) (rows, cols int) {
	if len(s.shape) == 2 {
		return m.size(s.shape[0], part), m.size(s.shape[1], part)
	}
	cols = 1
	for _, tag := range s.shape {
		cols *= m.size(tag, part)
	}
	return 1, cols
}

func (m *machine[T]) allot(s *step, rows, cols int) Matrix[T] {
	m.values[s.id] = Matrix[T]{rows, cols, resize(&m.memory[s.buffer], rows*cols)}
	return m.values[s.id]
}

func (m *machine[T]) runParts(phase []*step) error {
	for _, s := range phase {
		m.makeRoom(s)
	}
	if len(m.team) > 1 {
		return m.share(phase)
	}
	for part := range m.parts {
		if err := m.runSteps(m, phase, part); err != nil {
			return err
		}
	}
	return nil
}

// makeRoom allots the results that all parts write to.
func (m *machine[T]) makeRoom(s *step) {
	rows, cols := m.sides(s, schedule.Whole)
	switch s.place {
	case summed:
		m.allot(s, rows, cols)
		if len(m.team) > 1 {
			resize(&m.terms[s.id], (m.parts-1)*rows*cols)
		}
	case carried:
		starts := resize(&m.starts[s.id], m.parts+1)
		for part := range m.parts {
			r, c := m.sides(s, part)
			starts[part+1] = starts[part] + r*c
		}
		m.values[s.id] = Matrix[T]{rows, cols, resize(&m.memory[s.buffer], starts[m.parts])}
	}
}

// share has the team work through the parts, and then through the sums.
func (m *machine[T]) share(phase []*step) error {
	err := m.together(m.parts, func(member *machine[T], part int) error {
		return member.runSteps(m, member.phases[phase[0].phase], part)
	})
	if err != nil {
		return err
	}
	return m.together(len(phase), func(_ *machine[T], i int) error {
		if s := phase[i]; s.place == summed {
			sum := m.values[s.id].Data
			for terms := m.terms[s.id]; len(terms) > 0; terms = terms[len(sum):] {
				kernel.Binary(kernel.OpAdd, sum, sum, terms[:len(sum)])
			}
		}
		return nil
	})
}

func (m *machine[T]) together(tasks int, do func(member *machine[T], task int) error) error {
	var (
		next    atomic.Int64
		failure atomic.Pointer[error]
		helpers sync.WaitGroup
	)
	work := func(member *machine[T]) {
		for task := int(next.Add(1)) - 1; task < tasks; task = int(next.Add(1)) - 1 {
			if err := do(member, task); err != nil {
				failure.Store(new(err))
			}
		}
	}
	for _, member := range m.team[1:] {
		helpers.Go(func() { work(member) })
	}
	work(m)
	helpers.Wait()
	if err := failure.Load(); err != nil {
		return *err
	}
	return nil
}

func (m *machine[T]) runSteps(lead *machine[T], steps []*step, part int) (err error) {
	defer kernel.FlushDenormals().Restore()
	var s *step
	defer func() {
		if r := recover(); r != nil {
			err = s.failure(r)
		}
	}()
	for _, s = range steps {
		m.choose(lead, part)
		x := resize(&m.inputs, len(s.inputs))
		for i, in := range s.inputs {
			x[i] = m.value(lead, in, part)
		}
		m.runStep(lead, s, part, x)
	}
	return nil
}

func (m *machine[T]) value(lead *machine[T], s *step, part int) Matrix[T] {
	switch {
	case s.place == passing:
		return m.values[s.id]
	case s.place == carried && part != schedule.Whole:
		rows, cols := lead.sides(s, part)
		return Matrix[T]{rows, cols, lead.values[s.id].Data[lead.starts[s.id][part]:lead.starts[s.id][part+1]]}
	}
	return lead.values[s.id]
}

func (m *machine[T]) runStep(lead *machine[T], s *step, part int, x []Matrix[T]) {
	compute := m.compute[s.id]
	rows, cols := lead.sides(s, part)
	size := rows * cols
	switch {
	case s.place == once || s.place == passing:
		compute(m.allot(s, rows, cols), x)
	case s.place == carried || part == 0:
		compute(m.value(lead, s, part), x)
	case len(lead.team) > 1:
		compute(Matrix[T]{rows, cols, lead.terms[s.id][(part-1)*size : part*size]}, x)
	default:
		compute(Matrix[T]{rows, cols, resize(&m.term, size)}, x)
		kernel.Binary(kernel.OpAdd, m.values[s.id].Data, m.values[s.id].Data, m.term)
	}
}

func (s *step) failure(cause any) error {
	if s.op == nil {
		return fmt.Errorf("in Gorgonia's %v: %v", s.node.Op(), cause)
	}
	return s.op.failure(cause)
}
