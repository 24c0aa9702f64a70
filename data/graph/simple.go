package graph

import (
	"math"
	"slices"
	"sync"
)

// Dropped counts what Simple took out of a graph's edges.
type Dropped struct {
	// SelfLoops counts edges from a node to itself.
	SelfLoops int
	// Repeats counts listings of an edge beyond one in each direction.
	Repeats int
	// OneWay counts edges listed in one direction only. That is a loss only
	// where the data gives edges a direction.
	OneWay int
	// Merged counts edges whose listings had different features.
	Merged int
}

// Simple returns g, which must be valid, with each undirected edge once and no
// self loops. Edges ascend, each from its lower node. An edge that was listed
// several times gets the mean of its numbers and the least of its categories,
// so the order of listing does not matter.
//
// g is not changed. The result shares its other fields, and is g itself where
// g is already in this form.
func (g *Graph) Simple() (*Graph, Dropped) {
	if isSimple(g.Edges) {
		return g, Dropped{OneWay: len(g.Edges)}
	}
	// Sorting by the higher end and then, stably, by the lower one brings an
	// edge's listings together in linear time.
	scratch := scratches.Get().(*[]int32)
	defer scratches.Put(scratch)
	*scratch = slices.Grow((*scratch)[:0], 2*len(g.Edges))
	order := *scratch
	for i, e := range g.Edges {
		if e[0] != e[1] {
			order = append(order, int32(i))
		}
	}
	dropped := Dropped{SelfLoops: len(g.Edges) - len(order)}
	byHigher := order[len(order) : 2*len(order)]
	g.sortByEnd(byHigher, order, 1)
	g.sortByEnd(order, byHigher, 0)

	// Edge k of the result is listed at order[ends[k-1]:ends[k]].
	ends := byHigher[:0]
	for i, listing := range order {
		if i+1 == len(order) || g.Edges[listing].ascending() != g.Edges[order[i+1]].ascending() {
			ends = append(ends, int32(i+1))
		}
	}

	simple := *g
	simple.Edges = make([]Edge, len(ends))
	simple.EdgeFeatures = slices.Clone(g.EdgeFeatures)
	for j, c := range g.EdgeFeatures {
		simple.EdgeFeatures[j] = c.resized(len(ends))
	}
	start := int32(0)
	for k, end := range ends {
		listings := order[start:end]
		start = end
		first := g.Edges[listings[0]]
		simple.Edges[k] = first.ascending()
		if slices.ContainsFunc(listings, func(i int32) bool { return g.Edges[i] != first }) {
			dropped.Repeats += len(listings) - 2
		} else {
			dropped.Repeats += len(listings) - 1
			dropped.OneWay++
		}
		if len(g.EdgeFeatures) > 0 && mergeFeatures(simple.EdgeFeatures, k, g.EdgeFeatures, listings) {
			dropped.Merged++
		}
	}
	return &simple, dropped
}

// scratches spares Simple garbage twice the size of its result.
var scratches = sync.Pool{New: func() any { return new([]int32) }}

func (e Edge) ascending() Edge { return Edge{min(e[0], e[1]), max(e[0], e[1])} }

func isSimple(edges []Edge) bool {
	previous := Edge{-1, -1}
	for _, e := range edges {
		if e[0] >= e[1] || slices.Compare(previous[:], e[:]) >= 0 {
			return false
		}
		previous = e
	}
	return true
}

// sortByEnd is a counting sort of positions in g.Edges, by each edge's lower
// (0) or higher (1) node.
func (g *Graph) sortByEnd(sorted, positions []int32, end int) {
	next := make([]int32, g.Nodes+1)
	for _, i := range positions {
		next[g.Edges[i].ascending()[end]+1]++
	}
	for node := range g.Nodes {
		next[node+1] += next[node]
	}
	for _, i := range positions {
		node := g.Edges[i].ascending()[end]
		sorted[next[node]] = i
		next[node]++
	}
}

// resized returns a blank column of c's name and kind.
func (c Column) resized(rows int) Column {
	if len(c.Categories) > 0 {
		return Column{Name: c.Name, Categories: make([]string, rows)}
	}
	return Column{Name: c.Name, Numbers: make([]float64, rows)}
}

// mergeFeatures sets one row of merged from several rows of listed, and reports
// whether those differ.
func mergeFeatures(merged []Column, row int, listed []Column, rows []int32) (differ bool) {
	for j, c := range listed {
		var unequal bool
		if len(c.Categories) > 0 {
			merged[j].Categories[row], unequal = leastCategory(c.Categories, rows)
		} else {
			merged[j].Numbers[row], unequal = meanNumber(c.Numbers, rows)
		}
		differ = differ || unequal
	}
	return differ
}

func leastCategory(categories []string, rows []int32) (least string, differ bool) {
	least = categories[rows[0]]
	for _, i := range rows[1:] {
		if categories[i] != least {
			least, differ = min(least, categories[i]), true
		}
	}
	return least, differ
}

// meanNumber leaves out missing values, and is exact where the rest are equal.
func meanNumber(numbers []float64, rows []int32) (mean float64, differ bool) {
	values := make([]float64, 0, 4)
	for _, i := range rows {
		if !math.IsNaN(numbers[i]) {
			values = append(values, numbers[i])
		}
	}
	if len(values) == 0 {
		return math.NaN(), false
	}
	slices.Sort(values) // Rounding depends on the order of a sum.
	for _, x := range values {
		mean += x / float64(len(values))
	}
	least, greatest := values[0], values[len(values)-1]
	return min(max(mean, least), greatest), least != greatest
}
