package encoding

import (
	"errors"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/lapack/lapack64"
	"gonum.org/v1/gonum/mat"
)

const (
	tolerance = 1e-8 // on ‖Lx − λx‖
	// maxGain bounds how far one filter favours a direction over another, so
	// that the weaker is not lost to rounding.
	maxGain = 1e7
	// maxWork bounds the multiplications spent on one component.
	maxWork = 3e10
)

// subspaceWidth adds spare vectors to those wanted: the gap between the last
// wanted eigenvalue and the last spare one sets the speed of convergence.
func subspaceWidth(count int) int { return count + max(count/2, 7) }

// iterate is lowest for large components, by Chebyshev-filtered subspace
// iteration. A polynomial in L damps the high end of the spectrum in a block of
// vectors, and a small dense problem picks the best eigenvectors in their span.
// Unlike Lanczos iteration it finds repeated eigenvalues, which graphs often have.
func (l laplacian) iterate(count int) ([]float64, *mat.Dense, error) {
	n, width := l.Nodes(), subspaceWidth(count)
	x, lx, rotated := mat.NewDense(n, width, nil), mat.NewDense(n, width, nil), mat.NewDense(n, width, nil)
	random := rand.New(rand.NewPCG(1, 1))
	x.Apply(func(int, int, float64) float64 { return random.NormFloat64() }, x)
	projected := mat.NewDense(width, width, nil)
	for work := 0.0; ; {
		orthonormalise(x)
		l.recur(lx, x, 1, 0, 0)
		projected.Mul(x.T(), lx)
		values, rotation, err := eigen(mat.NewSymDense(width, projected.RawMatrix().Data))
		if err != nil {
			return nil, nil, err
		}
		rotated.Mul(x, rotation)
		x, rotated = rotated, x
		l.recur(lx, x, 1, 0, 0)
		if largestResidual(x, lx, values[:count]) < tolerance {
			return values[:count], x, nil
		}

		// The filter is at most 1 on [cutoff, 2] and grows below it. The margin keeps
		// a wanted eigenvalue out of that range even if it fills the whole block.
		cutoff := min(max(values[width-1], 1.02*values[count-1]), 1.9)
		centre, radius := (2+cutoff)/2, (2-cutoff)/2
		degree := math.Ceil(math.Acosh(maxGain) / math.Acosh(centre/radius))
		work += float64(width) * (degree*float64(len(l.entries)+n) + 8*float64(n*width))
		if work > maxWork {
			return nil, nil, errors.New("the lowest eigenvalues lie too close together; the random-walk encoding has no such limit")
		}
		l.recur(lx, x, 1/radius, centre, 0)
		x, lx = lx, x
		for range int(degree) - 1 {
			l.recur(lx, x, 2/radius, centre, 1)
			x, lx = lx, x
		}
	}
}

// recur sets y = scale (L − shift I) x − keep y, a step of Chebyshev's recurrence.
func (l laplacian) recur(y, x *mat.Dense, scale, shift, keep float64) {
	from, width := x.RawMatrix().Data, x.RawMatrix().Cols
	for i := range l.Nodes() {
		row := y.RawRowView(i)
		for j, own := range from[i*width:][:len(row)] {
			row[j] = scale*(1-shift)*own - keep*row[j]
		}
		for e := l.Offsets[i]; e < l.Offsets[i+1]; e++ {
			floats.AddScaled(row, scale*l.entries[e], from[int(l.Neighbours[e])*width:][:width])
		}
	}
}

// orthonormalise replaces x by the Q of its thin QR factorisation, which
// mat.QR would build square.
func orthonormalise(x *mat.Dense) {
	raw := x.RawMatrix()
	tau, work := make([]float64, raw.Cols), make([]float64, 64*raw.Cols)
	lapack64.Geqrf(raw, tau, work, len(work))
	lapack64.Orgqr(raw, tau, work, len(work))
}

func largestResidual(x, lx *mat.Dense, values []float64) float64 {
	squares := make([]float64, len(values))
	for i := range x.RawMatrix().Rows {
		row, image := x.RawRowView(i), lx.RawRowView(i)
		for j, value := range values {
			r := image[j] - value*row[j]
			squares[j] += r * r
		}
	}
	return math.Sqrt(floats.Max(squares))
}
