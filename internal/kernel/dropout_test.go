package kernel

import (
	"math"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestDropoutMaskIsTheSameOnAllPaths(t *testing.T) {
	onAllPaths(t, lengths(), dropoutMask[float32], dropoutMask[float64])
}

func dropoutMask[T Float](r *trial[T]) {
	seed, keep := r.Uint64(), r.Float64()
	longer, dst := make([]float64, r.cols+3), r.output(r.cols)
	DropoutMask(longer, seed, keep)
	DropoutMask(dst, seed, keep)
	r.equal(dst, func(i int) float64 { return longer[i] })
	for _, certain := range []float64{0, 1} {
		DropoutMask(dst, seed, certain)
		r.equal(dst, func(int) float64 { return certain })
	}
}

func TestDropoutDrawsAreIndependent(t *testing.T) {
	const n, keep = 1 << 16, 0.8
	// A mask has mean 1 and this variance. The bounds are five standard errors.
	const variance = 1/keep - 1
	centred := func(seed uint64) []float64 {
		mask := make([]float64, n)
		DropoutMask(mask, seed, keep)
		BinaryScalar(OpSub, mask, mask, 1)
		return mask
	}
	for seed := range uint64(8) {
		mask := centred(seed)
		require.InDelta(t, 0, Sum(mask, nil)/n, 5*math.Sqrt(variance/n))
		require.InDelta(t, 0, Sum(mask, centred(seed+1))/n, 5*variance/math.Sqrt(n), "the next seed")
		for lag := 1; lag <= 1024; lag *= 2 {
			require.InDelta(t, 0, Sum(mask[lag:], mask[:n-lag])/n, 5*variance/math.Sqrt(n), "lag %d", lag)
		}
	}
}
