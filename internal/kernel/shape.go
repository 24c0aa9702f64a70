package kernel

import "iter"

const badLengths = "kernel: lengths do not fit together"

func need(ok bool) {
	if !ok {
		panic(badLengths)
	}
}

// quotient is the other side of a matrix that has the given size and side.
func quotient(size, side int) int {
	if side == 0 {
		need(size == 0)
		return 0
	}
	need(size%side == 0)
	return size / side
}

// holds reports whether a strided matrix lies within size elements.
func holds(size, rows, rowStride, cols, colStride int) bool {
	if rows|rowStride|cols|colStride < 0 {
		return false
	}
	return rows == 0 || cols == 0 || (rows-1)*rowStride+(cols-1)*colStride < size
}

const tallestBlock = 128

// blockRows is how many rows, of a few matrices, stay in the first-level cache
// between passes. It is a multiple of the four rows that reductions take at once.
func blockRows(cols int) int { return min(max(2048/cols&^3, 8), tallestBlock) }

// rowBlocks yields the first row and the height of each block of blockRows.
func rowBlocks(rows, cols int) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		height := blockRows(cols)
		for i := 0; i < rows && yield(i, min(height, rows-i)); i += height {
		}
	}
}
