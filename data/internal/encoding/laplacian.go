package encoding

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/internal/graphs"
)

// Limits of Laplacian, whose time grows faster than the graph.
const (
	maxLaplacianNodes   = 100_000
	maxLaplacianVectors = 128
)

// Laplacian returns the Laplacian positional encoding (LapPE) of Dwivedi et al.,
// "Benchmarking Graph Neural Networks" (JMLR 2023, arXiv:2003.00982). Its
// columns are the unit eigenvectors of
//
//	L = I − D^-½ A D^-½
//
// by rising eigenvalue, without the first. Columns that a small graph cannot
// fill are zero. Each vector lies within one connected component, and its
// largest entry is positive.
//
// It refuses more than 100,000 nodes or 128 vectors.
func Laplacian(adj graph.Adjacency, vectors int) ([]float64, error) {
	if vectors < 0 || vectors > maxLaplacianVectors {
		return nil, fmt.Errorf("%d Laplacian eigenvectors: choose from 0 to %d", vectors, maxLaplacianVectors)
	}
	if vectors == 0 {
		return nil, nil
	}
	if adj.Nodes() > maxLaplacianNodes {
		return nil, fmt.Errorf("%d nodes: the Laplacian encoding takes at most %d; the random-walk encoding has no such limit", adj.Nodes(), maxLaplacianNodes)
	}
	type eigenpair struct {
		value  float64
		vector []float64
		nodes  []int32
	}
	var pairs []eigenpair
	local := make([]int32, adj.Nodes())
	parts := graphs.Components(adj)
	// Every component brings a small eigenvalue, so the later ones cannot place.
	for _, nodes := range parts[:min(len(parts), vectors+1)] {
		values, basis, err := newLaplacian(adj, nodes, local).lowest(min(vectors+1, len(nodes)))
		if err != nil {
			return nil, fmt.Errorf("finding Laplacian eigenvectors of %d connected nodes: %w", len(nodes), err)
		}
		if len(nodes) > 1 {
			values[0] = 0 // exactly, so that rounding cannot reorder the components
		}
		for j, value := range values {
			pairs = append(pairs, eigenpair{value, mat.Col(nil, j, basis), nodes})
		}
	}
	slices.SortStableFunc(pairs, func(a, b eigenpair) int { return cmp.Compare(a.value, b.value) })

	out := make([]float64, adj.Nodes()*vectors)
	for j := 1; j < min(len(pairs), vectors+1); j++ {
		orient(pairs[j].vector)
		for i, node := range pairs[j].nodes {
			out[int(node)*vectors+j-1] = pairs[j].vector[i]
		}
	}
	return out, nil
}

// orient makes the largest entry positive. Symmetry often gives it an equal of
// the other sign, and then the first of the two decides, not rounding.
func orient(vector []float64) {
	nearlyLargest := (1 - 1e-4) * floats.Norm(vector, math.Inf(1))
	if i := slices.IndexFunc(vector, func(x float64) bool { return math.Abs(x) >= nearlyLargest }); vector[i] < 0 {
		floats.Scale(-1, vector)
	}
}

// laplacian is L for one connected component. Its diagonal is 1.
type laplacian struct {
	graph.Adjacency
	entries []float64 // beside Neighbours
}

// newLaplacian uses local, one entry per node of adj, as scratch space.
func newLaplacian(adj graph.Adjacency, nodes, local []int32) laplacian {
	for i, node := range nodes {
		local[node] = int32(i)
	}
	l := laplacian{Adjacency: graph.Adjacency{Offsets: make([]int32, len(nodes)+1)}}
	for i, node := range nodes {
		neighbours := adj.Of(int(node))
		for _, v := range neighbours {
			l.Neighbours = append(l.Neighbours, local[v])
			l.entries = append(l.entries, -1/math.Sqrt(float64(len(neighbours))*float64(len(adj.Of(int(v))))))
		}
		l.Offsets[i+1] = int32(len(l.Neighbours))
	}
	return l
}

// lowest returns the smallest count eigenvalues, and a matrix whose first
// columns are their eigenvectors.
func (l laplacian) lowest(count int) ([]float64, *mat.Dense, error) {
	n := l.Nodes()
	if n > 6*subspaceWidth(count) {
		return l.iterate(count)
	}
	dense := mat.NewSymDense(n, nil)
	for i := range n {
		dense.SetSym(i, i, 1)
		for e := l.Offsets[i]; e < l.Offsets[i+1]; e++ {
			dense.SetSym(i, int(l.Neighbours[e]), l.entries[e])
		}
	}
	values, vectors, err := eigen(dense)
	if err != nil {
		return nil, nil, err
	}
	return values[:count], vectors, nil
}

// eigen returns all eigenvalues of m in rising order, and their vectors.
func eigen(m mat.Symmetric) ([]float64, *mat.Dense, error) {
	var decomposition mat.EigenSym
	if !decomposition.Factorize(m, true) {
		return nil, nil, errors.New("the eigendecomposition did not converge")
	}
	var vectors mat.Dense
	decomposition.VectorsTo(&vectors)
	return decomposition.Values(nil), &vectors, nil
}
