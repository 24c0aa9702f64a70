package encoding

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"pgregory.net/rapid"

	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/internal/testenv"
)

// byMatrixPowers is the definition: the diagonals of the powers of D⁻¹A.
func byMatrixPowers(offsets, index []int32, weights []float64, steps int) []float64 {
	n := len(offsets) - 1
	step := mat.NewDense(n, n, nil)
	for i := range n {
		for e := offsets[i]; e < offsets[i+1]; e++ {
			if weights[e] > 0 {
				step.Set(i, int(index[e]), weights[e]/floats.Sum(weights[offsets[i]:offsets[i+1]]))
			}
		}
	}
	out, power := make([]float64, n*steps), mat.DenseCopyOf(step)
	for s := range steps {
		for i := range n {
			out[i*steps+s] = power.At(i, i)
		}
		power.Mul(power, step)
	}
	return out
}

func byDefinition(adj graph.Adjacency, steps int) []float64 {
	return byMatrixPowers(adj.Offsets, adj.Neighbours, slices.Repeat([]float64{1}, len(adj.Neighbours)), steps)
}

func TestRandomWalkMatchesGoldenValues(t *testing.T) {
	text, err := os.ReadFile(filepath.Join(testenv.Root(), "testdata", "golden", "graphs.json"))
	require.NoError(t, err)
	var graphs []struct {
		Name  string
		Edges []graph.Edge
		RWSE  [][]float64
	}
	require.NoError(t, json.Unmarshal(text, &graphs))
	require.Len(t, graphs, 5)
	for _, g := range graphs {
		want, got := slices.Concat(g.RWSE...), RandomWalk(graph.NewAdjacency(len(g.RWSE), g.Edges), 4)
		require.Len(t, got, len(want))
		assert.InDeltaSlice(t, want, got, 1e-12, g.Name)
	}
}

func TestRandomWalkMatchesMatrixPowers(t *testing.T) {
	withTwins := 0
	rapid.Check(t, func(t *rapid.T) {
		adj, steps := anyGraph(t, 60), rapid.IntRange(1, 20).Draw(t, "steps")
		if _, found := findTwins(adj); found {
			withTwins++
		}
		want, got := byDefinition(adj, steps), RandomWalk(adj, steps)
		require.InDeltaSlice(t, want, got, 1e-12)
		for i := range want {
			require.Equal(t, want[i] == 0, got[i] == 0, "a scaler would blow up a rounded zero")
		}
	})
	assert.Positive(t, withTwins)
}

func TestWeightedRandomWalkMatchesMatrixPowers(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n, steps := rapid.IntRange(1, 12).Draw(t, "nodes"), rapid.IntRange(1, 9).Draw(t, "steps")
		overlap := rapid.SliceOfN(rapid.IntRange(-5, 9), n*n, n*n).Draw(t, "weights")
		offsets, index, weights := []int32{0}, []int32{}, []float64{}
		for i := range n {
			for j := range n {
				if w := overlap[min(i, j)*n+max(i, j)]; w >= 0 {
					index, weights = append(index, int32(j)), append(weights, float64(w))
				}
			}
			offsets = append(offsets, int32(len(index)))
		}
		require.InDeltaSlice(t, byMatrixPowers(offsets, index, weights, steps), WeightedRandomWalk(offsets, index, weights, steps), 1e-12)
	})
}

func TestRandomWalkOfNothing(t *testing.T) {
	assert.Empty(t, RandomWalk(graph.Adjacency{}, 8))
	assert.Empty(t, RandomWalk(molecule(), 0))
	assert.Empty(t, WeightedRandomWalk(nil, nil, nil, 8))
}

func TestRandomWalkIsExactOnALargeStar(t *testing.T) {
	const leaves = 100_000
	got := RandomWalk(star(leaves+1, false), 4)
	assert.InDeltaSlice(t, []float64{0, 1, 0, 1}, got[:4], 1e-12)
	assert.InDeltaSlice(t, []float64{0, 1.0 / leaves, 0, 1.0 / leaves}, got[len(got)-4:], 1e-18)
}

// compareWithExact returns the estimates and the true values for every
// stride-th node.
func compareWithExact(c *chain, steps, stride int) (estimates, truth []float64) {
	exact, sampled := newExactWalk(c), newSampledWalk(c)
	for i := stride / 2; i < c.nodes(); i += stride {
		estimate, value := make([]float64, steps), make([]float64, steps)
		sampled.from(int32(i), estimate)
		exact.from(int32(i), value)
		estimates, truth = append(estimates, estimate...), append(truth, value...)
	}
	return estimates, truth
}

func rmsDistance(a, b []float64) float64 {
	return floats.Distance(a, b, 2) / math.Sqrt(float64(len(a)))
}

func TestSampledWalkIsCloseAndUnbiased(t *testing.T) {
	adj := powerLaw(2000)
	var weights []float64
	for u := range adj.Nodes() {
		for _, v := range adj.Of(u) {
			weights = append(weights, float64(1+(u+int(v))%3))
		}
	}
	for _, weights := range [][]float64{nil, weights} {
		estimates, truth := compareWithExact(newChain(adj.Offsets, adj.Neighbours, weights), 8, 1)
		assert.Less(t, rmsDistance(estimates, truth), 0.003)
		var estimated, expected float64
		for i := 7; i < len(truth); i += 8 {
			estimated, expected = estimated+estimates[i], expected+truth[i]
		}
		assert.InEpsilon(t, expected, estimated, 0.02, "the last step, summed over the nodes")
	}
}

func TestRandomWalkTurnsToSamplingNearAHub(t *testing.T) {
	if testing.Short() {
		t.Skip("spends the whole budget of exact walks")
	}
	adj := star(20_000, true)
	got := RandomWalk(adj, 8)
	estimates, truth := compareWithExact(newChain(adj.Offsets, adj.Neighbours, nil), 8, 10_000)
	assert.NotEqual(t, estimates, truth)
	assert.Equal(t, estimates[8:], got[15_000*8:][:8], "the estimate is repeatable")
	assert.InDeltaSlice(t, truth[8:], got[15_000*8:][:8], 0.01)
}

func BenchmarkRandomWalk(b *testing.B) {
	run := func(name string, steps int, build func() graph.Adjacency) {
		b.Run(fmt.Sprintf("%s/steps=%d", name, steps), func(b *testing.B) {
			adj := build()
			b.ReportAllocs()
			for b.Loop() {
				RandomWalk(adj, steps)
			}
		})
	}
	run("molecule", 8, molecule)
	run("molecule", 20, molecule)
	for _, side := range []int32{32, 100, 316, 1000} {
		run(fmt.Sprint("mesh=", side*side), 8, func() graph.Adjacency { return mesh(side, side, true) })
	}
	run("star=1000000", 8, func() graph.Adjacency { return star(1e6, false) })
	run("fan=1000000", 8, func() graph.Adjacency { return star(1e6, true) })
	run("powerlaw=1000000", 8, func() graph.Adjacency { return powerLaw(1e6) })
}

// BenchmarkSamplingError reports the error of the estimate on 500 nodes.
func BenchmarkSamplingError(b *testing.B) {
	for _, nodes := range []int32{1e4, 1e6} {
		b.Run(fmt.Sprint("powerlaw=", nodes), func(b *testing.B) {
			adj := powerLaw(nodes)
			var estimates, truth []float64
			for b.Loop() {
				estimates, truth = compareWithExact(newChain(adj.Offsets, adj.Neighbours, nil), 8, int(nodes)/500)
			}
			b.ReportMetric(rmsDistance(estimates, truth), "rms-error")
			b.ReportMetric(floats.Distance(estimates, truth, math.Inf(1)), "max-error")
			b.ReportMetric(rmsDistance(make([]float64, len(truth)), truth), "rms-value")
		})
	}
}
