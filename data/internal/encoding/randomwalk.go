package encoding

import "github.com/cgt-go/cgt/data/graph"

// Exact walks may cross baseCost edges in all, and costPerEdge more for each
// edge of each node that they have started from. The first term covers any
// graph of a few hundred nodes, the second 20 steps on a mesh of any size.
const (
	baseCost    = 1 << 29
	costPerEdge = 1 << 10
)

// RandomWalk returns the random-walk structural encoding (RWSE) of Dwivedi et
// al., "Graph Neural Networks with Learnable Structural and Positional
// Representations" (ICLR 2022, arXiv:2110.07875):
//
//	out[i, s-1] = ((D⁻¹A)ˢ)[i, i]      for s = 1..steps
//
// That is the chance that a walk from i is back after s steps. It is 0 for an
// isolated node.
//
// Time and memory are linear in the graph. The values are exact unless a graph
// is large and most of it lies within steps/2 hops of a node, as around hubs.
// Then they are unbiased, seeded estimates, which depend on how the nodes are
// numbered. docs/encodings.md gives the threshold and the error.
func RandomWalk(adj graph.Adjacency, steps int) []float64 {
	if steps <= 0 {
		return nil
	}
	if twins, found := findTwins(adj); found {
		return twins.expand(twins.merged().returns(steps), steps)
	}
	return newChain(adj.Offsets, adj.Neighbours, nil).returns(steps)
}

// WeightedRandomWalk is RandomWalk for a weighted graph, which may have self
// loops. Node i's edges lead to index[offsets[i]:offsets[i+1]], and weights
// runs beside index. The weights must be symmetric and not negative.
func WeightedRandomWalk(offsets, index []int32, weights []float64, steps int) []float64 {
	if steps <= 0 {
		return nil
	}
	return newChain(offsets, index, weights).returns(steps)
}

// chain is the Markov chain of a random walk on an undirected graph.
type chain struct {
	offsets, index []int32
	weights        []float64 // nil where all are 1
	inverseDegree  []float64 // 0 for an isolated node
}

func newChain(offsets, index []int32, weights []float64) *chain {
	c := &chain{offsets, index, weights, make([]float64, max(len(offsets)-1, 0))}
	for i := range c.inverseDegree {
		degree := float64(len(c.neighbours(int32(i))))
		if weights != nil {
			degree = 0
			for _, w := range weights[offsets[i]:offsets[i+1]] {
				degree += w
			}
		}
		if degree > 0 {
			c.inverseDegree[i] = 1 / degree
		}
	}
	return c
}

func (c *chain) nodes() int { return len(c.inverseDegree) }

func (c *chain) neighbours(i int32) []int32 { return c.index[c.offsets[i]:c.offsets[i+1]] }

// returns gives every node's return probabilities: exactly while the budget
// lasts, and by sampling from there on.
//
// Both ways walk only half the steps. The chain is reversible, so if xₐ is
// where a walk from i stands after a steps, and d holds the degrees,
//
//	P(back after a+b steps) = dᵢ Σᵥ xₐ[v] x_b[v] / dᵥ
func (c *chain) returns(steps int) []float64 {
	out := make([]float64, c.nodes()*steps)
	row := func(i int32) []float64 { return out[int(i)*steps:][:steps] }
	source, nodes := int32(0), int32(c.nodes())
	exact := newExactWalk(c)
	for budget := int64(baseCost); source < nodes && budget >= 0; source++ {
		budget += costPerEdge * int64(len(c.neighbours(source)))
		budget -= exact.from(source, row(source))
	}
	if source < nodes {
		sampled := newSampledWalk(c)
		for ; source < nodes; source++ {
			sampled.from(source, row(source))
		}
	}
	return out
}
