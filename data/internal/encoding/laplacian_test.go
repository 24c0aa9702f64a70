package encoding

import (
	"fmt"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"pgregory.net/rapid"

	"github.com/cgt-go/cgt/data/graph"
)

// requireEigenvectors checks Laplacian against the spectrum of the whole dense
// matrix. It holds for any choice of basis where eigenvalues repeat.
func requireEigenvectors(t require.TestingT, adj graph.Adjacency, vectors int) {
	n := adj.Nodes()
	l := mat.NewSymDense(n, nil)
	for i := range n {
		l.SetSym(i, i, 1)
		for _, j := range adj.Of(i) {
			l.SetSym(i, int(j), -1/math.Sqrt(float64(len(adj.Of(i))*len(adj.Of(int(j))))))
		}
	}
	var spectrum mat.EigenSym
	require.True(t, spectrum.Factorize(l, false))
	out, err := Laplacian(adj, vectors)
	require.NoError(t, err)
	got := mat.NewDense(n, vectors, out)
	for j := range vectors {
		column := mat.Col(nil, j, got)
		if j+1 >= n {
			require.Equal(t, make([]float64, n), column, "padding")
			continue
		}
		var residual mat.VecDense
		residual.MulVec(l, got.ColView(j))
		residual.AddScaledVec(&residual, -spectrum.RawValues()[j+1], got.ColView(j))
		require.Less(t, residual.Norm(2), 1e-7, "column %d", j)
		require.InDelta(t, 1, floats.Norm(column, 2), 1e-9)
		require.Greater(t, floats.Max(column), -0.999*floats.Min(column), "sign")
		for k := range j {
			require.InDelta(t, 0, mat.Dot(got.ColView(k), got.ColView(j)), 1e-9)
		}
	}
}

func TestLaplacianOfAnyGraph(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		requireEigenvectors(t, anyGraph(t, 160), rapid.IntRange(1, 10).Draw(t, "vectors"))
	})
}

func TestLaplacianWhereEigenvaluesRepeatOrCrowd(t *testing.T) {
	var clique []graph.Edge
	for i := range int32(150 * 150) {
		clique = append(clique, graph.Edge{i / 150, i % 150})
	}
	for name, adj := range map[string]graph.Adjacency{
		"grid":      mesh(15, 15, false),
		"star":      star(200, false),
		"fan":       star(200, true),
		"clique":    graph.NewAdjacency(150, clique),
		"power law": powerLaw(250),
	} {
		t.Run(name, func(t *testing.T) { requireEigenvectors(t, adj, 8) })
	}
}

func TestLaplacianOfAPathIsCosines(t *testing.T) {
	const n, vectors = 1000, 3
	out, err := Laplacian(mesh(1, n, false), vectors)
	require.NoError(t, err)
	for j := range vectors {
		want := make([]float64, n)
		for i := range want {
			want[i] = math.Cos(math.Pi * float64((j+1)*i) / (n - 1))
		}
		want[0], want[n-1] = want[0]/math.Sqrt2, want[n-1]/math.Sqrt2
		cosine := floats.Dot(want, mat.Col(nil, j, mat.NewDense(n, vectors, out))) / floats.Norm(want, 2)
		assert.InDelta(t, 1, math.Abs(cosine), 1e-6)
	}
}

func TestLaplacianLimits(t *testing.T) {
	_, err := Laplacian(graph.NewAdjacency(100_001, nil), 4)
	assert.ErrorContains(t, err, "at most 100000")
	for _, vectors := range []int{-1, 129} {
		_, err = Laplacian(molecule(), vectors)
		assert.ErrorContains(t, err, "from 0 to 128")
	}
	out, err := Laplacian(graph.Adjacency{}, 4)
	assert.NoError(t, err)
	assert.Empty(t, out)
}

func BenchmarkLaplacian(b *testing.B) {
	for _, adj := range []graph.Adjacency{molecule(), mesh(76, 76, true), mesh(316, 316, true)} {
		b.Run(fmt.Sprint("nodes=", adj.Nodes()), func(b *testing.B) {
			for b.Loop() {
				_, err := Laplacian(adj, 8)
				require.NoError(b, err)
			}
		})
	}
}
