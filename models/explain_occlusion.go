package models

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/internal/graphs"
	"github.com/cgt-go/cgt/internal/partition"
)

// nodes returns each node's occlusion value, in canonical order.
func (x *explainer) nodes() []float64 {
	all := upTo(x.graph.Nodes)
	whole, inLine := x.predict(all, nil), slices.Clone(all)
	regions := partition.Multilevel(x.structure.Adjacency, x.passes()/2, 0)
	slices.SortStableFunc(inLine, func(u, v int32) int { return cmp.Compare(regions[u], regions[v]) })
	effects := x.apportion(len(all), func(lo, hi int) float64 {
		if hi-lo == len(all) {
			return 0 // no model predicts a graph without nodes
		}
		return whole - x.predict(slices.Concat(inLine[:lo], inLine[hi:]), nil)
	})
	// The partition treats symmetric nodes differently, by an arbitrary choice.
	orbit, totals, sizes := x.orbits(), make([]float64, len(all)), make([]float64, len(all))
	for i, node := range inLine {
		totals[orbit[node]] += effects[i]
		sizes[orbit[node]]++
	}
	for node := range effects {
		effects[node] = totals[orbit[node]] / sizes[orbit[node]]
	}
	return effects
}

// passes is how many predictions the nodes may take, and the features again.
func (x *explainer) passes() int {
	const work, least, most, valuesPerNode = 1 << 21, 16, 2048, 16
	g := x.graph
	values := g.Nodes*len(g.NodeFeatures) + len(g.Edges)*len(g.EdgeFeatures)
	return min(max(work/(g.Nodes+len(g.Edges)+values/valuesPerNode), least), most)
}

// apportion returns the effect of taking each of some items away. Where they are
// too many, it takes runs of them, which share their effect equally, and spends
// half of its passes on halving the runs that matter most.
func (x *explainer) apportion(items int, effect func(lo, hi int) float64) []float64 {
	type run struct {
		lo, hi int
		size   float64
	}
	var runs []run
	values := make([]float64, items)
	measure := func(lo, hi int) {
		total := effect(lo, hi)
		for i := lo; i < hi; i++ {
			values[i] = total / float64(hi-lo)
		}
		if hi-lo > 1 {
			runs = append(runs, run{lo, hi, math.Abs(total)})
		}
	}
	first := items
	if items > x.passes() {
		first, x.grouped = x.passes()/2, true
	}
	for i := range first {
		measure(i*items/first, (i+1)*items/first)
	}
	for spent := first; spent < x.passes() && len(runs) > 0; spent += 2 {
		slices.SortStableFunc(runs, func(a, b run) int { return cmp.Compare(b.size, a.size) })
		largest := runs[0]
		runs = runs[1:]
		measure(largest.lo, (largest.lo+largest.hi)/2)
		measure((largest.lo+largest.hi)/2, largest.hi)
	}
	return values
}

// predict returns the output for the graph of the given nodes, with some features hidden.
func (x *explainer) predict(nodes []int32, hidden []cover) float64 {
	var predictions []Prediction
	s, err := x.prepare(nodes, hidden)
	if err == nil {
		predictions, err = x.run([]*data.Structure{s})
	}
	if err != nil {
		x.err = cmp.Or(x.err, err)
		return 0
	}
	outcome := predictions[0].Outcomes[x.target]
	if x.blueprint.Task.Regression() {
		return outcome.Value
	}
	const least = 1e-300 // a probability may round to 0
	p := outcome.Probabilities
	return math.Log(max(p[x.class], least)) - math.Log(max(floats.Sum(p[:x.class])+floats.Sum(p[x.class+1:]), least))
}

// prepare lets each node keep its part and its encodings. New ones would move the
// prediction by more than most nodes do, and credit those that hold the graph
// together. Only in a graph without features, whose shape is all that a model
// sees, do the degrees and random walks follow the edges that are left.
func (x *explainer) prepare(nodes []int32, hidden []cover) (*data.Structure, error) {
	g, anew := subgraph(x.graph, nodes), data.Settings{}
	if len(x.schema.Nodes) == 0 {
		anew.RWSE = x.settings.RWSE
	}
	for _, c := range hidden {
		if c.inGraph != nil {
			c.inGraph(g)
		}
	}
	s, err := data.Prepare(g, x.schema, anew)
	if err != nil {
		return nil, err
	}
	nodes = graphs.Pick(nodes, s.Order)
	for _, node := range nodes {
		walks, vectors, i := x.settings.RWSE-anew.RWSE, x.settings.LapPE, int(node)
		s.Walks = append(s.Walks, x.structure.Walks[i*walks:(i+1)*walks]...)
		s.Eigenvectors = append(s.Eigenvectors, x.structure.Eigenvectors[i*vectors:(i+1)*vectors]...)
	}
	if x.structure.Clustering != nil {
		if s.Clustering, err = s.Grow(x.partsOf(nodes), x.settings); err != nil {
			return nil, err
		}
	}
	for _, c := range hidden {
		if c.inStructure != nil {
			c.inStructure(s)
		}
	}
	return s, nil
}

// partsOf returns the nodes' parts, numbered without the gaps that emptied parts leave.
func (x *explainer) partsOf(nodes []int32) []int32 {
	parts := graphs.Pick(x.structure.Clustering.Parts, nodes)
	left := slices.Compact(slices.Sorted(slices.Values(parts)))
	for i, part := range parts {
		at, _ := slices.BinarySearch(left, part)
		parts[i] = int32(at)
	}
	return parts
}

// subgraph returns a copy of some nodes, in the given order, and of the edges between them.
func subgraph(g *graph.Graph, nodes []int32) *graph.Graph {
	sub, number := &graph.Graph{Nodes: len(nodes)}, slices.Repeat([]int32{-1}, g.Nodes)
	for i, node := range nodes {
		number[node] = int32(i)
	}
	var edges []int32
	for i, e := range g.Edges {
		if u, v := number[e[0]], number[e[1]]; u >= 0 && v >= 0 {
			sub.Edges, edges = append(sub.Edges, graph.Edge{u, v}), append(edges, int32(i))
		}
	}
	sub.NodeFeatures, sub.EdgeFeatures = graphs.PickRows(g.NodeFeatures, nodes), graphs.PickRows(g.EdgeFeatures, edges)
	return sub
}

func upTo(n int) []int32 {
	numbers := make([]int32, n)
	for i := range numbers {
		numbers[i] = int32(i)
	}
	return numbers
}
