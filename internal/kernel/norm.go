package kernel

import "math"

// RowMeans sets mean[i] to the mean of row i of x, or to 0 where rows are empty.
func RowMeans[T Float](mean, x []T) {
	cols := quotient(len(x), len(mean))
	if useSIMD[T](len(x)) {
		rowMeansSIMD(mean, x, T(cols), len(mean), cols)
		return
	}
	for i := range mean {
		mean[i] = Sum(x[i*cols:][:cols], nil) / T(max(cols, 1))
	}
}

// RowScales sets rstd[i] to 1/sqrt(variance+eps), with the biased variance of row i of x.
func RowScales[T Float](rstd, x, mean []T, eps T) {
	cols := quotient(len(x), len(mean))
	need(len(rstd) == len(mean))
	if useSIMD[T](len(x)) {
		rowScalesSIMD(rstd, mean, x, T(cols), eps, len(mean), cols)
		return
	}
	for i, centre := range mean {
		var squares T
		for _, v := range x[i*cols:][:cols] {
			squares += (v - centre) * (v - centre)
		}
		rstd[i] = 1 / T(math.Sqrt(float64(squares/T(max(cols, 1))+eps)))
	}
}

// NormRows is LayerNorm: y[i,j] = (x[i,j]−mean[i])·rstd[i]·gamma[j] + beta[j].
func NormRows[T Float](y, x, gamma, beta, mean, rstd []T) {
	rows, cols := len(mean), len(gamma)
	need(len(x) == rows*cols && len(y) == len(x) && len(beta) == cols && len(rstd) == rows)
	if useSIMD[T](len(x)) {
		normRowsSIMD(y, x, gamma, beta, mean, rstd, rows, cols)
		return
	}
	for i := range rows {
		yRow, centre, scale := y[i*cols:][:cols], mean[i], rstd[i]
		for j, v := range x[i*cols:][:cols] {
			yRow[j] = (v-centre)*scale*gamma[j] + beta[j]
		}
	}
}

// GammaGrad sets dgamma to the gradient of NormRows's gamma, given the gradient
// g of its output.
func GammaGrad[T Float](dgamma, g, x, mean, rstd []T) {
	rows, cols := len(mean), len(dgamma)
	need(len(x) == rows*cols && len(g) == len(x) && len(rstd) == rows)
	clear(dgamma)
	if useSIMD[T](len(x)) {
		for i, n := range rowBlocks(rows, cols) {
			gammaGradSIMD(dgamma, g[i*cols:], x[i*cols:], mean[i:], rstd[i:], n, cols)
		}
		return
	}
	for i := range rows {
		gRow, centre, scale := g[i*cols:][:cols], mean[i], rstd[i]
		for j, v := range x[i*cols:][:cols] {
			dgamma[j] += gRow[j] * (v - centre) * scale
		}
	}
}

// NormRowsGrad sets dx to the gradient of NormRows's x, through its mean and
// rstd too, given the gradient g of its output.
func NormRowsGrad[T Float](dx, g, x, gamma, mean, rstd []T) {
	rows, cols := len(mean), len(gamma)
	need(len(x) == rows*cols && len(g) == len(x) && len(dx) == len(x) && len(rstd) == rows)
	if useSIMD[T](len(x)) {
		var shift, slope [tallestBlock]T
		for i, n := range rowBlocks(rows, cols) {
			g, x, mean, rstd := g[i*cols:], x[i*cols:], mean[i:], rstd[i:]
			rowTrendsSIMD(shift[:], slope[:], mean, g, x, gamma, T(cols), n, cols)
			normRowsGradSIMD(dx[i*cols:], g, x, gamma, mean, rstd, shift[:], slope[:], n, cols)
		}
		return
	}
	for i := range rows {
		xRow, gRow, dxRow := x[i*cols:][:cols], g[i*cols:][:cols], dx[i*cols:][:cols]
		centre, scale := mean[i], rstd[i]
		var shift, slope T
		for j, v := range xRow {
			shift += gRow[j] * gamma[j]
			slope += gRow[j] * gamma[j] * (v - centre)
		}
		shift, slope = shift/T(cols), slope/T(cols)*scale*scale
		for j, v := range xRow {
			dxRow[j] = (gRow[j]*gamma[j] - shift - (v-centre)*slope) * scale
		}
	}
}

// ColumnDeviations sets dst[j] = Σᵢ a[i,j]·(x[i,j]−mean[j]), or, where a is nil,
// Σᵢ (x[i,j]−mean[j])².
func ColumnDeviations[T Float](dst, a, x, mean []T) {
	cols := len(dst)
	rows := quotient(len(x), cols)
	need(len(mean) == cols && (a == nil || len(a) == len(x)))
	clear(dst)
	if useSIMD[T](len(x)) {
		for i, n := range rowBlocks(rows, cols) {
			if a == nil {
				columnSquaresSIMD(dst, x[i*cols:], mean, n, cols)
			} else {
				columnDeviationsSIMD(dst, a[i*cols:], x[i*cols:], mean, n, cols)
			}
		}
		return
	}
	for i := range rows {
		aRow := optionalRow(a, i, cols)
		for j, v := range x[i*cols:][:cols] {
			deviation := v - mean[j]
			if aRow == nil {
				dst[j] += deviation * deviation
			} else {
				dst[j] += aRow[j] * deviation
			}
		}
	}
}

// AffineColumns sets dst[i,j] = (x[i,j]−mean[j])·scale[j] + shift[j].
func AffineColumns[T Float](dst, x, mean, scale, shift []T) {
	cols := len(mean)
	rows := quotient(len(x), cols)
	need(len(dst) == len(x) && len(scale) == cols && len(shift) == cols)
	if useSIMD[T](len(x)) {
		affineColumnsSIMD(dst, x, mean, scale, shift, rows, cols)
		return
	}
	for i := range rows {
		dstRow := dst[i*cols:][:cols]
		for j, v := range x[i*cols:][:cols] {
			dstRow[j] = (v-mean[j])*scale[j] + shift[j]
		}
	}
}

// NormColumnsGrad sets dx[i,j] = g[i,j]·gScale[j] + (x[i,j]−mean[j])·xScale[j] + shift[j].
func NormColumnsGrad[T Float](dx, g, x, mean, gScale, xScale, shift []T) {
	cols := len(mean)
	rows := quotient(len(x), cols)
	need(len(dx) == len(x) && len(g) == len(x) && len(gScale) == cols && len(xScale) == cols && len(shift) == cols)
	if useSIMD[T](len(x)) {
		normColumnsGradSIMD(dx, g, x, mean, gScale, xScale, shift, rows, cols)
		return
	}
	for i := range rows {
		dxRow, gRow := dx[i*cols:][:cols], g[i*cols:][:cols]
		for j, v := range x[i*cols:][:cols] {
			dxRow[j] = gRow[j]*gScale[j] + ((v-mean[j])*xScale[j] + shift[j])
		}
	}
}
