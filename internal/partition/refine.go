package partition

// The sides of a bisection.
const left, right = 0, 1

const (
	maxPasses                = 4
	minPatience, maxPatience = 3, 50
)

// score ranks bisections: balance first, then the cut.
type score struct{ miss, cut int32 }

func (s score) beats(t score) bool { return s.miss < t.miss || s.miss == t.miss && s.cut < t.cut }

// refiner improves a bisection by the method of Fiduccia and Mattheyses (1982).
type refiner struct {
	g       *weighted
	allowed span // for the left side's weight

	leftWeight, cut int32
	state           []nodeState
	movable         [2]queue // by side: the unlocked nodes that touch the other side
	spare           [2]int32 // by side: where the search for any unlocked node resumes
	moves           []int32
}

type nodeState struct {
	gain   int32 // what moving the node takes off the cut
	degree int32 // the weight of its edges
	locked bool  // it has moved in this pass
}

// start takes up the bisection in g.part.
func (r *refiner) start(g *weighted, allowed span) {
	r.g, r.allowed, r.leftWeight, r.cut = g, allowed, 0, 0
	r.state = resized(r.state, int(g.nodes()))
	part := g.part
	for v, side := range part {
		var across, degree int32
		for _, e := range g.edgesOf(int32(v)) {
			across += e.weight * (side ^ part[e.to])
			degree += e.weight
		}
		r.state[v] = nodeState{gain: 2*across - degree, degree: degree}
		if side == left {
			r.leftWeight += g.weight[v]
			r.cut += across
		}
	}
}

func (r *refiner) score() score { return score{r.allowed.miss(r.leftWeight), r.cut} }

// refine makes passes while they help.
func (r *refiner) refine() {
	patience := min(max(int(r.g.nodes())/4, minPatience), maxPatience)
	for range maxPasses {
		if !r.pass(patience) {
			return
		}
	}
}

// pass moves nodes across, each at most once and the best first, even where
// that makes the cut worse. After more than patience moves without a new best
// bisection it goes back to the best, and reports whether that is an improvement.
func (r *refiner) pass(patience int) bool {
	r.queueBoundary()
	best, kept := r.score(), 0
	for r.moves = r.moves[:0]; len(r.moves)-kept <= patience; {
		v := r.next()
		if v == none {
			break
		}
		r.move(v)
		if now := r.score(); now.beats(best) {
			best, kept = now, len(r.moves)
		}
	}
	for _, v := range r.moves[kept:] {
		r.flip(v)
	}
	return kept > 0
}

func (r *refiner) queueBoundary() {
	n := r.g.nodes()
	meanDegree := len(r.g.edges) / int(n)
	flat := int(n) <= 64+8*meanDegree // a search then costs about as much as a move
	r.movable[left].reset(n, flat)
	r.movable[right].reset(n, flat)
	r.spare = [2]int32{}
	for v, side := range r.g.part {
		s := &r.state[v]
		s.locked = false
		if s.gain > -s.degree {
			r.movable[side].set(int32(v), s.gain)
		}
	}
}

// next chooses the node to move, or none. A side that is too heavy must give one.
func (r *refiner) next() int32 {
	switch {
	case r.leftWeight > r.allowed.most:
		return r.bestOrAny(left)
	case r.leftWeight < r.allowed.least:
		return r.bestOrAny(right)
	}
	u, v := r.movable[left].best(), r.movable[right].best()
	if u == none || v != none && r.state[v].gain > r.state[u].gain {
		return v
	}
	return u
}

// bestOrAny falls back on inner nodes, as a side may have no boundary left.
func (r *refiner) bestOrAny(side int32) int32 {
	if v := r.movable[side].best(); v != none {
		return v
	}
	for ; r.spare[side] < r.g.nodes(); r.spare[side]++ {
		if v := r.spare[side]; r.g.part[v] == side && !r.state[v].locked {
			return v
		}
	}
	return none
}

// move flips and locks v, and requeues its neighbours.
func (r *refiner) move(v int32) {
	r.movable[r.g.part[v]].remove(v)
	r.state[v].locked = true
	r.moves = append(r.moves, v)
	r.flip(v)
	for _, e := range r.g.edgesOf(v) {
		if s := r.state[e.to]; !s.locked {
			r.movable[r.g.part[e.to]].set(e.to, s.gain)
		}
	}
}

// flip puts v on the other side, and updates the cut and the gains.
func (r *refiner) flip(v int32) {
	part, state := r.g.part, r.state
	side := part[v] ^ 1
	part[v] = side
	r.leftWeight += r.g.weight[v] * (1 - 2*side)
	r.cut -= state[v].gain
	state[v].gain = -state[v].gain
	for _, e := range r.g.edgesOf(v) {
		state[e.to].gain += e.weight * (4*(side^part[e.to]) - 2) // +2w if now cut, else −2w
	}
}
