package ops

import "fmt"

// assignBuffers hands a step's buffer on to a later step of the same shape once
// its last reader has run. The buffer freed last is reused first, while it is
// still in the cache.
func (p *plan) assignBuffers() {
	lastReader := map[*step]*step{}
	for _, s := range p.steps {
		for _, in := range s.inputs {
			lastReader[in] = s
		}
	}
	free := map[string][]int{}
	kind := func(s *step) string { return fmt.Sprint(s.shape, s.place == passing) }
	release := func(s *step) { free[kind(s)] = append(free[kind(s)], s.buffer) }

	for _, phase := range p.phases {
		var afterPhase []*step // what the next part will read again
		releaseInputs := func(s *step) {
			for _, in := range s.inputs {
				if lastReader[in] != s || in.node.Op() == nil {
					continue
				}
				delete(lastReader, in)
				if s.place == once || in.place == passing {
					release(in)
				} else {
					afterPhase = append(afterPhase, in)
				}
			}
		}
		for _, s := range phase {
			if s.op != nil && s.op.inPlace || s.addsMatrices() {
				releaseInputs(s)
			}
			if spare := free[kind(s)]; len(spare) > 0 && s.node.Op() != nil {
				s.buffer = spare[len(spare)-1]
				free[kind(s)] = spare[:len(spare)-1]
			} else {
				s.buffer = p.buffers
				p.buffers++
			}
			releaseInputs(s)
		}
		for _, s := range afterPhase {
			release(s)
		}
	}
}
