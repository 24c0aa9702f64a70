package data

import (
	"slices"

	"github.com/cgt-go/cgt/data/graph"
)

// Sample is one graph as a model reads it. Several goroutines may share one.
type Sample struct {
	*Structure
	// Clustering starts as that of the Structure. A copy of the Sample may
	// take a fresh one.
	Clustering *Clustering
	// Features has a row for each node, and EdgeFeatures, if the model takes
	// any, one for each entry of Adjacency.
	Features, EdgeFeatures Rows
	// Unseen counts the categories that fell into a spare slot, and the missing
	// numbers of columns that had none in training.
	Unseen int

	sums func() Rows
}

// NeighbourhoodSums returns each node's Features plus those of its neighbours.
// A first GIN layer needs them in every epoch, so they are computed once.
func (s *Sample) NeighbourhoodSums() Rows { return s.sums() }

// Rows is a sparse matrix: row r has the Values[Offsets[r]:Offsets[r+1]] in
// the same range of Columns, which ascend.
type Rows struct {
	Offsets, Columns []int32
	Values           []float64
}

func newRows(rows, perRow int) Rows {
	return Rows{make([]int32, 1, rows+1), make([]int32, 0, rows*perRow), make([]float64, 0, rows*perRow)}
}

func (r *Rows) add(column int, value float64) {
	if value != 0 {
		r.Columns, r.Values = append(r.Columns, int32(column)), append(r.Values, value)
	}
}

func (r *Rows) endRow() { r.Offsets = append(r.Offsets, int32(len(r.Columns))) }

func (r Rows) plusNeighbours(adjacency graph.Adjacency, width int) Rows {
	sums := newRows(adjacency.Nodes(), len(r.Columns)/adjacency.Nodes()+2)
	total, present := make([]float64, width), make([]bool, width)
	var touched []int32
	include := func(node int32) {
		lo, hi := r.Offsets[node], r.Offsets[node+1]
		values := r.Values[lo:hi]
		for i, column := range r.Columns[lo:hi] {
			if !present[column] {
				present[column], touched = true, append(touched, column)
			}
			total[column] += values[i]
		}
	}
	for node := range adjacency.Nodes() {
		include(int32(node))
		for _, neighbour := range adjacency.Of(node) {
			include(neighbour)
		}
		slices.Sort(touched)
		for _, column := range touched {
			sums.add(int(column), total[column])
			total[column], present[column] = 0, false
		}
		touched = touched[:0]
		sums.endRow()
	}
	// Exact copies, since they stay in memory for the whole run.
	return Rows{sums.Offsets, slices.Clone(sums.Columns), slices.Clone(sums.Values)}
}
