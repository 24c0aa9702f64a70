package kernel

import (
	"math"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestNormRows(t *testing.T) { onAllPaths(t, matrices(), normRows[float32], normRows[float64]) }

func normRows[T Float](r *trial[T]) {
	const eps = 0.125
	n, tolerance := float64(max(r.cols, 1)), sumError(r.cols)
	x, X := r.input(r.size())
	gamma, Gamma := r.input(r.cols)
	beta, Beta := r.input(r.cols)
	y, mean, rstd := r.output(r.size()), r.output(r.rows), r.output(r.rows)
	RowMeans(mean, x)
	RowScales(rstd, x, mean, eps)
	NormRows(y, x, gamma, beta, mean, rstd)

	Mean, Rstd, Hat := make([]float64, r.rows), make([]float64, r.rows), make([]float64, r.size())
	for i := range r.rows {
		row := X[i*r.cols:][:r.cols]
		Mean[i] = sumOf(r.cols, func(j int) float64 { return row[j] }) / n
		Rstd[i] = 1 / math.Sqrt(sumOf(r.cols, func(j int) float64 { return (row[j] - Mean[i]) * (row[j] - Mean[i]) })/n+eps)
		for j, v := range row {
			Hat[i*r.cols+j] = (v - Mean[i]) * Rstd[i]
		}
	}
	if r.cols > 0 {
		r.near(mean, tolerance, func(i int) float64 { return Mean[i] })
		r.near(rstd, tolerance, func(i int) float64 { return Rstd[i] })
	}
	r.near(y, tolerance, func(i int) float64 { return Hat[i]*Gamma[i%r.cols] + Beta[i%r.cols] })

	g, G := r.input(r.size())
	dx, dgamma := r.outputOr(g), r.output(r.cols)
	GammaGrad(dgamma, g, x, mean, rstd)
	NormRowsGrad(dx, g, x, gamma, mean, rstd)
	r.near(dgamma, tolerance+sumError(r.rows), func(j int) float64 {
		return sumOf(r.rows, func(i int) float64 { return G[i*r.cols+j] * Hat[i*r.cols+j] })
	})
	for i := range r.rows {
		G, Hat := G[i*r.cols:], Hat[i*r.cols:]
		shift := sumOf(r.cols, func(j int) float64 { return G[j] * Gamma[j] }) / n
		slope := sumOf(r.cols, func(j int) float64 { return G[j] * Gamma[j] * Hat[j] }) / n
		r.near(dx[i*r.cols:][:r.cols], 2*tolerance, func(j int) float64 {
			return Rstd[i] * (G[j]*Gamma[j] - shift - Hat[j]*slope)
		})
	}
}

func TestNormRowsGradMatchesFiniteDifferences(t *testing.T) {
	runTrials(t, []shape{{3, 5}}, func(r *trial[float64]) {
		x, _ := r.input(r.size())
		g, _ := r.input(r.size())
		gamma, _ := r.input(r.cols)
		y, mean, rstd := r.output(r.size()), r.output(r.rows), r.output(r.rows)
		loss := func() float64 {
			RowMeans(mean, x)
			RowScales(rstd, x, mean, 1e-5)
			NormRows(y, x, gamma, make([]float64, r.cols), mean, rstd)
			return Sum(y, g)
		}
		check := func(values, gradient []float64) {
			const h = 1e-6
			for i, v := range values {
				values[i] = v + h
				above := loss()
				values[i] = v - h
				require.InDelta(t, (above-loss())/(2*h), gradient[i], 1e-6)
				values[i] = v
			}
		}
		loss()
		dx, dgamma := r.output(r.size()), r.output(r.cols)
		GammaGrad(dgamma, g, x, mean, rstd)
		NormRowsGrad(dx, g, x, gamma, mean, rstd)
		check(x, dx)
		check(gamma, dgamma)
	})
}

func TestNormColumns(t *testing.T) {
	onAllPaths(t, matrices(), normColumns[float32], normColumns[float64])
}

func normColumns[T Float](r *trial[T]) {
	x, X := r.input(r.size())
	g, G := r.input(r.size())
	mean, Mean := r.input(r.cols)
	scale, Scale := r.input(r.cols)
	gScale, GScale := r.input(r.cols)
	shift, Shift := r.input(r.cols)
	deviation := func(i int) float64 { return X[i] - Mean[i%r.cols] }
	columnSums := func(a []T, factor func(i int) float64) {
		dst := r.output(r.cols)
		ColumnDeviations(dst, a, x, mean)
		r.near(dst, sumError(r.rows), func(j int) float64 {
			return sumOf(r.rows, func(i int) float64 { return factor(i*r.cols+j) * deviation(i*r.cols+j) })
		})
	}
	columnSums(nil, deviation)
	columnSums(g, func(i int) float64 { return G[i] })

	affine := func(i int) float64 { return deviation(i)*Scale[i%r.cols] + Shift[i%r.cols] }
	dx := r.outputOr(g)
	NormColumnsGrad(dx, g, x, mean, gScale, scale, shift)
	r.near(dx, 32, func(i int) float64 { return G[i]*GScale[i%r.cols] + affine(i) })
	dst := r.outputOr(x)
	AffineColumns(dst, x, mean, scale, shift)
	r.near(dst, 16, affine)
}
