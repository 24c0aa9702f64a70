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

// A layout gives each node a place in the complex plane, where an edge is about 1 long.
type layout []complex128

// spring asks that two nodes lie a length apart.
type spring struct {
	u, v              int32
	length, stiffness float32
}

// layOut places each connected component by itself, and then all side by side.
// For a molecule, bonds has the order of each edge, with its lower node first.
func layOut(adjacency graph.Adjacency, bonds map[graph.Edge]string) layout {
	var pieces []layout
	members, random := graphs.Components(adjacency), rand.New(rand.NewPCG(1, 1))
	for _, nodes := range members {
		part := induced(adjacency, nodes)
		if bonds == nil {
			pieces = append(pieces, layOutNetwork(part, random))
			continue
		}
		bond := func(u, v int32) string { return bonds[graph.Edge{nodes[min(u, v)], nodes[max(u, v)]}] }
		pieces = append(pieces, layOutMolecule(part, bond, random))
	}
	pack(pieces)
	at := make(layout, adjacency.Nodes())
	for i, nodes := range members {
		for k, node := range nodes {
			at[node] = pieces[i][k]
		}
	}
	return at
}

// search visits nodes breadth first, without taking the edge from start to
// shunned. It returns them with each node's number of hops, or −1.
func search(adjacency graph.Adjacency, start, shunned int32) (nodes, hops []int32) {
	nodes, hops = []int32{start}, slices.Repeat([]int32{-1}, adjacency.Nodes())
	hops[start] = 0
	for i := 0; i < len(nodes); i++ {
		for _, next := range adjacency.Of(int(nodes[i])) {
			if hops[next] < 0 && (i > 0 || next != shunned) {
				nodes, hops[next] = append(nodes, next), hops[nodes[i]]+1
			}
		}
	}
	return nodes, hops
}

// induced returns a component as a graph of its own.
func induced(adjacency graph.Adjacency, nodes []int32) graph.Adjacency {
	var edges []graph.Edge
	for u, node := range nodes {
		for _, neighbour := range adjacency.Of(int(node)) {
			v, _ := slices.BinarySearch(nodes, neighbour)
			edges = append(edges, graph.Edge{int32(u), int32(v)})
		}
	}
	return graph.NewAdjacency(len(nodes), edges)
}

// hopSprings joins every pair of nodes, a step apart for each hop between them.
func hopSprings(adjacency graph.Adjacency, step float32) []spring {
	springs := make([]spring, 0, adjacency.Nodes()*(adjacency.Nodes()-1)/2)
	for u := range int32(adjacency.Nodes()) {
		_, hops := search(adjacency, u, -1)
		for v, count := range hops[:u] {
			springs = append(springs, spring{int32(v), u, step * float32(count), 1 / float32(count*count)})
		}
	}
	return springs
}

func layOutNetwork(adjacency graph.Adjacency, random *rand.Rand) layout {
	springs := hopSprings(adjacency, 1)
	at := bestOf(len(springs), func() (layout, float64) {
		at := settle(adjacency.Nodes(), springs, random)
		return at, at.stress(springs)
	})
	for range 20 {
		at.separate(0.5, 0.5)
	}
	at.level()
	return at
}

// bestOf repeats a random attempt, the more often the fewer springs it has, and
// returns the layout of the least cost.
func bestOf(springs int, attempt func() (layout, float64)) layout {
	best, least := attempt()
	for range min(11, 30_000/max(springs, 1)) {
		if at, cost := attempt(); cost < least {
			best, least = at, cost
		}
	}
	return best
}

// settle lowers the stress of random places one spring at a time, in ever smaller
// steps (Zheng, Pawar and Goodman, "Graph Drawing by Stochastic Gradient Descent",
// arXiv:1710.04626). Gonum's layouts put nodes that have the same neighbours on one
// spot, or fold rings.
func settle(nodes int, springs []spring, random *rand.Rand) layout {
	const rounds = 30
	at, weakest, stiffest := make(layout, nodes), 1.0, 1.0
	for i := range at {
		at[i] = complex(random.Float64(), random.Float64())
	}
	for _, s := range springs {
		weakest, stiffest = min(weakest, float64(s.stiffness)), max(stiffest, float64(s.stiffness))
	}
	for round := range rounds {
		random.Shuffle(len(springs), func(i, j int) { springs[i], springs[j] = springs[j], springs[i] })
		rate := math.Pow(0.01*weakest/stiffest, float64(round)/(rounds-1)) / weakest
		for _, s := range springs {
			at.pull(s.u, s.v, float64(s.length), min(1, rate*float64(s.stiffness)))
		}
	}
	return at
}

// pull moves two nodes a share of the way to lying a length apart.
func (at layout) pull(u, v int32, length, share float64) {
	move := (at[v] - at[u]) * complex(share/2*(1-length/max(at.distance(u, v), 1e-9)), 0)
	at[u], at[v] = at[u]+move, at[v]-move
}

// separate pushes apart the nodes that lie closer than a clearance.
func (at layout) separate(clearance, share float64) {
	for u := range int32(len(at)) {
		for v := range u {
			if at.distance(u, v) < clearance {
				at.pull(u, v, clearance, share)
			}
		}
	}
}

// avoid moves edges and the nodes that they pass a little towards a clearance.
func (at layout) avoid(edges []graph.Edge, clearance float64) {
	for _, e := range edges {
		for node := range int32(len(at)) {
			off := offLine(at[node], at[e[0]], at[e[1]])
			if lack := clearance - cmplx.Abs(off); lack > 0 && node != e[0] && node != e[1] {
				move := cmplx.Rect(lack/4, cmplx.Phase(off))
				at[node], at[e[0]], at[e[1]] = at[node]+move, at[e[0]]-move/2, at[e[1]]-move/2
			}
		}
	}
}

// offLine returns the step to z from the nearest point between from and to.
func offLine(z, from, to complex128) complex128 {
	if from == to {
		return z - from
	}
	return z - from - complex(min(1, max(0, real((z-from)/(to-from)))), 0)*(to-from)
}

func (at layout) distance(u, v int32) float64 {
	d := at[u] - at[v]
	return math.Sqrt(real(d)*real(d) + imag(d)*imag(d))
}

func (at layout) stress(springs []spring) (sum float64) {
	for _, s := range springs {
		strain := at.distance(s.u, s.v) - float64(s.length)
		sum += float64(s.stiffness) * strain * strain
	}
	return sum
}

// level turns a layout so that it is widest from left to right.
func (at layout) level() {
	var mean, moment complex128
	for _, z := range at {
		mean += z / complex(float64(len(at)), 0)
	}
	for _, z := range at {
		moment += (z - mean) * (z - mean)
	}
	at.turn(-cmplx.Phase(moment) / 2)
}

func (at layout) turn(angle float64) {
	for i := range at {
		at[i] *= cmplx.Rect(1, angle)
	}
}

// bounds returns the lower left corner of a layout, and its width and height.
func (at layout) bounds() (corner, size complex128) {
	low, high := at[0], at[0]
	for _, z := range at {
		low, high = complex(min(real(low), real(z)), min(imag(low), imag(z))), complex(max(real(high), real(z)), max(imag(high), imag(z)))
	}
	return low, high - low
}

// pack moves layouts into rows, the tallest first.
func pack(pieces []layout) {
	const spacing = 1.3 + 1.3i
	room := func(at layout) complex128 { _, size := at.bounds(); return size + spacing }
	area, width := 0.0, 0.0
	for _, at := range pieces {
		area, width = area+real(room(at))*imag(room(at)), max(width, real(room(at)))
	}
	width = max(width, math.Sqrt(2*area))
	var x, top, rowHeight float64
	for _, at := range slices.SortedStableFunc(slices.Values(pieces), func(a, b layout) int { return cmp.Compare(imag(room(b)), imag(room(a))) }) {
		size := room(at)
		if x+real(size) > width {
			x, top, rowHeight = 0, top-rowHeight, 0
		}
		rowHeight = max(rowHeight, imag(size))
		corner, _ := at.bounds()
		for i := range at {
			at[i] += complex(x, top-(rowHeight+imag(size))/2) - corner
		}
		x += real(size)
	}
}
