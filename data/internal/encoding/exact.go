package encoding

// exactWalk follows the whole distribution of a walk. It touches only the ball
// of nodes that the walk can have reached, so its cost does not depend on the
// size of the graph.
type exactWalk struct {
	*chain
	now, next []float64 // zero outside the ball
	ball      []int32   // in order of distance from the source
	inBall    []bool
}

func newExactWalk(c *chain) exactWalk {
	n := c.nodes()
	return exactWalk{c, make([]float64, n), make([]float64, n), make([]int32, 0, n), make([]bool, n)}
}

// from fills out with the return probabilities of source, and reports how many
// edges it crossed.
func (w *exactWalk) from(source int32, out []float64) (cost int64) {
	if w.inverseDegree[source] == 0 {
		return 0
	}
	degree := 1 / w.inverseDegree[source]
	w.ball, w.inBall[source], w.now[source] = append(w.ball[:0], source), true, 1
	for s, rim := 0, 0; s < len(out); s += 2 {
		inner := w.ball
		w.grow(inner[rim:])
		rim = len(inner)
		cost += w.spread(inner)

		var odd, even float64
		now, next, inverseDegree := w.now, w.next, w.inverseDegree
		for _, v := range w.ball {
			back := next[v] * inverseDegree[v]
			odd += now[v] * back
			even += next[v] * back
			now[v] = 0
		}
		w.now, w.next = next, now
		out[s] = degree * odd
		if s+1 < len(out) {
			out[s+1] = degree * even
		}
	}
	for _, v := range w.ball {
		w.now[v], w.inBall[v] = 0, false
	}
	return cost
}

// grow adds the neighbours of the ball's outermost nodes to it.
func (w *exactWalk) grow(rim []int32) {
	ball, inBall := w.ball, w.inBall
	for _, u := range rim {
		if len(ball) == len(inBall) {
			break
		}
		for _, v := range w.neighbours(u) {
			if !inBall[v] {
				ball, inBall[v] = append(ball, v), true
			}
		}
	}
	w.ball = ball
}

// spread takes one step from now into next, and counts the edges crossed.
func (w *exactWalk) spread(nodes []int32) (cost int64) {
	next := w.next
	for _, u := range nodes {
		share := w.now[u] * w.inverseDegree[u]
		if share == 0 {
			continue
		}
		neighbours := w.neighbours(u)
		cost += int64(len(neighbours))
		if w.weights == nil {
			for _, v := range neighbours {
				next[v] += share
			}
			continue
		}
		weights := w.weights[w.offsets[u]:][:len(neighbours)]
		for e, v := range neighbours {
			next[v] += share * weights[e]
		}
	}
	return cost
}
