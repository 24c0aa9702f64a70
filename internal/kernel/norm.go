package kernel

import "math"

// NormRows is LayerNorm over len(gamma) columns, with the biased variance. It
// also writes each row's mean, and 1/sqrt(variance+eps) to rstd.
func NormRows[T Float](y, x, gamma, beta, mean, rstd []T, eps T) {
	rows, cols := len(mean), len(gamma)
	need(len(x) == rows*cols && len(y) == len(x) && len(beta) == cols && len(rstd) == rows)
	if cols == 0 {
		clear(mean)
		clear(rstd)
		return
	}
	if useSIMD[T](len(x)) {
		for i, n := range rowBlocks(rows, cols) {
			x, mean, rstd := x[i*cols:], mean[i:], rstd[i:]
			rowMeansSIMD(mean, x, T(cols), n, cols)
			rowScalesSIMD(rstd, mean, x, T(cols), eps, n, cols)
			normRowsSIMD(y[i*cols:], x, gamma, beta, mean, rstd, n, cols)
		}
		return
	}
	for i := range rows {
		xRow, yRow := x[i*cols:][:cols], y[i*cols:][:cols]
		centre := Sum(xRow, nil) / T(cols)
		var squares T
		for _, v := range xRow {
			squares += (v - centre) * (v - centre)
		}
		scale := 1 / T(math.Sqrt(float64(squares/T(cols)+eps)))
		for j, v := range xRow {
			yRow[j] = (v-centre)*scale*gamma[j] + beta[j]
		}
		mean[i], rstd[i] = centre, scale
	}
}

// NormRowsGrad overwrites dx and dgamma with the gradients of NormRows, given
// the gradient g of its output.
func NormRowsGrad[T Float](dx, dgamma, g, x, gamma, mean, rstd []T) {
	rows, cols := len(mean), len(gamma)
	need(len(x) == rows*cols && len(g) == len(x) && len(dx) == len(x) && len(dgamma) == cols && len(rstd) == rows)
	clear(dgamma)
	if useSIMD[T](len(x)) {
		var shift, slope [tallestBlock]T
		for i, n := range rowBlocks(rows, cols) {
			g, x, mean, rstd := g[i*cols:], x[i*cols:], mean[i:], rstd[i:]
			rowTrendsSIMD(shift[:], slope[:], mean, g, x, gamma, T(cols), n, cols)
			gammaGradSIMD(dgamma, g, x, mean, rstd, n, cols)
			normRowsGradSIMD(dx[i*cols:], g, x, gamma, mean, rstd, shift[:], slope[:], n, cols)
		}
		return
	}
	for i := range rows {
		xRow, gRow, dxRow := x[i*cols:][:cols], g[i*cols:][:cols], dx[i*cols:][:cols]
		centre, scale := mean[i], rstd[i]
		var shift, slope T
		for j, v := range xRow {
			term := gRow[j] * (v - centre) * scale
			dgamma[j] += term
			shift += gRow[j] * gamma[j]
			slope += term * gamma[j]
		}
		shift, slope = shift/T(cols), slope/T(cols)*scale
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
