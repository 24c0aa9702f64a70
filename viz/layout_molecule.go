package viz

import (
	"cmp"
	"math"
	"math/cmplx"
	"math/rand/v2"
	"slices"

	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/internal/graphs"
)

// largestRing is the most atoms that are drawn as a regular polygon.
const largestRing = 8

// skeleton is a connected molecule, with the distances that a chemist would draw.
type skeleton struct {
	graph.Adjacency
	// rigid has the lengths of bonds, of the chords of rings, and across bond angles.
	rigid map[graph.Edge]float64
}

// layOutMolecule draws rings as regular polygons and chains as zigzags.
func layOutMolecule(adjacency graph.Adjacency, bond func(u, v int32) string, random *rand.Rand) layout {
	m := skeleton{adjacency, map[graph.Edge]float64{}}
	m.shapeRings()
	for atom := range int32(m.Nodes()) {
		m.shapeAngles(atom, bond)
	}
	springs := hopSprings(adjacency, float32(math.Sqrt(3)/2))
	var stiff []spring
	for i, s := range springs {
		if length, ok := m.rigid[graph.Edge{s.u, s.v}]; ok {
			springs[i].length, springs[i].stiffness = float32(length), float32(4/length/length)
			stiff = append(stiff, springs[i])
		}
	}
	at := bestOf(len(springs), func() (layout, float64) {
		at := settle(m.Nodes(), springs, random)
		at.tighten(stiff, 0.9)
		m.unfold(at)
		at.tighten(stiff, 0.8)
		return at, at.stress(stiff) + at.stress(springs)/50 + m.crossings(at)
	})
	for range 5 { // in a cage, the springs win
		at.separate(0.7, 1)
	}
	at.level()
	var directions complex128
	for u, v := range graphs.Edges(adjacency) {
		directions += cmplx.Rect(1, 12*cmplx.Phase(at[u]-at[v]))
	}
	at.turn(-cmplx.Phase(directions) / 12) // bonds run at multiples of 30°
	return at
}

// smallestRing returns the shortest cycle through an edge, in order, or nil.
func smallestRing(adjacency graph.Adjacency, u, v int32) []int32 {
	_, hops := search(adjacency, u, v)
	if hops[v] < 0 {
		return nil
	}
	ring := []int32{v}
	for v != u {
		next := adjacency.Of(int(v))
		v = next[slices.IndexFunc(next, func(w int32) bool { return hops[w] == hops[v]-1 })]
		ring = append(ring, v)
	}
	return ring
}

// fix sets a distance, unless a smaller ring has set it.
func (m skeleton) fix(u, v int32, length float64) {
	if pair := (graph.Edge{min(u, v), max(u, v)}); m.rigid[pair] == 0 {
		m.rigid[pair] = length
	}
}

func (m skeleton) shapeRings() {
	var rings [][]int32
	for u, v := range graphs.Edges(m.Adjacency) {
		m.fix(u, v, 1)
		if ring := smallestRing(m.Adjacency, u, v); len(ring) <= largestRing {
			rings = append(rings, ring)
		}
	}
	slices.SortStableFunc(rings, func(a, b []int32) int { return len(a) - len(b) })
	for _, ring := range rings {
		corner := math.Pi / float64(len(ring))
		for i, u := range ring {
			for j, v := range ring[:i] {
				m.fix(u, v, math.Sin(corner*float64(i-j))/math.Sin(corner))
			}
		}
	}
}

// shapeAngles shares what rings have left of the full turn around an atom among its other angles.
func (m skeleton) shapeAngles(atom int32, bond func(u, v int32) string) {
	around := m.Of(int(atom))
	if len(around) > 4 {
		return
	}
	set := func(u, v int32, angle float64) { m.fix(u, v, 2*math.Sin(angle/2)) }
	var free []graph.Edge
	left, ringAngles := 2*math.Pi, map[int32]int{}
	for i, v := range around {
		for _, u := range around[:i] {
			if length := m.rigid[graph.Edge{u, v}]; length > 0 {
				left -= 2 * math.Asin(min(length/2, 1))
				ringAngles[u]++
				ringAngles[v]++
			} else {
				free = append(free, graph.Edge{u, v})
			}
		}
	}
	switch {
	case len(around) == 2:
		angle := 2 * math.Pi / 3
		if a, b := bond(atom, around[0]), bond(atom, around[1]); a == "triple" || b == "triple" || a == "double" && b == "double" {
			angle = math.Pi
		}
		set(around[0], around[1], angle)
	case len(around) == 3:
		for _, pair := range free {
			set(pair[0], pair[1], left/float64(len(free)))
		}
	case len(around) == 4 && len(free) >= 4:
		// Bonds go in order of the ring angles beside them, and then of their branches.
		order := slices.Clone(around)
		slices.SortStableFunc(order, func(u, v int32) int {
			return cmp.Or(ringAngles[v]-ringAngles[u], len(m.Of(int(v)))-len(m.Of(int(u))))
		})
		directions := []float64{0, math.Pi, math.Pi / 2, -math.Pi / 2}
		if ringAngles[order[0]] == 2 {
			directions = []float64{0, math.Pi - left/2, math.Pi + left/2, math.Pi}
		} else if ringAngles[order[2]] == 1 {
			return // two rings that meet in one atom find their own places
		} else if ringAngles[order[0]] == 1 {
			directions = []float64{0, left, left/2 - math.Pi/5, left/2 + math.Pi/5}
		}
		for i := range order {
			for j := range i {
				set(order[i], order[j], math.Abs(directions[i]-directions[j]))
			}
		}
	}
}

// tighten brings the stiff springs to their lengths, and keeps all nodes a clearance apart.
func (at layout) tighten(stiff []spring, clearance float64) {
	const rounds = 150
	for round := range rounds {
		share := min(1, 3*(1-float64(round)/rounds))
		for _, s := range stiff {
			at.pull(s.u, s.v, float64(s.length), share*min(1, float64(s.stiffness)/4))
		}
		if round%3 == 0 {
			at.separate(clearance, share)
		}
	}
}

// unfold mirrors one side of a bond outside rings wherever that gives the atoms more room.
func (m skeleton) unfold(at layout) {
	for range 3 {
		for u, v := range graphs.Edges(m.Adjacency) {
			side, hops := search(m.Adjacency, v, u)
			if hops[u] >= 0 {
				continue
			}
			axis, mirrored, gain := at[v]-at[u], slices.Clone(at), 0.0
			for _, a := range side {
				mirrored[a] = at[u] + axis*cmplx.Conj((at[a]-at[u])/axis)
				for b := range int32(len(at)) {
					if hops[b] < 0 {
						before, after := at.distance(a, b), mirrored.distance(a, b)
						gain += 1/(before*before) - 1/(after*after)
					}
				}
			}
			if gain > 1e-3 {
				copy(at, mirrored)
			}
		}
	}
}

// crossings counts the pairs of bonds that cross.
func (m skeleton) crossings(at layout) (count float64) {
	parts := func(a, b, c, d int32) bool {
		along := cmplx.Conj(at[b] - at[a])
		return imag(along*(at[c]-at[a]))*imag(along*(at[d]-at[a])) < -1e-9
	}
	for a, b := range graphs.Edges(m.Adjacency) {
		for c, d := range graphs.Edges(m.Adjacency) {
			if a < c && parts(a, b, c, d) && parts(c, d, a, b) {
				count++
			}
		}
	}
	return count
}
