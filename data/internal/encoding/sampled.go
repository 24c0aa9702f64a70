package encoding

import "math/rand/v2"

// A sampled walk crosses about this many edges a step, or the source's degree
// if that is more.
const samplesPerStep = 64

// sampledWalk estimates return probabilities at a fixed cost per node.
//
// Each step shares its samples among the nodes in proportion to the walk's
// probability of being there. A node with as many samples as edges spreads its
// probability exactly; any other spreads it over evenly spaced edges from a
// random start. Either way the expected result is the true step. The formula
// multiplies two distributions, so it takes them from two independent walks and
// stays unbiased.
type sampledWalk struct {
	*chain
	random      rand.PCG
	left, right []visit // the two walks
	spare       []visit
	slot        []int32 // where a node stands in the list being built, plus 1
}

// visit is one entry of a sparse distribution.
type visit struct {
	node        int32
	probability float64
}

func newSampledWalk(c *chain) *sampledWalk {
	return &sampledWalk{chain: c, slot: make([]int32, c.nodes())}
}

// from fills out with estimates of the return probabilities of source.
func (w *sampledWalk) from(source int32, out []float64) {
	if w.inverseDegree[source] == 0 {
		return
	}
	w.random.Seed(uint64(source), 0)
	w.left, w.right = append(w.left[:0], visit{source, 1}), append(w.right[:0], visit{source, 1})
	samples := float64(max(samplesPerStep, len(w.neighbours(source))))
	for s := range out {
		w.left, w.spare = w.step(w.left, w.spare[:0], samples), w.left
		var sum float64
		for _, r := range w.right {
			if at := w.slot[r.node]; at > 0 {
				sum += r.probability * w.left[at-1].probability * w.inverseDegree[r.node]
			}
		}
		out[s] = sum / w.inverseDegree[source]
		for _, l := range w.left {
			w.slot[l.node] = 0
		}
		w.left, w.right = w.right, w.left // the walks take turns
	}
}

// step appends to next an estimate of the distribution one step after now, and
// records its nodes in slot.
func (w *sampledWalk) step(now, next []visit, samples float64) []visit {
	for _, u := range now {
		first, degree := int(w.offsets[u.node]), float64(len(w.neighbours(u.node)))
		stride, position := 1.0, 0.0
		if allowed := u.probability * samples; allowed < degree {
			stride = degree / allowed
			position = stride * float64(w.random.Uint64()>>11) / (1 << 53)
		}
		share := u.probability * w.inverseDegree[u.node] * stride
		for ; position < degree; position += stride {
			edge := first + int(position)
			v, probability := w.index[edge], share
			if w.weights != nil {
				probability *= w.weights[edge]
			}
			if w.slot[v] == 0 {
				next = append(next, visit{node: v})
				w.slot[v] = int32(len(next))
			}
			next[w.slot[v]-1].probability += probability
		}
	}
	return next
}
